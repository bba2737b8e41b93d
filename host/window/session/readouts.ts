// A run's state, as pages show it.
import { printable } from "../../base/printable.js";
import { faultCalls } from "../../debug/fault-trace.js";
import type { Fault } from "../../machine/fault.js";
import { ramNeeded, usageProbe } from "../../machine/probes/usage.js";
import {
  type CardStatus,
  type FaultReport,
  type Meters,
  RAM_VIEW_BYTES,
  type Status,
  type Unsaved,
} from "../replies.js";
import type { Debugging } from "./debug/debugging.js";
import { hottest, waitShare } from "./frame-stats.js";
import type { RomConfig } from "./rom-config.js";
import type { RomList } from "./rom-list.js";
import type { RunController } from "./run-controller.js";
import { needsAnswer } from "./store-copies.js";

const COPIES_LISTED = 8;

/** The part of the status that tells of work beside the run. */
export type Background = Pick<Status, "build" | "recordProblem" | "gifProgress">;

export function status(
  controller: RunController,
  roms: RomList,
  background: Background,
  debugging: Debugging,
): Status {
  const { stop, isSearching } = debugging.current.stopper;
  const { config, run, player, keeper } = controller;
  const { machine } = run;
  return {
    ...background,
    rom: roms.entry(config),
    roms: roms.all.map((rom) => roms.entry(rom)),
    frame: run.frame,
    earliest: run.earliest,
    latest: run.history.length,
    millis: machine.millis,
    totalCycles: machine.totalCycles,
    seed: machine.options.seed,
    clock: machine.options.clock,
    speed: player.speed,
    paused: player.paused,
    replayingTo: player.target,
    held: machine.keysDown,
    fault: machine.fault && !stop ? faultReport(machine.fault, config) : null,
    stop: stop?.report ?? null,
    searching: isSearching,
    waitingKeys: player.standing ? player.keys.pressed : [],
    scriptFrames: controller.scriptFrames,
    unsaved: unsaved(controller),
    copies: keeper?.copies.slice(0, COPIES_LISTED) ?? [],
    offeredCopy: keeper?.copies.find(needsAnswer) ?? null,
    card: machine.options.card.length > 0 ? card(config, roms) : null,
  };
}

export function unsaved({ keeper, run, player }: RunController): Unsaved | null {
  if (!keeper) return { why: "given-store" };
  if (keeper.problem) return { why: "failed", problem: keeper.problem };
  // A replay passes through old stores on its way.
  return player.target === null && keeper.hasDiverged(run.machine.store) ? { why: "diverged" } : null;
}

function card({ name, cardFile }: RomConfig, roms: RomList): CardStatus {
  const others = roms.all.filter((other) => other.name !== name && cardFile?.cards?.has(other.name));
  return {
    name: cardFile ? printable(cardFile.name) : null,
    alsoFor: others.map((other) => roms.entry(other)),
  };
}

export function faultReport(fault: Fault, { debug }: RomConfig): FaultReport {
  const stack = faultCalls(fault, debug);
  return { kind: fault.kind, frame: fault.frame, message: printable(fault.message), stack };
}

export function meters(debugging: Debugging, wantedAddress: number): Meters {
  const {
    memory,
    current: { target },
  } = debugging;
  const { machine, stats } = target.run;
  const { ramHighWater, stackPeak } = machine.probe(usageProbe).usage();
  const size = memory.length;
  const address = Math.min(wantedAddress, size - RAM_VIEW_BYTES);
  return {
    frameBudget: machine.frameBudget,
    cycles: [...stats.cycles],
    overruns: stats.overruns,
    ramUsed: ramNeeded(machine.rom.ramReserved, ramHighWater),
    ramSize: machine.ram.length,
    stackPeak,
    stackSize: machine.options.stack,
    hottest: hottest(stats).map((row) => ({
      ...row,
      place: target.functionPlace(machine.rom.module.functions.findIndex(({ name }) => name === row.name)),
    })),
    waitShare: machine.cache && waitShare(stats),
    memory: {
      address,
      size,
      values: [...memory.subarray(address, address + RAM_VIEW_BYTES)],
      names: target.namesFrom(address),
    },
  };
}
