import { loadRom, type Rom } from "../../rom/rom.js";

const SECTIONS = [
  "0061736d 01000000",
  "01 04 01 600000", // one type, () -> ()
  "03 02 01 00", // one function of that type
  "05 04 01 010202", // a memory of two pages, fixed
  "07 11 02 06 6d656d6f7279 0200 04 7469636b 0000", // exported as "memory" and "tick"
  "0a 04 01 02 000b", // the function's empty body
];

/** The smallest ROM there is. It keeps the window open until a watched project first compiles. */
export function blankRom(): Rom {
  return loadRom(Buffer.from(SECTIONS.join("").replaceAll(" ", ""), "hex"));
}
