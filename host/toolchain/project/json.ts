// Reads JSON that a person wrote, so its errors have a line and a column.
import { InputError, messageOf } from "../../base/errors.js";
import { lineAndColumn, printable, quote } from "../../base/printable.js";

/** A brace, or a string with the colon that makes it a key. */
const TOKEN = /[{}]|("(?:[^"\\]|\\.)*")(\s*:)?/g;

export function parseJson(text: string): unknown {
  if (text.trim() === "") throw new InputError("the file is empty");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const message = messageOf(error).replace(
      /( in JSON)? at position (\d+).*/,
      (_match, _in, position) => ` at ${lineAndColumn(Number(position), text)}`,
    );
    throw new InputError(`this is not valid JSON: ${printable(message.replace(/\s+/g, " "))}`);
  }
  refuseRepeatedKeys(text);
  return value;
}

/** `JSON.parse` keeps only the last of two equal keys, and says nothing. The text must be valid JSON. */
function refuseRepeatedKeys(text: string): void {
  /** For each object that is open, where each of its keys stands. */
  const objects: Map<string, number>[] = [];
  for (const { 0: token, 1: literal, 2: colon, index } of text.matchAll(TOKEN)) {
    if (token === "{") objects.push(new Map());
    if (token === "}") objects.pop();
    if (!colon) continue;
    const [key, keys] = [JSON.parse(literal), objects[objects.length - 1]];
    const first = keys.get(key);
    if (first !== undefined) {
      throw new InputError(
        `${quote(key)} is given twice, at ${lineAndColumn(first, text)} and at ${lineAndColumn(index, text)}; keep one`,
      );
    }
    keys.set(key, index);
  }
}
