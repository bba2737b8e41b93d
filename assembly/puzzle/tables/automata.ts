// Runs at build time. For each shape of board, it makes an automaton that refuses redundant sequences of moves.
// A sequence is redundant if a shorter one, or an earlier one in dictionary order, has the same effect. The
// first shortest solution in that order contains no such sequence, so the search still finds it.
import { panic } from "handset-sim/sdk";
import { DIRECTIONS, Direction, NOWHERE, neighbour } from "../rules/board";
import {
  EDGE_BYTES,
  EDGE_KIND_SHIFT,
  EDGE_LAST,
  EDGE_NEXT_SHIFT,
  EDGE_SOURCE_SHIFT,
  FIFTEEN,
  heightOf,
  MAX_AUTOMATON_BYTES,
  moveKind,
  SHAPE_COUNT,
  START_STATES_BYTES,
  widthOf,
} from "./layout";

/** The longest sequences compared. Two moves more would save a tenth of the nodes, but not fit in RAM. */
const FIFTEEN_MEMORY = 10;
const SMALL_MEMORY = 2;

/** A sequence of moves that is not refused. */
class Sequence {
  next: StaticArray<Sequence | null> = new StaticArray<Sequence | null>(DIRECTIONS);
  /** Sequences that allow the same futures share a state. */
  state: i32 = 0;

  constructor(
    readonly start: i32,
    readonly blank: i32,
    readonly length: i32,
    /** For each cell, four bits that say where its tile came from. */
    readonly effect: u64,
    /** The same sequence without its first move. */
    readonly tail: Sequence | null,
  ) {}
}

export function generate(): StaticArray<u8> {
  const words = new Array<u32>(SHAPE_COUNT + 1);
  for (let shape = 0; shape < SHAPE_COUNT; shape++) {
    words[shape] = words.length * 4;
    const sequences = listSequences(shape, shape === FIFTEEN ? FIFTEEN_MEMORY : SMALL_MEMORY);
    appendAutomaton(words, widthOf(shape), sequences, inSearchOrder(mergeStates(sequences)));
  }
  words[SHAPE_COUNT] = words.length * 4;
  const bytes = new StaticArray<u8>(words.length * 4);
  memory.copy(changetype<usize>(bytes), words.dataStart, bytes.length);
  return bytes;
}

/** Shortest first, then in dictionary order; so the empty sequence for each cell of the blank comes first. */
function listSequences(shape: i32, longest: i32): Sequence[] {
  const NO_EFFECT = ((<u64>0xfedcba98) << 32) | 0x76543210;
  const sequences: Sequence[] = [];
  const effectsFrom: Set<u64>[] = [];
  for (let cell = 0; cell < widthOf(shape) * heightOf(shape); cell++) {
    sequences.push(new Sequence(cell, cell, 0, NO_EFFECT, null));
    effectsFrom.push(new Set<u64>().add(NO_EFFECT));
  }
  for (let i = 0; i < sequences.length; i++) {
    const sequence = sequences[i];
    const tail = sequence.tail;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const cell = neighbour(widthOf(shape), heightOf(shape), sequence.blank, direction);
      if (cell === NOWHERE) continue;
      const longerTail = tail ? tail.next[direction] : sequences[cell];
      // A move that is refused after the tail is refused after the whole sequence too. A sequence of the
      // greatest length drops its first move and goes on as its tail.
      if (!longerTail || sequence.length === longest) {
        sequence.next[direction] = longerTail;
        continue;
      }
      const effect = swapCells(sequence.effect, sequence.blank, cell);
      if (effectsFrom[sequence.start].has(effect)) continue;
      effectsFrom[sequence.start].add(effect);
      const longer = new Sequence(sequence.start, cell, sequence.length + 1, effect, longerTail);
      sequence.next[direction] = longer;
      sequences.push(longer);
    }
  }
  return sequences;
}

function swapCells(effect: u64, a: i32, b: i32): u64 {
  const difference = ((effect >> (a * 4)) ^ (effect >> (b * 4))) & 15;
  return effect ^ (difference << (a * 4)) ^ (difference << (b * 4));
}

/**
 * Moore's minimisation: splits states until all sequences in a state lead to the same states.
 * Returns one sequence for each state.
 */
function mergeStates(sequences: Sequence[]): Sequence[] {
  const renumbered = new StaticArray<i32>(sequences.length);
  let examples: Sequence[] = [];
  for (let before = -1; examples.length !== before; ) {
    before = examples.length;
    examples = [] as Sequence[];
    const states = new Map<u64, i32>();
    for (let i = 0; i < sequences.length; i++) {
      let future = <u64>sequences[i].blank;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const next = sequences[i].next[direction];
        future = (future << 15) | (next ? next.state + 1 : 0);
      }
      if (!states.has(future)) states.set(future, examples.push(sequences[i]) - 1);
      renumbered[i] = states.get(future);
    }
    for (let i = 0; i < sequences.length; i++) sequences[i].state = renumbered[i];
  }
  return examples;
}

/** Depth first, as the search meets them, so that a state is often in the same cache line as the one before. */
function inSearchOrder(states: Sequence[]): Sequence[] {
  const ordered: Sequence[] = [];
  const listed = new StaticArray<bool>(states.length);
  const waiting = states.slice().reverse();
  while (waiting.length > 0) {
    const sequence = waiting.pop();
    if (listed[sequence.state]) continue;
    listed[sequence.state] = true;
    ordered.push(sequence);
    for (let direction = DIRECTIONS - 1; direction >= 0; direction--) {
      const next = sequence.next[direction];
      if (next) waiting.push(states[next.state]);
    }
  }
  return ordered;
}

function appendAutomaton(words: u32[], width: i32, sequences: Sequence[], states: Sequence[]): void {
  const offsets = new StaticArray<i32>(states.length);
  let size = START_STATES_BYTES;
  for (let state = 0; state < states.length; state++) {
    keepAWayOn(states[state], sequences);
    offsets[states[state].state] = size;
    for (let direction = 0; direction < DIRECTIONS; direction++)
      if (states[state].next[direction]) size += EDGE_BYTES;
  }
  if (size > MAX_AUTOMATON_BYTES) panic("the move automaton outgrew its room in RAM");

  for (let cell = 0; cell < START_STATES_BYTES / 4; cell++) {
    words.push(cell < sequences.length && sequences[cell].length === 0 ? offsets[sequences[cell].state] : 0);
  }
  for (let state = 0; state < states.length; state++) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = states[state].next[direction];
      if (!next) continue;
      const lowerCell = min(states[state].blank, next.blank);
      const kind = moveKind(direction <= Direction.UP ? lowerCell / width : lowerCell % width, direction);
      const move = (next.blank << EDGE_SOURCE_SHIFT) | (kind << EDGE_KIND_SHIFT);
      words.push(move | (offsets[next.state] << EDGE_NEXT_SHIFT));
    }
    words[words.length - 1] |= EDGE_LAST;
  }
}

/** The search needs an edge in every state, so a state with none gets one. That only costs an extra node. */
function keepAWayOn(sequence: Sequence, sequences: Sequence[]): void {
  for (let direction = 0; direction < DIRECTIONS; direction++) if (sequence.next[direction]) return;
  const afresh = sequences[sequence.blank].next;
  const direction = afresh[0] ? 0 : 1;
  sequence.next[direction] = afresh[direction];
}
