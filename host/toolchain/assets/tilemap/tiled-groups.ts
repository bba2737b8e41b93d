// Tiled's layers lie in a tree of groups. Firmware has a flat list, so each layer takes on what its groups set.
import { InputError } from "../../../base/errors.js";
import type { TileLayer } from "./model.js";
import type { Omissions } from "./omissions.js";
import type { Tint } from "./pictures.js";
import { checked, TiledLayer } from "./tiled-file.js";

const DEEPEST_GROUP = 32;

export const NO_TINT: Tint = [1, 1, 1, 1];

/** What a group passes on to its layers. */
interface Inherited extends Pick<TileLayer, "x" | "y" | "parallaxX" | "parallaxY" | "hidden"> {
  /** The last part includes the layer's opacity. */
  tint: Tint;
  blendMode: string;
}

export interface FlatLayer extends Inherited {
  file: TiledLayer;
}

const OUTERMOST: Inherited = {
  x: 0,
  y: 0,
  parallaxX: 1,
  parallaxY: 1,
  hidden: false,
  tint: NO_TINT,
  blendMode: "normal",
};

/** Lists the layers from the back to the front. */
export function flatten(layers: unknown[], omissions: Omissions, group = OUTERMOST, depth = 0): FlatLayer[] {
  if (depth > DEEPEST_GROUP) throw new InputError(`groups of layers are over ${DEEPEST_GROUP} deep`);
  return layers.flatMap((value) => {
    const file = checked(TiledLayer, value, "layer");
    for (const { name } of file.properties) omissions.add("properties of layers are left out", name);
    const own = inherit(group, file);
    return file.type === "group" ? flatten(file.layers, omissions, own, depth + 1) : [{ ...own, file }];
  });
}

function inherit(group: Inherited, layer: TiledLayer): Inherited {
  // Old maps place an image layer by x and y.
  const old = layer.type === "imagelayer" ? layer : { x: 0, y: 0 };
  const tint = tintOf(layer).map((part, index) => part * group.tint[index]) as Tint;
  return {
    x: group.x + (layer.offsetx ?? old.x),
    y: group.y + (layer.offsety ?? old.y),
    parallaxX: group.parallaxX * layer.parallaxx,
    parallaxY: group.parallaxY * layer.parallaxy,
    hidden: group.hidden || !layer.visible || tint[3] === 0,
    tint: tint.every((part) => part === 1) ? NO_TINT : tint,
    blendMode: layer.mode === "normal" ? group.blendMode : layer.mode,
  };
}

/** A colour is #RRGGBB or #AARRGGBB. Tiled ignores any other text. */
function tintOf({ tintcolor, opacity }: TiledLayer): Tint {
  const digits = /^#([\da-f]{6}|[\da-f]{8})$/i.exec(tintcolor)?.[1] ?? "";
  const [alpha, red, green, blue] = Buffer.from(digits.padStart(8, "f"), "hex");
  return [red / 255, green / 255, blue / 255, (alpha / 255) * Math.min(1, Math.max(0, opacity))];
}
