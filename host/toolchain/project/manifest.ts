import { join, resolve } from "node:path";
import * as v from "valibot";
import { attempt, InputError, withErrorPrefix } from "../../base/errors.js";
import { MAX_MEMORY_BYTES, PAGE_BYTES, STANDARD_MEMORY_BYTES } from "../../base/layout.js";
import { formatSize, KIB, parseInteger, parseSize } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import { suggestion } from "../../base/suggestion.js";
import { displayName, readText } from "../../files/read.js";
import { parseJson } from "./json.js";

export const MANIFEST_FILE = "handset.json";
const FORMAT = 1;
export const MAX_MANIFEST_BYTES = 256 * KIB;
const ASSET_KINDS = ["sprite", "data", "text", "font", "generator", "tilemap"] as const;
/** The kind of asset that each further field is for. */
const ASSET_OPTIONS = {
  palette: "sprite",
  frame: "sprite",
  margin: "sprite",
  spacing: "sprite",
  tiles: "tilemap",
  tileSet: "tilemap",
  tileSize: "tilemap",
  firstTile: "tilemap",
  characters: "font",
} as const;

export interface Asset {
  kind: (typeof ASSET_KINDS)[number];
  path: string;
  palette?: boolean;
  frame?: { width: number; height: number };
  margin?: number;
  spacing?: number;
  /** "used", or the picture of a CSV level's tiles. */
  tiles?: string;
  /** That picture, for a level whose `tiles` is "used". */
  tileSet?: string;
  tileSize?: number;
  firstTile?: 0 | 1;
  /** A font must have these characters, besides the ones in the project's text. */
  characters?: string;
}

/** A project's handset.json, with sizes in bytes and absolute paths. */
export type Manifest = v.InferOutput<ReturnType<typeof manifestSchema>>;
export type Scenario = Manifest["scenarios"][number];

export function readManifest(dir: string): Manifest {
  const path = join(dir, MANIFEST_FILE);
  const text = readText(path, MAX_MANIFEST_BYTES, "a manifest");
  return withErrorPrefix(displayName(path), () => parseManifest(text, dir));
}

/** Paths in `text` are taken from `dir`. */
export function parseManifest(text: string, dir: string): Manifest {
  const result = v.safeParse(manifestSchema(dir), parseJson(text), { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const keys = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  const place = keys.join("").slice(1);
  throw new InputError(place ? `${quote(place)}: ${issue.message}` : issue.message);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const record = v.custom<Record<string, unknown>>(isRecord, "must be an object, { ... }");

/** An object with these fields and no others. A misspelt field is reported before the one that it lacks. */
function fields<T extends v.ObjectEntries>(entries: T) {
  const known = Object.keys(entries);
  const stranger = (value: object) => Object.keys(value).find((key) => !known.includes(key));
  const complain = (key = "") =>
    `unknown field ${quote(key)}${suggestion(key, known) || `; the fields are ${known.join(", ")}`}`;
  return v.pipe(
    record,
    v.check(
      (value) => stranger(value) === undefined,
      ({ input }) => complain(stranger(input)),
    ),
    v.object(entries, "this field is missing"),
  );
}

/** A number, or text that `parse` reads as one. */
function amount(parse: (text: string) => number) {
  return v.pipe(
    v.union([v.number(), v.string()], "must be a number"),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const parsed = attempt(() => parse(String(dataset.value)));
      if ("value" in parsed) return parsed.value;
      addIssue({ message: parsed.problem });
      return NEVER;
    }),
  );
}

const text = v.string("must be text in double quotes");
const filled = v.pipe(text, v.nonEmpty("must not be empty"));
const size = amount(parseSize);
const count = amount((digits) => parseInteger(digits, 0));
const argument = amount((digits) => parseInteger(digits, Number.MIN_SAFE_INTEGER));

const format = v.literal(FORMAT, ({ input }) =>
  typeof input === "number" && input > FORMAT ? "this format needs a newer handset-sim" : `must be ${FORMAT}`,
);

const memory = v.pipe(
  size,
  v.check(
    (bytes) => bytes % PAGE_BYTES === 0 && bytes >= STANDARD_MEMORY_BYTES && bytes <= MAX_MEMORY_BYTES,
    `must be a multiple of 64K from ${formatSize(STANDARD_MEMORY_BYTES)} to ${formatSize(MAX_MEMORY_BYTES)}`,
  ),
);

const budgets = fields({
  frameCycles: v.optional(count),
  callCycles: v.optional(count),
  ram: v.optional(size),
  stack: v.optional(size),
  rom: v.optional(size),
});

const assetName = v.pipe(
  v.string(),
  v.regex(/^[A-Z][A-Z0-9_]*$/, "an asset's name becomes a constant, so write it like HERO or LEVEL_1"),
);

const FRAME_SIZE = 'must be a width and a height, such as "16x16"';
const frameSize = v.pipe(
  v.string(FRAME_SIZE),
  v.regex(/^[1-9]\d* ?[x×] ?[1-9]\d*$/i, FRAME_SIZE),
  v.transform((written) => {
    const [width, height] = written.split(/\D+/).map(Number);
    return { width, height };
  }),
);

function strayOption(asset: Asset): [string, string] | undefined {
  return Object.entries(ASSET_OPTIONS).find(([option, kind]) => option in asset && kind !== asset.kind);
}

function manifestSchema(dir: string) {
  const path = v.pipe(
    filled,
    v.excludes("\0", "is not a file name"),
    // A manifest that was written on Windows works everywhere.
    v.transform((written) => resolve(dir, written.replaceAll("\\", "/"))),
  );
  const plainAsset = v.pipe(
    path,
    v.transform((file): Asset => ({ kind: /\.png$/i.test(file) ? "sprite" : "data", path: file })),
  );
  const taggedAsset = v.pipe(
    fields({
      ...v.entriesFromList(ASSET_KINDS, v.optional(path)),
      palette: v.optional(v.boolean("must be true or false")),
      frame: v.optional(frameSize),
      margin: v.optional(count),
      spacing: v.optional(count),
      tiles: v.optional(v.lazy((value) => (value === "used" ? text : path))),
      tileSet: v.optional(path),
      tileSize: v.optional(amount((digits) => parseInteger(digits, 1, 256))),
      firstTile: v.optional(v.picklist([0, 1], "must be 0 or 1")),
      characters: v.optional(text),
    }),
    v.transform((given) =>
      ASSET_KINDS.flatMap((kind): Asset[] => {
        const { [kind]: path, ...options } = given;
        return path ? [{ ...options, kind, path }] : [];
      }),
    ),
    v.length(1, `needs exactly one of ${ASSET_KINDS.join(", ")}`),
    v.transform(([only]): Asset => only),
    v.check(
      (asset) => !strayOption(asset),
      ({ input }) => `"${strayOption(input)?.[0]}" is only for a ${strayOption(input)?.[1]}`,
    ),
    v.check(
      ({ frame, margin, spacing }) => frame !== undefined || !(margin || spacing),
      '"margin" and "spacing" need a "frame", such as "16x16"',
    ),
  );
  const scenario = v.pipe(
    fields({
      name: filled,
      keys: v.optional(text),
      script: v.optional(path),
      frames: v.optional(count),
      seed: v.optional(amount((digits) => parseInteger(digits, -(2 ** 31), 2 ** 31 - 1))),
      card: v.optional(path),
      store: v.optional(path),
      open: v.optional(path),
      call: v.optional(filled),
      args: v.optional(v.array(argument, "must be a list of numbers, such as [1, 2]")),
    }),
    v.check(({ call, args }) => !args || !!call, 'has "args" but no "call"'),
    v.check(({ keys, script }) => keys === undefined || !script, 'has both "keys" and "script"; keep one'),
    v.check(({ card, open }) => !card || !open, 'has both "card" and "open"; keep one'),
  );
  const scenarios = v.pipe(
    v.array(scenario, "must be a list, [ ... ]"),
    v.check((all) => new Set(all.map(({ name }) => name)).size === all.length, "two have the same name"),
  );
  const asset = v.lazy((value) => (isRecord(value) ? taggedAsset : plainAsset));
  return v.pipe(
    record,
    // A newer format may have fields that this version does not know, so it is told apart first.
    v.looseObject({ format: v.optional(format) }),
    v.transform((value): Record<string, unknown> => value),
    fields({
      format,
      id: v.pipe(
        text,
        v.regex(
          /^[a-z0-9][\w.-]{0,63}$/i,
          'must be 1 to 64 letters, digits, "-", "_" or ".", such as "my-game"',
        ),
      ),
      title: v.pipe(filled, v.maxLength(64, "must be at most 64 characters")),
      entry: path,
      memory: v.optional(memory),
      costModel: v.optional(filled),
      judge: v.optional(v.picklist(["meter", "arm"], 'must be "meter" or "arm"')),
      flash: v.optional(v.pipe(record, v.record(assetName, asset)), {}),
      characters: v.optional(text),
      budgets: v.optional(budgets, {}),
      scenarios: v.optional(scenarios, []),
    }),
  );
}
