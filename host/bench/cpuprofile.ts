// The `.cpuprofile` format of Chrome DevTools. Its times are the handset's: cycles divided by the clock.
import { pathToFileURL } from "node:url";
import type { DebugInfo } from "../debug/debug-info.js";
import type { Place } from "../debug/place.js";
import type { CallNode } from "../machine/probes/call-tree.js";
import { type LineCost, lineCosts } from "./lines.js";
import { type BenchRun, runName } from "./run.js";

const NOWHERE = { url: "", lineNumber: -1, columnNumber: -1 };

interface ProfileNode {
  id: number;
  callFrame: { functionName: string; scriptId: string } & typeof NOWHERE;
  children: number[];
  /** Self cycles. DevTools shares the whole time out by these, and would otherwise count samples. */
  hitCount: number;
  /** Cycles by line, from 1, of the file at `url`. */
  positionTicks?: { line: number; ticks: number }[];
  /** This is not part of the format, and viewers ignore it. */
  calls: number;
}

export function formatCpuProfile(runs: BenchRun[]): string {
  const nodes: ProfileNode[] = [];
  const samples: number[] = [];
  const timeDeltas: number[] = [];
  const add = (parent: ProfileNode | null, functionName: string, position = NOWHERE): ProfileNode => {
    const callFrame = { functionName, scriptId: "0", ...position };
    const node = { id: nodes.length + 1, callFrame, children: [], calls: 0, hitCount: 0 };
    nodes.push(node);
    parent?.children.push(node.id);
    return node;
  };

  // Lines are counted by function, not by path of calls. DevTools adds up the ticks of all nodes by file and
  // line, so one node can hold all of its function's. Lines inlined from another file need a node with that URL.
  const addTicks = (
    node: ProfileNode,
    { place, function: name, cycles }: LineCost,
    debug: DebugInfo,
  ): void => {
    if (!place) return;
    const [position, inlined] = [positionOf(place, debug), `(inlined in ${name})`];
    const holder =
      node.callFrame.url === position.url
        ? node
        : (node.children
            .map((id) => nodes[id - 1])
            .find(({ callFrame }) => callFrame.url === position.url && callFrame.functionName === inlined) ??
          add(node, inlined, position));
    holder.positionTicks ??= [];
    holder.positionTicks.push({ line: place.line, ticks: cycles });
  };

  const root = add(null, "(root)");
  for (const run of runs) {
    const { plan, machine, profile } = run;
    const debug = plan.found.debug();
    /** Holds each function's node with the most self cycles. */
    const hottest = new Map<number | null, ProfileNode>();
    const visit = (parent: ProfileNode, { name, offset, calls, self, children }: CallNode): void => {
      const node = Object.assign(add(parent, name, positionOf(debug.placeAt(offset), debug)), {
        calls,
        hitCount: self,
      });
      if (self > (hottest.get(offset)?.hitCount ?? -1)) hottest.set(offset, node);
      // Two samples of the node enclose its time, since viewers differ on whether a time delta belongs to
      // the sample before it or the one after.
      samples.push(node.id, node.id);
      timeDeltas.push(0, self / machine.options.clock);
      for (const child of children) visit(node, child);
    };
    const top = runs.length > 1 ? add(root, runName(run)) : root;
    for (const entry of profile.calls?.children ?? []) visit(top, entry);
    for (const line of lineCosts(profile.instructions ?? new Map(), debug)) {
      addTicks(hottest.get(line.offset) ?? top, line, debug);
    }
  }
  const endTime = timeDeltas.reduce((sum, delta) => sum + delta, 0);
  return JSON.stringify({ nodes, startTime: 0, endTime, samples, timeDeltas });
}

function positionOf(place: Place | null, debug: DebugInfo): typeof NOWHERE {
  const path = place && debug.fileOf(place).path;
  return path ? { url: pathToFileURL(path).href, lineNumber: place.line - 1, columnNumber: 0 } : NOWHERE;
}
