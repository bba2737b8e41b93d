import { startsWith } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import { formatSize, MIB } from "../../base/numbers.js";
import { decodeText } from "../../base/text.js";
import { decodePng, isPng } from "../../files/png.js";
import { literalRows } from "./formats/literal.js";
import { isMovingAiMap, readMovingAiMap } from "./formats/moving-ai.js";
import { readPicture } from "./formats/picture.js";
import { plainRows } from "./formats/plain.js";
import { mazeFromRows } from "./formats/rows.js";
import { Source } from "./formats/source.js";
import type { MazeFile } from "./maze.js";

/** Room for the largest maze as indented JSON in UTF-16, a cell to a line. */
export const MAX_MAZE_FILE_BYTES = 4 * MIB;

/** Reads a maze in whichever form it has; the content decides, never the file's name. */
export function readMaze(bytes: Uint8Array): MazeFile {
  if (bytes.length > MAX_MAZE_FILE_BYTES) {
    throw new InputError(`the file is too large: a maze is at most ${formatSize(MAX_MAZE_FILE_BYTES)}`);
  }
  if (isPng(bytes) || startsWith(bytes, "\xff\xd8\xff")) return readPicture(decodePng(bytes));
  if (startsWith(bytes, "PK\x03\x04")) {
    throw new InputError("this is a workbook or a ZIP archive; save the maze as CSV");
  }
  const source = new Source(decodeText(bytes));
  if (source.text.includes("\0")) throw new InputError("this is neither text nor a PNG picture");
  if (source.text.trim() === "") throw new InputError("the file is empty");
  if (isMovingAiMap(source)) return readMovingAiMap(source);
  if (/^\s*version \d/.test(source.text) && /\.map\s/.test(source.text)) {
    throw new InputError("this is a list of scenarios, not a maze; give it to --scenarios");
  }
  return mazeFromRows(source, literalRows(source) ?? plainRows(source));
}
