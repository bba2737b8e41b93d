// The bundled games' cards, made in the browser, which decodes pictures itself.

import { InputError } from "../../base/errors.js";
import { MAX_PIXELS, type Picture } from "../../base/picture.js";
import * as maze from "../../games/maze/card-format.js";
import { draftOf } from "../../games/maze/draft.js";
import * as puzzle from "../../games/puzzle/encode-card.js";
import type { RomConfig } from "../session/rom-config.js";

/** Null if the file is no picture. An image element learns the size before it spends memory on pixels. */
async function decodePicture(bytes: Uint8Array): Promise<Picture | null> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes.slice()]));
  await new Promise((settle) => (image.onload = image.onerror = settle));
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width === 0) return null;
  const pen = width * height <= MAX_PIXELS && new OffscreenCanvas(width, height).getContext("2d");
  if (!pen) throw new InputError(`the picture is too large, at ${width}x${height} pixels`);
  pen.drawImage(image, 0, 0);
  return { width, height, data: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
}

/** How the ROM with this id opens files, if it does. */
export function browserReaders(game: string | null): Pick<RomConfig, "cardFrom" | "draftFrom"> {
  const contentOf = async (bytes: Uint8Array) => (await decodePicture(bytes)) ?? bytes;
  if (game === "puzzle") return { cardFrom: async (bytes) => puzzle.cardOf(await contentOf(bytes)) };
  if (game !== "maze") return {};
  return {
    cardFrom: async (bytes, warn) => maze.cardOf(await contentOf(bytes), warn),
    draftFrom: async (bytes) => draftOf(await contentOf(bytes)),
  };
}
