// Finds where each value is live, by walking a function backwards.
import type { Instruction } from "../../../wasm/code.js";
import type { Structure } from "./structure.js";
import type { Values } from "./values.js";

/** One value: the writes of a variable that can reach the same reads, with the results that they keep. */
export interface Lifetime {
  variable: number;
  /** The lifetime that this one has turned out to be part of. */
  joined: Lifetime | null;
}

/** A value takes this many registers just after each instruction from `from` up to, but not including, `to`. */
export interface Extent {
  words: number;
  from: number;
  to: number;
}

export interface Span extends Extent {
  lifetime: Lifetime;
}

export interface Reference {
  lifetime: Lifetime;
  at: number;
  isWrite: boolean;
}

/** Both lists are in the order of the code. */
export interface Lifetimes {
  spans: Span[];
  references: Reference[];
}

/** The lifetime of each variable that is live. */
type Live = ReadonlyMap<number, Lifetime>;

/** What is live at an open block's label, and at the start of its `else`. */
interface Label {
  target: Live;
  otherArm: Live | null;
}

const NOTHING: Live = new Map();
/** A walk learns what is live at the start of each loop, and the next carries that to its end. Few loops need more. */
const MOST_WALKS = 4;
/** So many values are followed across a branch, and fewer in a huge function. That keeps the walk linear. */
const MOST_FOLLOWED = 128;
const MOST_STEPS = 4_000_000;

export function findLifetimes(code: Instruction[], structure: Structure, values: Values): Lifetimes {
  const liveAtLoops = new Map<number, number[]>();
  const events = eventsOf(code, values);
  for (let walks = 1; ; walks++) {
    const walk = new Walk(code, structure, values, liveAtLoops);
    walk.run(events);
    if (walk.hasLearnt && walks < MOST_WALKS) continue;
    const { spans, references } = walk;
    for (const span of spans) {
      span.lifetime = rootOf(span.lifetime);
      span.words = values.words[span.lifetime.variable];
    }
    for (const reference of references) reference.lifetime = rootOf(reference.lifetime);
    return { spans: withoutOverlaps(spans.reverse()), references: references.reverse() };
  }
}

/** The registers that these values take just after each instruction. */
export function pressureOf(extents: Extent[], length: number): Int32Array {
  const pressure = new Int32Array(length + 1);
  for (const { words, from, to } of extents) {
    pressure[from] += words;
    pressure[to] -= words;
  }
  for (let at = 1; at <= length; at++) pressure[at] += pressure[at - 1];
  return pressure;
}

/** The instructions that can change what is live, last first. */
function eventsOf(code: Instruction[], { reads, writes }: Values): number[] {
  const events: number[] = [];
  for (let at = code.length - 1; at >= 0; at--) {
    const { kind, pops } = code[at].opcode;
    if (reads[at] || writes[at] || (kind !== "constant" && (kind !== "local" || pops > 0))) events.push(at);
  }
  return events;
}

/** A result and the local that keeps it may both be live, but they share a register. */
function withoutOverlaps(spans: Span[]): Span[] {
  const latest = new Map<Lifetime, Span>();
  return spans.filter((span) => {
    const before = latest.get(span.lifetime);
    if (before && before.to >= span.from) {
      before.to = Math.max(before.to, span.to);
      return false;
    }
    latest.set(span.lifetime, span);
    return true;
  });
}

class Walk {
  readonly spans: Span[] = [];
  readonly references: Reference[] = [];
  /** Whether more is live at the start of some loop than was known. */
  hasLearnt = false;
  /** The spans whose starts have not been met yet, by variable. */
  private readonly live = new Map<number, Span>();
  private readonly labels: Label[] = [];
  private readonly mostFollowed: number;

  constructor(
    private readonly code: Instruction[],
    private readonly structure: Structure,
    private readonly values: Values,
    private readonly liveAtLoops: Map<number, number[]>,
  ) {
    this.mostFollowed = Math.min(MOST_FOLLOWED, MOST_STEPS / code.length);
  }

  run(events: number[]): void {
    const { code, values } = this;
    for (let event = 0; event < events.length; event++) {
      const at = events[event];
      const { kind } = code[at].opcode;
      if (kind === "local") this.assign(at, values.local(code[at].arg), values.assigned[at]);
      else if (kind === "block" || kind === "end" || kind === "jump" || kind === "trap") this.control(at);
      const writes = values.writes[at];
      const reads = values.reads[at];
      for (let i = 0; writes && i < writes.length; i++) this.write(at, writes[i]);
      for (let i = 0; reads && i < reads.length; i++) this.read(at, reads[i]);
    }
    this.replaceLive(0, NOTHING);
  }

  private read(at: number, variable: number): void {
    this.references.push({ lifetime: this.makeLive(at, variable, null), at, isWrite: false });
  }

  private write(at: number, variable: number): void {
    const span = this.live.get(variable);
    if (!span) return;
    this.references.push({ lifetime: span.lifetime, at, isWrite: true });
    this.close(at, variable, span);
  }

  /** A local and the result that it keeps are one value. */
  private assign(at: number, local: number, result: number): void {
    const span = this.live.get(local);
    if (!span) return;
    this.close(at, local, span);
    this.makeLive(at, result, span.lifetime);
  }

  private control(at: number): void {
    const { labels, live } = this;
    const { op, opcode, arg, targets } = this.code[at];
    const targetOf = (depth: number): Live => labels[labels.length - 1 - depth].target;
    if (live.size > this.mostFollowed) {
      for (const [variable, span] of live) if (live.size > this.mostFollowed) this.close(at, variable, span);
    }
    if (op === "end") labels.push({ target: this.liveAtLabel(this.structure.partner[at]), otherArm: null });
    else if (opcode.kind === "block") this.leaveBlock(at, op);
    else if (op === "else") {
      labels[labels.length - 1].otherArm = this.liveNow();
      this.replaceLive(at, targetOf(0));
    } else if (op === "br") this.replaceLive(at, targetOf(arg));
    else if (op === "br_if") this.addLive(at, targetOf(arg));
    else {
      this.replaceLive(at, NOTHING);
      for (const depth of new Set(targets)) this.addLive(at, targetOf(depth));
    }
  }

  /** The label of a loop is at its start, of which only an earlier walk can tell. */
  private liveAtLabel(start: number): Live {
    if (this.code[start]?.op !== "loop") return this.liveNow();
    return new Map(this.liveAtLoops.get(start)?.map((variable) => [variable, { variable, joined: null }]));
  }

  private leaveBlock(at: number, op: string): void {
    const { target, otherArm } = this.labels.pop() as Label;
    if (op !== "block") this.addLive(at, otherArm ?? target);
    if (op === "loop" && this.live.size > target.size) {
      this.liveAtLoops.set(at, [...this.live.keys()]);
      this.hasLearnt = true;
    }
  }

  private liveNow(): Live {
    const now = new Map<number, Lifetime>();
    this.live.forEach((span, variable) => void now.set(variable, span.lifetime));
    return now;
  }

  private addLive(at: number, more: Live): void {
    more.forEach((lifetime, variable) => void this.makeLive(at, variable, lifetime));
  }

  /** Control does not run on from `at`, so what is live there is only what a branch needs. */
  private replaceLive(at: number, needed: Live): void {
    this.live.forEach((span, variable) => {
      const lifetime = needed.get(variable);
      if (!lifetime || rootOf(lifetime) !== rootOf(span.lifetime)) this.close(at, variable, span);
    });
    this.addLive(at, needed);
  }

  /** If the variable is live already, its lifetime and the given one are joined. */
  private makeLive(at: number, variable: number, lifetime: Lifetime | null): Lifetime {
    let span = this.live.get(variable);
    if (!span) {
      span = { lifetime: lifetime ?? { variable, joined: null }, words: 0, from: 0, to: at };
      this.live.set(variable, span);
    } else if (lifetime && rootOf(lifetime) !== rootOf(span.lifetime)) {
      rootOf(span.lifetime).joined = rootOf(lifetime);
    }
    return span.lifetime;
  }

  private close(at: number, variable: number, span: Span): void {
    span.from = at;
    if (span.to > at) this.spans.push(span);
    this.live.delete(variable);
  }
}

function rootOf(lifetime: Lifetime): Lifetime {
  let root = lifetime;
  while (root.joined) {
    root.joined = root.joined.joined ?? root.joined;
    root = root.joined;
  }
  return root;
}
