import { findRom } from "../../host/loader/find-rom.js";
import { parseScript, unpackEvent } from "../../host/machine/script.js";
import { loadRom, type Rom } from "../../host/rom/rom.js";
import { readMeasured } from "../calibrate/measured.js";
import type { Engine } from "./engines.js";

export interface Workload {
  name: string;
  rom: Rom;
  /** One round; it can be repeated. */
  work(engine: Engine): void;
}

/** A second call of these does other work: one fills its table for good, and the other has used up its input. */
const UNREPEATABLE = ["word-dictionary", "huffman-decode"];

/** Every other kernel of the calibration, so that none is picked for its result. */
export function kernelWorkloads(): Workload[] {
  return readMeasured()
    .filter(({ name }) => !UNREPEATABLE.includes(name))
    .map(({ name, rom }) => ({
      name,
      rom: loadRom(rom),
      work: (engine) => engine.call("run"),
    }));
}

export async function gameWorkloads(): Promise<Workload[]> {
  const [{ rom: maze }, { rom: puzzle }] = [await findRom("maze"), await findRom("puzzle")];
  return [
    { name: "maze: dig and search 255x255", rom: maze, work: digAndSearch },
    { name: "maze: play", rom: maze, work: play("select", "9 9 6 6 4 4 1 1 ") },
    { name: "puzzle: solve 4x4", rom: puzzle, work: solve },
    {
      name: "puzzle: play",
      rom: puzzle,
      work: play("select", "up wait:3 left wait:3 down wait:3 right wait:3 "),
    },
  ];
}

function digAndSearch(engine: Engine): void {
  const [prim, braid, seed, searches, running] = [1, 20, 1, 3, 0];
  for (let search = 0; search < searches; search++) {
    engine.call("generateBegin", prim, 255, 255, braid, seed);
    while (!engine.call("generateSlice"));
    engine.call("searchBegin", search);
    while (engine.call("searchSlice") === running);
  }
}

function solve(engine: Engine): void {
  const [seed, blankLast, nodes] = [1, 0, 40_000];
  engine.call("shuffleSeed", seed);
  engine.call("shuffleUniform", 4, 4, blankLast);
  engine.call("searchBegin");
  while (!engine.call("searchContinue", nodes));
}

/** Keys that start a game, and then moves that lead nowhere, so that every round is alike. */
function play(start: string, moves: string): Workload["work"] {
  const [opening, round] = [`${start} ${start} wait:40`, moves.repeat(10)]
    .map(parseScript)
    .map((script) => ({ ...script, events: script.events.map(unpackEvent) }));
  const started = new WeakSet<Engine>();
  return (engine) => {
    const { events, length } = started.has(engine) ? round : opening;
    started.add(engine);
    for (let frame = 0, next = 0; frame < length; frame++) {
      for (; events[next]?.frame === frame; next++) engine.key(events[next].code, events[next].down);
      engine.frame();
    }
  };
}
