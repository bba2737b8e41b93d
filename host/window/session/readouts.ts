// A run's state, as pages show it.
import { memoize } from "../../base/memoize.js";
import { printable } from "../../base/printable.js";
import type { DebugInfo } from "../../debug/debug-info.js";
import { faultCalls } from "../../debug/fault-trace.js";
import { BOOT } from "../../debug/replay/moment.js";
import { type Stop, shownCall } from "../../debug/replay/stop-finder.js";
import type { Fault } from "../../machine/fault.js";
import { ramNeeded, usageProbe } from "../../machine/probes/usage.js";
import type { StopReport } from "../debug-replies.js";
import {
  type CardStatus,
  type FaultReport,
  type Meters,
  RAM_ROW_BYTES,
  RAM_VIEW_BYTES,
  type Status,
  type Unsaved,
} from "../replies.js";
import type { DebugService } from "./debug/debug-service.js";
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
  debugService: DebugService,
): Status {
  const { stop, isSearching } = debugService.current.control;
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
    stop: stop && stopReport(stop),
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

let stopsSoFar = 0;

const stopReport = memoize((stop: Stop): StopReport => {
  const { moment, cause, calls, written } = stop;
  const reasons = {
    step: "Before this line",
    breakpoint: "At a breakpoint",
    change: `After a change of ${written?.name}`,
    write: `After a write to ${written?.name}`,
  };
  return {
    id: ++stopsSoFar,
    frame: moment.frame === BOOT ? null : moment.frame,
    cycles: moment.cycles,
    reason: printable(reasons[cause]),
    calls: calls.map((call) => ({ ...call, function: printable(call.function) })),
    place: shownCall(stop).place,
  };
});

export function meters({ memory, current }: DebugService, wantedAddress: number): Meters {
  const { machine, stats } = current.run;
  const { debug } = current.config;
  const { ramHighWater, stackPeak } = machine.probe(usageProbe).usage();
  const { functions } = machine.rom.module;
  const size = memory.length;
  const address = Math.min(wantedAddress - (wantedAddress % RAM_ROW_BYTES), size - RAM_VIEW_BYTES);
  return {
    frameBudget: machine.frameBudget,
    cycles: [...stats.cycles],
    overruns: stats.overruns,
    ramUsed: ramNeeded(machine.rom.ramReserved, ramHighWater),
    ramSize: machine.ram.length,
    stackPeak,
    stackSize: machine.options.stack,
    hottest: hottest(stats).map((row) => {
      const index = functions.findIndex(({ name }) => name === row.name);
      return { ...row, place: debug.placeOfFunction(index), isImport: Boolean(functions[index]?.imported) };
    }),
    waitShare: machine.cache && waitShare(stats),
    memory: {
      address,
      wanted: wantedAddress,
      size,
      values: [...memory.subarray(address, address + RAM_VIEW_BYTES)],
      names: namesFrom(debug, address),
    },
  };
}

const latestNames = new WeakMap<DebugInfo, Pick<Meters["memory"], "address" | "names">>();

/** A name for each byte in the RAM viewer. It goes by the layout at power-on, so it holds until the viewer moves. */
function namesFrom(debug: DebugInfo, address: number): (string | null)[] {
  const latest = latestNames.get(debug);
  if (latest?.address === address) return latest.names;
  const names = Array.from({ length: RAM_VIEW_BYTES }, (_, nth) => {
    const name = debug.variables.nameAt(address + nth);
    return name && printable(name);
  });
  latestNames.set(debug, { address, names });
  return names;
}
