// The parts of the SDK that the build treats specially, by the compiler's names for them.
import type * as as from "assemblyscript";
import { SDK } from "./sources.js";

export const PANIC = `${SDK}console/panic`;
export const PANIC_IMPORT = `${SDK}handset/panic`;
/** The file whose functions word a container's panic. */
export const PANIC_MESSAGES = `${SDK}containers/messages/`;

/** The build makes calls to these files, even in a program that imports nothing. */
export const PANIC_FILES = [`${SDK}runtime/abort.ts`, `${SDK}containers/messages.ts`];

export const READ_FILE = `${SDK}build-files/readFile`;

const CONTAINERS = {
  [`${SDK}containers/grid/Grid`]: "Grid",
  [`${SDK}containers/heap/Heap`]: "Heap",
  [`${SDK}containers/int-array/IntArray`]: "IntArray",
  [`${SDK}containers/pool/Pool`]: "Pool",
  [`${SDK}containers/queue/Queue`]: "Queue",
  [`${SDK}containers/record-array/RecordArray`]: "RecordArray",
  [`${SDK}containers/stack/Stack`]: "Stack",
  [`${SDK}text-buffer/TextBuffer`]: "TextBuffer",
  "~lib/array/Array": "Array",
  "~lib/staticarray/StaticArray": "StaticArray",
} as const;

type ContainerKind = (typeof CONTAINERS)[keyof typeof CONTAINERS];

/** Which of the SDK's or the standard library's containers `type` is, if any. */
export function containerKind(type: as.Class | null): ContainerKind | undefined {
  return Object.entries(CONTAINERS).find(([name]) => name === type?.prototype.internalName)?.[1];
}

/** Whether `element` is one of the SDK's functions that set RAM aside. */
export function isReserve(element: as.Element | null): boolean {
  if (!element) return false;
  return element.internalName.startsWith(SDK) && element.name.startsWith("reserve");
}

/** Whether `name` is that of something in the files of the two containers whose items are records. */
export function holdsRecords(name: string): boolean {
  return ["pool", "record-array", "records"].some((file) => name.startsWith(`${SDK}containers/${file}/`));
}
