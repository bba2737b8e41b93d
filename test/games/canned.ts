// Solvers that give the same answer to every input, so that any mistake can be made without compiling.
import { romBytes } from "../support/wat.js";

const RAM = 80_000;

function table(numbers) {
  const bytes = new Uint8Array(Int32Array.from(numbers).buffer);
  return `(data (i32.const ${RAM}) "${[...bytes].map((byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("")}")`;
}

function solver(marker, reader, items, solve) {
  return romBytes(`${table([...items, -1])} (global $at (mut i32) (i32.const ${RAM - 4}))
    (func (export "${marker}"))
    (func $solve (export "solve") (result i32) ${solve})
    (func (export "${reader}") (result i32)
      (global.set $at (i32.add (global.get $at) (i32.const 4))) (i32.load (global.get $at)))`);
}

/** `path` is written like "1:1 2:2". `solve` is the body of that export. */
export function cannedPath(path, solve = "i32.const 1") {
  const cells = (path.match(/\d+:\d+/g) ?? []).map((cell) =>
    cell.split(":").reduce((row, column) => row * 256 + +column),
  );
  return solver("mazeSolverV1", "nextCell", cells, solve);
}

export function cannedMoves(moves, solve = "i32.const 1") {
  return solver("puzzleSolverV1", "nextMove", moves, solve);
}

/** Each shuffle gives the next of the boards, and the last is repeated. */
export function cannedShuffle(...boards) {
  const bytes = 4 * boards[0].length;
  return romBytes(`${table(boards.flat())} (global $at (mut i32) (i32.const ${RAM - bytes}))
    (func (export "puzzleSolverV1"))
    (func (export "shuffle") (param i32)
      (if (i32.lt_u (global.get $at) (i32.const ${RAM + (boards.length - 1) * bytes}))
        (then (global.set $at (i32.add (global.get $at) (i32.const ${bytes}))))))
    (func (export "boardTile") (param i32) (result i32)
      (i32.load (i32.add (global.get $at) (i32.shl (local.get 0) (i32.const 2)))))`);
}

export const NEVER_ENDS = "(loop (br 0)) i32.const 1";
