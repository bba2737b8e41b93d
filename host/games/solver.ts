// The solver interface, by which the host gives a ROM a maze or a board, measures its search, and reads its answer.
import { InputError } from "../base/errors.js";
import { suggestion } from "../base/suggestion.js";
import { Machine, type MachineParts } from "../machine/machine.js";
import type { MachineOptions } from "../machine/options.js";
import { usageProbe } from "../machine/probes/usage.js";
import type { Rom } from "../rom/rom.js";
import { checkSignature, intSignature } from "../wasm/types.js";
import { callExport } from "./call-export.js";

export type Game = "maze" | "puzzle";

const VERSION = 1;
/** A ROM says which interface it has by exporting a function with such a name. */
const MARKER = /^(maze|puzzle)SolverV(\d+)$/;

/** The functions that each job needs, with their signatures. */
const JOBS = {
  "solve a maze": { solve: intSignature(0, 1), nextCell: intSignature(0, 1) },
  "solve a board": { solve: intSignature(0, 1), nextMove: intSignature(0, 1) },
  shuffle: { shuffle: intSignature(1, 0), boardTile: intSignature(1, 1) },
};

export type Job = keyof typeof JOBS;

/** Four times the cells of the largest maze. Reading stops here, in case an answer has no end. */
export const LONGEST_ANSWER = 262_144;

/** What is said of a solver that returns a negative number. */
export const GAVE_UP = "it gave up, having run out of RAM";

export interface Cost {
  /** The cycles of the search or the shuffle alone. */
  cycles: number;
  /** RAM and stack are in bytes, and are measured from power-on. */
  ramTouched: number;
  stackPeak: number;
}

export interface Answer extends Cost {
  outcome: "found" | "none" | "out-of-memory";
  /** The cells of a path, or the tiles to slide. */
  items: number[];
}

export interface Mistake {
  sentence: string;
  /** The step or move that is wrong, counted from 1; 0 for a wrong start. Null if there is none to point at. */
  step: number | null;
}

/** The game that a ROM offers to solve, if any. */
export function solvedGame(rom: Rom): Game | null {
  return markerOf(rom)?.game ?? null;
}

function markerOf({ module }: Rom): { game: Game; version: number } | null {
  const marker = [...module.exports.keys()].map((name) => MARKER.exec(name)).find(Boolean);
  return marker ? { game: marker[1] as Game, version: Number(marker[2]) } : null;
}

/** Refuses a ROM that is not a solver for `game`. */
export function checkSolver(rom: Rom, game: Game): void {
  const marker = markerOf(rom);
  if (!marker) {
    throw new InputError(
      `this is not a ${game} solver, since it exports no function "${game}SolverV${VERSION}"; "handset new DIR --template ${game}-solver" starts one`,
    );
  }
  if (marker.game !== game) throw new InputError(`this is a ${marker.game} solver, not a ${game} solver`);
  if (marker.version !== VERSION) {
    throw new InputError(
      `it has version ${marker.version} of the solver interface, and this handset-sim knows only version ${VERSION}`,
    );
  }
}

/** Whether a solver sets out to do `job`, which it shows by exporting the first of the job's functions. */
export function offersJob({ module }: Rom, job: Job): boolean {
  return module.exports.has(Object.keys(JOBS[job])[0]);
}

/** Refuses a solver that lacks a function that `job` needs. */
export function checkJob({ module }: Rom, job: Job): void {
  for (const [name, expected] of Object.entries(JOBS[job])) {
    const index = module.exports.get(name);
    if (index === undefined) {
      const hint = suggestion(name, module.exports.keys());
      throw new InputError(`it cannot ${job}, since it exports no function "${name}"${hint}`);
    }
    checkSignature(`export "${name}"`, module.functions[index].signature, expected);
  }
}

interface SolverParts extends Pick<MachineParts, "onEvent"> {
  /**
   * The export that reads the card, for a bundled game. If the card were in at power-on, as it is for a solver, the
   * game would get it ready for play, and that would count towards the search's RAM.
   */
  loader?: string;
}

/** A solver on a machine of its own. A fault is thrown. */
export class SolverRom {
  readonly machine: Machine;
  private isLoaded = false;
  /** The machine's count of cycles when the last measured call began; null during loading. */
  private cyclesBefore: number | null = null;

  constructor(
    rom: Rom,
    options: Partial<MachineOptions> = {},
    private readonly parts: SolverParts = {},
  ) {
    // A new machine boots at once. What the ROM logs then, with no card, would only mislead.
    const onEvent: MachineParts["onEvent"] = (event, frame) => this.isLoaded && parts.onEvent?.(event, frame);
    this.machine = new Machine(rom, options, { probes: [usageProbe], onEvent });
  }

  /** Starts from power-on, so that no figure owes anything to the input before. */
  load(card: Uint8Array): void {
    const { loader } = this.parts;
    this.isLoaded = true;
    this.cyclesBefore = null;
    this.machine.insertCard(loader ? new Uint8Array() : card);
    this.machine.reset();
    if (!loader) return;
    this.machine.insertCard(card);
    this.call(loader);
  }

  /** Calls the export `search`, and then reads its answer with the export `reader`. */
  solve(search: string, reader: "nextCell" | "nextMove"): Answer {
    const { result, ...cost } = this.measure(search);
    const outcome = result > 0 ? "found" : result === 0 ? "none" : "out-of-memory";
    const items: number[] = [];
    while (outcome === "found" && items.length < LONGEST_ANSWER) {
      const item = this.call(reader);
      if (item === -1) break;
      items.push(item);
    }
    return { outcome, items, ...cost };
  }

  measure(name: string, ...args: number[]): Cost & { result: number } {
    this.cyclesBefore = this.machine.totalCycles;
    const result = this.call(name, ...args);
    return { result, ...this.cost() };
  }

  /** What the last measured call has cost so far. */
  cost(): Cost {
    const { totalCycles } = this.machine;
    const { ramTouched, stackPeak } = this.machine.probe(usageProbe).usage();
    return { cycles: totalCycles - (this.cyclesBefore ?? totalCycles), ramTouched, stackPeak };
  }

  call(name: string, ...args: number[]): number {
    return callExport(this.machine, name, args);
  }
}
