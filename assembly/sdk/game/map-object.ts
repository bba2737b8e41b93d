// An object of a map in flash, as host/toolchain/assets/tilemap/encode.ts writes it.
import { panic } from "../console";
import { wordOf } from "./words";

export const enum ObjectWord {
  NAME,
  TYPE,
  LAYER,
  X,
  Y,
  WIDTH,
  HEIGHT,
  TILE,
  TRANSFORM,
  /** The address of a count, which that many properties follow. */
  PROPERTIES,
  COUNT,
}

const enum PropertyWord {
  NAME,
  TEXT,
  IS_INTEGER,
  INTEGER,
  COUNT,
}

/** Something from one of a map's object layers. `x` and `y` are the top left corner of its bounding box. */
@unmanaged
export class MapObject {
  get name(): string {
    return changetype<string>(wordOf(this, ObjectWord.NAME));
  }

  /** What Tiled calls its class. */
  get type(): string {
    return changetype<string>(wordOf(this, ObjectWord.TYPE));
  }

  /** The name of the object layer that it is in. */
  get layer(): string {
    return changetype<string>(wordOf(this, ObjectWord.LAYER));
  }

  get x(): i32 {
    return wordOf(this, ObjectWord.X);
  }

  get y(): i32 {
    return wordOf(this, ObjectWord.Y);
  }

  get width(): i32 {
    return wordOf(this, ObjectWord.WIDTH);
  }

  get height(): i32 {
    return wordOf(this, ObjectWord.HEIGHT);
  }

  /** This is 0 unless the object is a tile. */
  get tile(): i32 {
    return wordOf(this, ObjectWord.TILE);
  }

  get transform(): i32 {
    return wordOf(this, ObjectWord.TRANSFORM);
  }

  /** A custom property that is a whole number, or `fallback` if the object has none of this name. */
  getInt(name: string, fallback: i32 = 0): i32 {
    const property = findProperty(this, name);
    if (property === 0) return fallback;
    if (!wordOf(property, PropertyWord.IS_INTEGER)) {
      panic("MapObject's property is not a whole number or a boolean; read it with getString");
    }
    return wordOf(property, PropertyWord.INTEGER);
  }

  getBool(name: string, fallback: bool = false): bool {
    return this.getInt(name, <i32>fallback) !== 0;
  }

  /** A custom property of any type, as text. */
  getString(name: string, fallback: string = ""): string {
    const property = findProperty(this, name);
    return property === 0 ? fallback : changetype<string>(wordOf(property, PropertyWord.TEXT));
  }
}

/** Returns its address, or 0. */
function findProperty(object: MapObject, name: string): i32 {
  const list = wordOf(object, ObjectWord.PROPERTIES);
  let property = list + 4;
  for (let left = wordOf(list, 0); left > 0; left--) {
    if (name === changetype<string>(wordOf(property, PropertyWord.NAME))) return property;
    property += PropertyWord.COUNT * 4;
  }
  return 0;
}
