// The objects of a Tiled map. Firmware knows each as an upright rectangle, with names and properties.
import { dirname } from "node:path";
import { withErrorPrefix } from "../../../base/errors.js";
import { shownPath } from "../../../files/paths.js";
import { type LinkedFiles, pathFrom } from "./linked-files.js";
import { type MapObject, tileOf } from "./model.js";
import type { Omissions } from "./omissions.js";
import { checked, type TiledObject, type TiledProperty, TiledTemplate } from "./tiled-file.js";
import type { TileSets } from "./tiled-tile-sets.js";

/** What an object can be besides a rectangle, a point or a tile. */
const SHAPES = ["ellipse", "capsule", "polygon", "polyline", "text"] as const;

type Point = { x: number; y: number };

export function shapeOf(object: TiledObject): string | undefined {
  return SHAPES.find((shape) => object[shape]);
}

export class ObjectReader {
  /** Paths of templates are taken from `dir`. */
  constructor(
    private readonly dir: string,
    private readonly files: LinkedFiles,
    private readonly sets: TileSets,
    private readonly omissions: Omissions,
  ) {}

  read(placed: TiledObject, layer: Point & { name: string }): MapObject {
    const object = placed.template ? this.withTemplate(placed, pathFrom(this.dir, placed.template)) : placed;
    const { name, gid: cell, rotation = 0 } = object;
    const tile = this.sets.tile(tileOf(cell));
    const type = object.type || tile?.notes?.type || "";
    // Old maps give a tile object no size, and it has its tile's.
    const width = object.width || (tile?.picture?.width ?? 0);
    const height = object.height || (tile?.picture?.height ?? 0);
    const [across, down] = cell ? anchorOf(tile?.set.objectalignment ?? "") : [0, 0];
    const corners = [0, 1].flatMap((x) =>
      [0, 1].map((y) => ({ x: (x - across) * width, y: (y - down) * height })),
    );
    const outline = object.polygon ?? object.polyline;
    const box = boundingBox(outline?.length ? outline : corners, rotation);

    const kind = shapeOf(object) ?? (rotation % 360 !== 0 ? "rotated" : undefined);
    const label = name || type || layer.name;
    if (kind) this.omissions.add(`${kind} objects are kept as their bounding boxes`, label);
    if (tile?.picture && !this.sets.fitsCell(tile)) {
      this.omissions.add("the pictures of tile objects are left out; list those you need as sprites", label);
    }
    return {
      ...{ name, type, layer: layer.name, cell },
      ...{ ...box, x: layer.x + object.x + box.x, y: layer.y + object.y + box.y },
      properties: this.valuesOf([...(tile?.notes?.properties ?? []), ...object.properties]),
    };
  }

  /** An object takes from its template whatever it does not set itself. */
  private withTemplate(own: TiledObject, path: string): TiledObject {
    const file = this.files.parse(path, "a template");
    const { object: base, tileset } = withErrorPrefix(shownPath(path), () =>
      checked(TiledTemplate, file, "template"),
    );
    // A template numbers its tile by its own reference to the tile set.
    const baseCell = () =>
      base.gid && tileset
        ? base.gid - tileset.firstgid + this.sets.firstOf(pathFrom(dirname(path), tileset.source))
        : 0;
    const sized = own.width > 0 && own.height > 0 ? own : base;
    return {
      ...(shapeOf(own) ? own : base),
      ...{ x: own.x, y: own.y, width: sized.width, height: sized.height },
      name: own.name || base.name,
      type: own.type || base.type,
      gid: own.gid || baseCell(),
      rotation: own.rotation ?? base.rotation,
      properties: [...base.properties, ...own.properties],
    };
  }

  /** If two properties have one name, the later counts. */
  private valuesOf(properties: TiledProperty[]): Map<string, string> {
    const values = new Map<string, string>();
    for (const { name, type, value } of properties) {
      if (type === "class" || type === "list" || typeof value === "object") {
        this.omissions.add("properties that hold a class or a list are left out", name);
        continue;
      }
      if (type === "float" && !Number.isInteger(Number(value))) {
        this.omissions.add("properties with a fraction are kept only as text", name);
      }
      values.set(name, String(value));
    }
    return values;
  }
}

/** The box round `points`, once they are turned clockwise about 0, 0. */
function boundingBox(points: Point[], degrees: number): Point & { width: number; height: number } {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    const [x, y] = [point.x * cos - point.y * sin, point.x * sin + point.y * cos];
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Which point of a tile object lies at its position, as shares of its width and height. */
function anchorOf(alignment: string): [number, number] {
  if (alignment === "" || alignment === "unspecified") return [0, 1];
  const share = (low: string, high: string) =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return [share("left", "right"), share("top", "bottom")];
}
