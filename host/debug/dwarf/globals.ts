// Names a ROM's global and static variables, and maps the RAM that they and the stack take.
import { RAM_START } from "../../base/layout.js";
import { tally } from "../../base/maps.js";
import { TAG } from "../../dwarf/codes.js";
import type { Entry } from "../../dwarf/entries.js";
import type { StaticVariable } from "../../dwarf/statics.js";
import type { MemoryStack } from "../../rom/module.js";
import type { Block } from "../../rom/symbols.js";
import type { Storage, Variable } from "../table.js";
import { type Files, isInLibrary } from "./files.js";
import { constantSteps } from "./scopes.js";
import type { Types } from "./types.js";

/** A gap of this many bytes is more than alignment asks for. It holds string literals, or data compiled without -g. */
const LARGEST_ALIGNMENT = 16;
const UNNAMED_DATA = "(unnamed data)";

export function readGlobals(
  statics: StaticVariable[],
  stack: MemoryStack | null,
  files: Files,
  types: Types,
): { variables: Variable[]; blocks: Block[] } {
  // A library declares much that the ROM does not use, and Rust's tables of methods have no declaration.
  const listed = statics.filter(
    ({ entry, parts }) =>
      entry.text("name") && entry.value("file") && (parts.length > 0 || !isInLibrary(entry)),
  );
  const names = distinctNames(
    listed.map(({ entry }) => entry),
    files,
  );
  const places = listed.map(({ entry }) => files.declaration(entry));
  const parts = listed.map(({ parts }, nth) =>
    parts.map((part) => ({ name: names[nth], place: places[nth], ...part })),
  );
  const blocks = mapRam(parts.flat(), stack);
  const indices = new Map(blocks.map((block, index) => [block, index]));
  const variables = listed.map((variable, nth) => ({
    name: names[nth],
    place: places[nth],
    type: types.indexOf(variable.entry.reference("type")),
    storage: storageOf(variable),
    block: variable.steps.length === 1 ? (indices.get(parts[nth][0]) ?? null) : null,
  }));
  return { variables, blocks };
}

function storageOf({ entry, steps, parts }: StaticVariable): Storage {
  const wasDropped = parts.length === 0 && steps.some(({ op }) => op === "address");
  const found = steps.length > 0 && !wasDropped ? steps : constantSteps(entry);
  return found.length > 0 ? { kind: "expression", steps: found } : { kind: "gone" };
}

/** Variables of one name are told apart by their functions or files, as `draw/count`, and failing that by numbers. */
function distinctNames(entries: Entry[], files: Files): string[] {
  const plain = entries.map((entry) => entry.text("name") ?? "");
  const isOwn = entries.map((entry) => !isInLibrary(entry));
  const [uses, ownUses] = [tally(plain), tally(plain.filter((_, nth) => isOwn[nth]))];
  const seen = new Map<string, number>();
  return entries.map((entry, nth) => {
    const isShared = (isOwn[nth] ? ownUses : uses).get(plain[nth]) !== 1;
    const name = isShared ? `${homeOf(entry, files)}/${plain[nth]}` : plain[nth];
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : `${name}#${count}`;
  });
}

/** The name of the function or Rust module that holds a variable, or else that of its file. */
function homeOf(variable: Entry, files: Files): string {
  let home = variable.parent;
  while (home?.tag === TAG.block) home = home.parent;
  const name = home?.parent ? home.text("name") : undefined;
  const [file = -1] = files.declaration(variable) ?? [];
  return name ?? files.all[file]?.name.replace(/^.*[/\\]|\.\w+$/g, "") ?? "";
}

function mapRam(variables: Block[], stack: MemoryStack | null): Block[] {
  const candidates = [...variables];
  if (stack?.floor)
    candidates.push({ name: "(stack)", place: null, address: stack.floor, bytes: stack.top - stack.floor });
  const blocks: Block[] = [];
  let end = RAM_START;
  for (const block of candidates.sort((a, b) => a.address - b.address)) {
    // Constants that are equal may share their bytes.
    if (block.address < end || block.bytes === 0) continue;
    const gap = block.address - end;
    if (gap >= LARGEST_ALIGNMENT) blocks.push({ name: UNNAMED_DATA, place: null, address: end, bytes: gap });
    blocks.push(block);
    end = block.address + block.bytes;
  }
  return blocks;
}
