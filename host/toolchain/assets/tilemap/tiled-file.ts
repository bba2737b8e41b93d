// Tiled saves a map, a tile set or a template as JSON or as XML. Both are read here, into the shape of the JSON.
import { parseXml, type XmlElement, XmlError } from "@rgrove/parse-xml";
import * as v from "valibot";
import { InputError, messageOf } from "../../../base/errors.js";
import { printable, quote } from "../../../base/printable.js";
import { asJson } from "./tiled-xml.js";

/** In XML, every value is text. */
const number = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.nonEmpty(), v.transform(Number))]),
  v.number(),
  v.minValue(-(2 ** 30)),
  v.maxValue(2 ** 30),
);
const whole = (least: number) => v.pipe(number, v.integer(), v.minValue(least));
const cell = v.pipe(
  v.union([v.number(), v.string()]),
  v.transform(Number),
  v.integer(),
  v.minValue(0),
  v.maxValue(2 ** 32 - 1),
);
const flag = v.pipe(
  v.union([v.boolean(), v.picklist(["0", "1"])]),
  v.transform((value) => value === true || value === "1"),
);
const text = v.optional(v.string(), "");
const list = <T extends v.GenericSchema>(item: T) => v.optional(v.array(item), []);

const integer = v.pipe(number, v.integer());
const coordinate = v.optional(number, 0);
const point = v.object({ x: coordinate, y: coordinate });
const cells = v.union([v.string(), v.custom<unknown[]>(Array.isArray)]);

/** Before Tiled 1.2, JSON had an object where it now has a list. `toItem` makes an item of one of its entries. */
const listOrTable = <T extends v.GenericSchema>(item: T, toItem: (key: string, value: unknown) => unknown) =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((given) =>
        typeof given === "object" && !Array.isArray(given)
          ? Object.entries(given ?? {}).map(([key, value]) => toItem(key, value))
          : given,
      ),
      v.array(item),
    ),
    [],
  );

const TiledProperty = v.object({ name: text, type: text, value: v.optional(v.unknown(), "") });
const properties = listOrTable(TiledProperty, (name, value) => ({ name, value }));

/** Tiled 1.9 alone wrote "class" in place of "type". */
const classed = <T extends v.ObjectEntries>(entries: T) =>
  v.pipe(
    v.looseObject({ type: text, class: text }),
    v.transform((given): Record<string, unknown> => ({ ...given, type: given.type || given.class })),
    v.object({ ...entries, type: text }),
  );

const TiledImage = v.object({
  image: v.optional(v.string()),
  /** XML alone can hold a picture itself, in Base64. */
  imagedata: v.optional(v.string()),
  transparentcolor: v.optional(v.pipe(v.string(), v.regex(/^#?[\da-f]{6}$/i))),
});

const TiledObject = classed({
  name: text,
  template: text,
  ...point.entries,
  width: coordinate,
  height: coordinate,
  rotation: v.optional(number),
  gid: v.optional(cell, 0),
  ellipse: v.optional(v.unknown()),
  capsule: v.optional(v.unknown()),
  text: v.optional(v.unknown()),
  polygon: v.optional(v.array(point)),
  polyline: v.optional(v.array(point)),
  properties,
});

export const TiledTemplate = v.object({
  object: TiledObject,
  tileset: v.optional(v.object({ firstgid: whole(1), source: v.string() })),
});

const TiledChunk = v.object({ x: integer, y: integer, width: whole(1), height: whole(1), data: cells });

/** A group's layers are checked when the group is read. */
export const TiledLayer = v.object({
  type: v.string(),
  name: text,
  visible: v.optional(flag, true),
  opacity: v.optional(number, 1),
  tintcolor: text,
  mode: v.optional(v.string(), "normal"),
  ...point.entries,
  offsetx: v.optional(number),
  offsety: v.optional(number),
  parallaxx: v.optional(number, 1),
  parallaxy: v.optional(number, 1),
  encoding: text,
  compression: text,
  data: v.optional(cells),
  chunks: list(TiledChunk),
  ...TiledImage.entries,
  repeatx: v.optional(flag, false),
  repeaty: v.optional(flag, false),
  objects: list(TiledObject),
  layers: list(v.unknown()),
  properties,
});

/** What a tile set says of one tile. In a collection of images, that includes its picture. */
const TiledTileNotes = classed({
  id: whole(0),
  ...TiledImage.entries,
  x: v.optional(integer, 0),
  y: v.optional(integer, 0),
  width: v.optional(whole(0)),
  height: v.optional(whole(0)),
  animation: list(v.object({ tileid: whole(0), duration: whole(0) })),
  objectgroup: v.optional(v.object({ objects: list(TiledObject) })),
  properties,
});

export const TiledTileSet = v.object({
  name: text,
  tilewidth: whole(0),
  tileheight: whole(0),
  margin: v.optional(whole(0), 0),
  spacing: v.optional(whole(0), 0),
  columns: v.optional(whole(0)),
  tilecount: v.optional(whole(0), 0),
  ...TiledImage.entries,
  objectalignment: text,
  tilerendersize: text,
  fillmode: text,
  tileoffset: v.optional(point, {}),
  tiles: listOrTable(TiledTileNotes, (id, notes) => ({ id, ...Object(notes) })),
});

export const TiledMap = v.object({
  orientation: v.optional(v.string(), "orthogonal"),
  renderorder: text,
  infinite: v.optional(flag, false),
  width: whole(0),
  height: whole(0),
  tilewidth: whole(1),
  tileheight: whole(1),
  backgroundcolor: text,
  parallaxoriginx: coordinate,
  parallaxoriginy: coordinate,
  tilesets: list(v.looseObject({ firstgid: whole(1), source: v.optional(v.string()) })),
  layers: v.array(v.unknown()),
  properties,
});

export type TiledProperty = v.InferOutput<typeof TiledProperty>;
export type TiledImage = v.InferOutput<typeof TiledImage>;
export type TiledObject = v.InferOutput<typeof TiledObject>;
export type TiledChunk = v.InferOutput<typeof TiledChunk>;
export type TiledLayer = v.InferOutput<typeof TiledLayer>;
export type TiledTileNotes = v.InferOutput<typeof TiledTileNotes>;
export type TiledTileSet = v.InferOutput<typeof TiledTileSet>;
export type TiledMap = v.InferOutput<typeof TiledMap>;

/** `what` is what `value` should be, such as "map". */
export function checked<T extends v.GenericSchema>(
  schema: T,
  value: unknown,
  what: string,
): v.InferOutput<T> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  const problem = issue.input === undefined ? "is missing" : "has a value that Tiled does not write";
  throw new InputError(`this is not a Tiled ${what}${field ? `: ${quote(field)} ${problem}` : ""}`);
}

export function parseTiledFile(text: string): unknown {
  if (text.trim() === "") throw new InputError("the file is empty");
  const isXml = text.trimStart().startsWith("<");
  try {
    return isXml ? asJson(parseXml(text.trimStart()).root as XmlElement) : JSON.parse(text);
  } catch (error) {
    if (error instanceof RangeError) throw new InputError("its elements are nested too deeply");
    if (!(error instanceof XmlError || error instanceof SyntaxError)) throw error;
    const [problem] = messageOf(error).split("\n");
    throw new InputError(`this is not valid ${isXml ? "XML" : "JSON"}: ${printable(problem.slice(0, 200))}`);
  }
}
