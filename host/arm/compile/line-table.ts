// Reads DWARF's table of source lines, version 3. The table is a program for a small machine, whose steps
// move an address and a line number and now and then give out the pair.
import { Cursor } from "../../wasm/cursor.js";

/** The code from `start` up to `end` was compiled from this line. Lines count from 1. */
export interface LineRange {
  start: number;
  end: number;
  line: number;
}

/** Offsets of fields in the header. */
const HEADER = { version: 4, length: 6, addressStep: 10, lineBase: 12, lineRange: 13, opcodeBase: 14 };
const OPCODE = { extended: 0, copy: 1, advancePc: 2, advanceLine: 3, constAddPc: 8, fixedAdvancePc: 9 };
const EXTENDED = { endSequence: 1, setAddress: 2 };
const LAST_OPCODE = 255;

/** For the first file that was linked. Those after it are libgcc's. */
export function readLineTable(section: Buffer): LineRange[] {
  const version = section.readUInt16LE(HEADER.version);
  if (version > 3) throw new Error(`the compiler wrote a table of lines in DWARF ${version}, not 3`);
  const addressStep = section[HEADER.addressStep];
  const lineBase = section.readInt8(HEADER.lineBase);
  const lineRange = section[HEADER.lineRange];
  const opcodeBase = section[HEADER.opcodeBase];
  const unit = section.subarray(0, 4 + section.readUInt32LE(0));
  const cursor = new Cursor(unit, HEADER.addressStep + section.readUInt32LE(HEADER.length));

  const ranges: LineRange[] = [];
  let address = 0;
  let line = 1;
  let open: Omit<LineRange, "end"> | null = null;
  const addRow = (): void => {
    if (open && address > open.start) ranges.push({ ...open, end: address });
    open = { start: address, line };
  };
  const advanceFor = (opcode: number): void => {
    address += addressStep * Math.floor((opcode - opcodeBase) / lineRange);
  };

  while (!cursor.done) {
    const opcode = cursor.byte();
    if (opcode >= opcodeBase) {
      advanceFor(opcode);
      line += lineBase + ((opcode - opcodeBase) % lineRange);
      addRow();
    } else if (opcode === OPCODE.extended) {
      const length = cursor.unsigned();
      if (unit[cursor.at] === EXTENDED.setAddress) address = unit.readUInt32LE(cursor.at + 1);
      if (unit[cursor.at] === EXTENDED.endSequence) {
        addRow();
        [address, line, open] = [0, 1, null];
      }
      cursor.at += length;
    } else if (opcode === OPCODE.copy) addRow();
    else if (opcode === OPCODE.advancePc) address += addressStep * cursor.unsigned();
    else if (opcode === OPCODE.advanceLine) line += cursor.signed();
    else if (opcode === OPCODE.constAddPc) advanceFor(LAST_OPCODE);
    else if (opcode === OPCODE.fixedAdvancePc) address += cursor.byte() + 256 * cursor.byte();
    else {
      // The header says how many operands each of the other opcodes has.
      for (let left = section[HEADER.opcodeBase + opcode]; left > 0; left--) cursor.unsigned();
    }
  }
  return ranges;
}
