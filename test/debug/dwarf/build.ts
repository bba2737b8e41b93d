import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../host/files/package.js";
import { shell } from "../../support/compilers.js";
import { tempDir } from "../../support/temp.js";

const PROGRAMS = packagePath("test/debug/dwarf/programs");
// Nothing here exports `__data_end`, so in C only DWARF tells where the data ends.
const LAYOUT = "--initial-memory=131072 --max-memory=131072 --global-base=73216 -z stack-size=4096";

function built(commands) {
  const dir = tempDir({ "handset.h": readFileSync(packagePath("include/handset.h")) });
  cpSync(PROGRAMS, dir, { recursive: true });
  shell(dir, commands);
  return join(dir, "game.wasm");
}

/** Each gives the path of the ROM. */
export const buildC = (flags) =>
  built(`clang --target=wasm32 ${flags} -nostdlib -ffreestanding -mbulk-memory -c game.c ids.c
    wasm-ld game.o ids.o -o game.wasm --no-entry ${LAYOUT} $(wasm-ld --help | grep -o -m1 -e --no-stack-first)`);

export const buildRust = (flags = "") =>
  built(`rustc game.rs -g -O ${flags} --edition 2021 --target wasm32-unknown-unknown --crate-type cdylib \
    -C link-args="${LAYOUT} --no-stack-first"`);

/** The place of the one line of a program that has `text` in it. */
export function placeOf(file, text) {
  const lines = readFileSync(join(PROGRAMS, file), "utf8").split("\n");
  const found = lines.flatMap((line, nth) => (line.includes(text) ? nth + 1 : []));
  if (found.length !== 1) throw new Error(`${found.length} lines of ${file} have ${text}`);
  return { file, line: found[0] };
}
