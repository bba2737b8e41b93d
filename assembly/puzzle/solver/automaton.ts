// The move automaton says which moves are worth trying next (see tables/automata.ts). Each edge is one such
// move. The automaton is copied from flash to RAM, where reading an edge takes one load.
import { AUTOMATA } from "handset-sim/flash";
import { flashRead, flashRead32 } from "handset-sim/sdk";
import { Direction } from "../rules/board";
import {
  EDGE_KIND_SHIFT,
  EDGE_LAST,
  EDGE_NEXT_BITS,
  EDGE_NEXT_SHIFT,
  EDGE_SOURCE_SHIFT,
  GAPS,
} from "../tables/layout";
import { workspace } from "./workspace";

const automaton = workspace;

export function loadAutomaton(shape: i32): void {
  const start = flashRead32(AUTOMATA + shape * 4);
  flashRead(automaton, AUTOMATA + start, flashRead32(AUTOMATA + shape * 4 + 4) - start);
}

/** The address of the first edge of a search that starts with the blank in `cell`. */
export function startState(cell: i32): usize {
  return automaton + load<i32>(cell * 4, automaton);
}

export function edgeAt(address: usize): i32 {
  return load<i32>(address);
}

export function stateAfter(edge: i32): usize {
  return automaton + ((edge >> EDGE_NEXT_SHIFT) & ((1 << EDGE_NEXT_BITS) - 1));
}

/** The cell from which a tile slides. */
export function sourceOf(edge: i32): i32 {
  return (edge >> EDGE_SOURCE_SHIFT) & 15;
}

/** The move's kind times eight, which is the offset of its steps. */
export function kindOffsetOf(edge: i32): i32 {
  return edge >>> (EDGE_KIND_SHIFT - 3);
}

export function directionOf(edge: i32): Direction {
  return (edge >>> EDGE_KIND_SHIFT) / GAPS;
}

export function isLast(edge: i32): bool {
  return (edge & EDGE_LAST) !== 0;
}
