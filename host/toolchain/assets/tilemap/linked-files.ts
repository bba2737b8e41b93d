// The files that a Tiled map refers to: tile sets, templates and pictures. Each is read once.
import { resolve } from "node:path";
import { decodeText } from "../../../base/decode-text.js";
import { InputError, withErrorPrefix } from "../../../base/errors.js";
import { getOrAdd } from "../../../base/maps.js";
import type { Picture } from "../../../base/picture.js";
import { quote } from "../../../base/printable.js";
import { decodeJpeg, isJpeg } from "../../../files/jpeg.js";
import { shownPath } from "../../../files/paths.js";
import { decodePng, MAX_PNG_BYTES } from "../../../files/png.js";
import { MAX_MAP_FILE_BYTES, type ReadFile } from "./model.js";
import { clearColor } from "./pictures.js";
import { parseTiledFile, type TiledImage } from "./tiled-file.js";

export class LinkedFiles {
  private readonly parsed = new Map<string, unknown>();
  private readonly pictures = new Map<string, Picture>();

  constructor(private readonly read: ReadFile) {}

  /** `what` is what the file should be, such as "a tile set". */
  parse(path: string, what: string): unknown {
    return getOrAdd(this.parsed, path, () => {
      const text = decodeText(this.read(path, MAX_MAP_FILE_BYTES, what));
      return withErrorPrefix(shownPath(path), () => parseTiledFile(text));
    });
  }

  /** The image's path is taken from `dir`. */
  picture({ image, imagedata = "", transparentcolor }: TiledImage, dir: string): Picture {
    const decode = (name: string, bytes: Uint8Array) => {
      const picture = withErrorPrefix(name, () => (isJpeg(bytes) ? decodeJpeg(bytes) : decodePng(bytes)));
      if (transparentcolor) clearColor(picture, Number.parseInt(transparentcolor.slice(-6), 16));
      return picture;
    };
    if (!image) return decode("an embedded image", Buffer.from(imagedata, "base64"));
    const path = pathFrom(dir, image);
    return getOrAdd(this.pictures, `${transparentcolor} ${path}`, () =>
      decode(shownPath(path), this.read(path, MAX_PNG_BYTES, "a picture")),
    );
  }
}

export function pathFrom(dir: string, written: string): string {
  if (written.includes("\0")) throw new InputError(`${quote(written)} is not a file name`);
  return resolve(dir, written.replaceAll("\\", "/"));
}
