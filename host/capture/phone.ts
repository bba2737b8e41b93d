// Draws screens inside the skin.

import { getOrAdd } from "../base/maps.js";
import { type Picture, pictureOf, pixelsOf } from "../base/picture.js";
import { keyShapes } from "../skin/keypad.js";
import { SKIN, skinSvg } from "../skin/skin.js";
import { colourReducer, withoutBlending } from "./palette.js";
import { scalePicture } from "./pixels.js";
import { loadSvgRenderer, type SvgRenderer } from "./svg.js";

/** Puts an unscaled screen in the phone, with the named keys lit. */
export type SkinRenderer = (screen: Picture, lit: readonly string[]) => Picture;

/** In a GIF the phone takes less than half of the palette, and leaves the rest to the screen. */
const GIF_COLOURS = 120;

export async function loadPhone(scale: number, format: "png" | "gif"): Promise<SkinRenderer> {
  const draw = await loadSvgRenderer();
  const finish = format === "gif" ? gifColours(draw) : (pixels: Uint32Array) => pixels;
  const width = SKIN.width * scale;
  const unlit = finish(render(draw, [], scale));

  // Each key is rendered once, when first lit, and only the pixels that it changes are kept.
  const lights = new Map<string, { places: number[]; colours: number[] }>();
  const lightOf = (key: string) =>
    getOrAdd(lights, key, () => {
      const pixels = finish(render(draw, [key], scale));
      const places: number[] = [];
      for (let i = 0; i < pixels.length; i++) if (pixels[i] !== unlit[i]) places.push(i);
      return { places, colours: places.map((place) => pixels[place]) };
    });

  return (screen, lit) => {
    const pixels = unlit.slice();
    for (const { places, colours } of lit.map(lightOf)) {
      for (let i = 0; i < places.length; i++) pixels[places[i]] = colours[i];
    }
    const large = scalePicture(screen, scale);
    const source = pixelsOf(large);
    const corner = (SKIN.lcd.y * width + SKIN.lcd.x) * scale;
    for (let y = 0; y < large.height; y++) {
      pixels.set(source.subarray(y * large.width, (y + 1) * large.width), corner + y * width);
    }
    return pictureOf(pixels, width);
  };
}

function gifColours(draw: SvgRenderer): (pixels: Uint32Array) => Uint32Array {
  const someKeys = keyShapes().flatMap(({ name }, i) => (i % 3 === 0 ? [name] : []));
  const reduce = colourReducer(withoutBlending(render(draw, someKeys, 2)), GIF_COLOURS);
  return (pixels) => reduce(withoutBlending(pixels));
}

function render(draw: SvgRenderer, lit: string[], scale: number): Uint32Array {
  const { data } = draw(skinSvg(lit), scale);
  // The renderer multiplies colour by alpha, and PNG does not.
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = i; channel < i + 3; channel++)
      data[channel] = Math.round((data[channel] * 255) / alpha);
  }
  return pixelsOf({ width: SKIN.width * scale, height: SKIN.height * scale, data });
}
