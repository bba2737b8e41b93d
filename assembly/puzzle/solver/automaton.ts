// The move automaton (tables/automata.ts), copied to RAM, where a whole edge is one load.
import { AUTOMATA } from "handset-sim/flash";
import { flashRead, flashRead32, reserveBytes } from "handset-sim/sdk";
import { Direction } from "../rules/board";
import {
  EDGE_CELL,
  EDGE_LAST,
  EDGE_MOVE_SHIFT,
  EDGE_NEXT_SHIFT,
  MAX_AUTOMATON_BYTES,
} from "../tables/layout";

const automaton = reserveBytes(MAX_AUTOMATON_BYTES);

export function loadAutomaton(shape: i32): void {
  const start = flashRead32(AUTOMATA + shape * 4);
  flashRead(automaton, AUTOMATA + start, flashRead32(AUTOMATA + shape * 4 + 4) - start);
}

/** The offset of the first edge of a search that starts with the blank in `cell`. */
export function startState(cell: i32): i32 {
  return load<i32>(cell * 4, automaton);
}

export function edgeAt(offset: i32): i32 {
  return load<i32>(offset, automaton);
}

export function stateAfter(edge: i32): i32 {
  return edge >>> EDGE_NEXT_SHIFT;
}

/** Four times the cell whose tile slides. */
export function cellOffsetOf(edge: i32): i32 {
  return edge & EDGE_CELL;
}

export function directionOf(edge: i32): Direction {
  return (edge >> EDGE_MOVE_SHIFT) & 3;
}

export function isLast(edge: i32): bool {
  return (edge & EDGE_LAST) !== 0;
}
