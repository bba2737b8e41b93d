// What this model changes in arm9-2's prices for loads and stores.
import type { Instruction } from "../../../wasm/code.js";
import { FULL_REACH, reachOf } from "../arm9-2/accesses.js";
import { hash, type Operand } from "../arm9-2/operand.js";
import { holdConstant, piecesFor } from "./constants.js";
import { addInstructions, type Translation } from "./translation.js";

/** `arg` is the offset that is added to the address. */
export type Access = Pick<Instruction, "opcode" | "arg" | "alignment">;

/** An offset of more pieces than this is loaded whole. */
const MOST_OFFSET_PIECES = 2;
/** Among the keys of what is in registers, this marks an address, where a width in bytes marks a value. */
const AN_ADDRESS = 0;

export function load(t: Translation, at: number, access: Access): void {
  const { stack, prices } = t;
  const address = stack.at(-1);
  t.accesses.load(at, access.opcode, access.arg);
  const loaded = stack[stack.length - 1];
  if (!address || loaded.at !== at) return;
  const before = prices.clock;
  priceAddress(t, at, access, address);
  loaded.ready += prices.clock - before;
}

export function store(t: Translation, at: number, access: Access): void {
  const [address, value] = [t.stack.at(-2), t.stack.at(-1)];
  t.accesses.store(at, access.opcode, access.arg);
  if (address) priceAddress(t, at, access, address);
  if (value && value.constant !== null) holdConstant(t, at, value.constant | 0);
}

function priceAddress(t: Translation, at: number, access: Access, address: Operand): void {
  const { opcode, arg, alignment } = access;
  if (address.constant !== null) {
    // One register serves all the constant addresses near each other, in place of arm9-2's cycle for each.
    if (!t.registers.loop) t.prices.charge(at, -1);
    holdConstant(t, at, (address.constant + arg) & -FULL_REACH);
    return;
  }
  t.absorbable.absorb(at, "sum", address);
  if (alignment < Math.min(opcode.bytes, 4)) {
    // Each further part of an unaligned value takes an access, and a shift to put it in its place.
    addInstructions(t, at, 2 * (opcode.bytes / alignment - Math.ceil(opcode.bytes / 4)));
  }
  if (!address.counter && !address.isLoopInvariant) priceOffset(t, at, access, address);
}

/** The access holds the low bits of all that is constant in its address. The rest is added first, once for its neighbours too. */
function priceOffset(t: Translation, at: number, { opcode, arg }: Access, address: Operand): void {
  const { prices, registers } = t;
  // This takes back what arm9-2 has charged for the same work.
  if (arg >= reachOf(opcode)) prices.charge(at, -1);
  const isSum = address.form === "sum" && t.fn.code[address.at].op === "i32.add";
  const added = isSum ? (address.right?.constant ?? address.left?.constant ?? null) : null;
  if (added !== null) prices.waive(address.at);

  // A 64-bit value is moved as two words.
  const reach = opcode.bytes === 8 ? FULL_REACH : reachOf(opcode);
  const offset = (arg + (added ?? 0)) | 0;
  if (Math.abs(offset) < reach) return;
  const key = hash(address.base, (address.offset + arg) & -reach, AN_ADDRESS);
  if (registers.recall(at, key)) return;
  registers.keep(at, key, address);
  addInstructions(t, at, Math.min(MOST_OFFSET_PIECES, piecesFor("add", offset & -reach)));
}
