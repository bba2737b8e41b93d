import { GifReader } from "omggif";

/** Plays a GIF with an independent decoder: each image as a viewer shows it, and for how long. */
export function decodeGif(bytes) {
  const reader = new GifReader(bytes);
  const { width, height } = reader;
  const canvas = new Uint8Array(width * height * 4);
  return Array.from({ length: reader.numFrames() }, (_, i) => {
    reader.decodeAndBlitFrameRGBA(i, canvas);
    return { picture: { width, height, data: canvas.slice() }, ms: reader.frameInfo(i).delay * 10 };
  });
}
