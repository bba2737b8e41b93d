// The keypad's own typeface: single strokes in a box 4 wide and 6 tall, so that no font is needed.
const GLYPHS: Record<string, string> = {
  0: "M2 0Q4 0 4 2V4Q4 6 2 6T0 4V2Q0 0 2 0Z",
  1: "M1 1.3L2.7 0V6",
  2: "M.2 1.3Q.4 0 2 0T3.8 1.6Q3.8 2.5 2.6 3.5L.1 6H4",
  3: "M.2 1Q.5 0 2 0Q3.7 0 3.7 1.4T1.7 2.9Q4 2.9 4 4.4T2 6Q.3 6 0 4.9",
  4: "M3.1 6V0L0 4.3H4.1",
  5: "M3.6 0H.6L.3 2.8Q1 2.2 2 2.2Q4 2.2 4 4.1T2 6Q.4 6 0 5",
  6: "M3.5 .4Q3 0 2.2 0Q0 0 0 3.6Q0 6 2 6T4 4.1T2.1 2.3Q.4 2.3 0 3.6",
  7: "M0 0H4L1.4 6",
  8: "M2 2.8Q.3 2.8 .3 1.4T2 0T3.7 1.4T2 2.8Q0 2.8 0 4.4T2 6T4 4.4T2 2.8Z",
  9: "M.5 5.6Q1 6 1.8 6Q4 6 4 2.4Q4 0 2 0T0 1.9T1.9 3.7Q3.6 3.7 4 2.4",
  "*": "M2 .6V5.4M-.1 1.8L4.1 4.2M4.1 1.8L-.1 4.2",
  "#": "M1.4 .2L.6 5.8M3.6 .2L2.8 5.8M0 2H4.4M-.2 4H4.2",
  "+": "M2 1V5M0 3H4",
  _: "M-.5 3V5H4.5V3",
  A: "M0 6L2 0L4 6M.7 4.2H3.3",
  B: "M.2 0V6H2.2Q4 6 4 4.4T2 2.9H.2M2 2.9Q3.6 2.9 3.6 1.4T2 0H.2",
  C: "M4 1Q3.5 0 2.3 0Q0 0 0 3T2.3 6Q3.5 6 4 5",
  D: "M.1 0V6H1.4Q4 6 4 3T1.4 0Z",
  E: "M3.7 0H.3V6H3.7M.3 3H3.2",
  F: "M3.8 0H.4V6M.4 3H3.2",
  G: "M3.8 .8Q3.3 0 2.2 0Q0 0 0 3T2.2 6Q4 6 4 4.6V3.3H2.3",
  H: "M.1 0V6M3.9 0V6M.1 3H3.9",
  I: "M2 0V6M.9 0H3.1M.9 6H3.1",
  J: "M3.3 0V4.2Q3.3 6 1.7 6T.1 4.5",
  K: "M.3 0V6M3.8 0L.3 3.6M1.5 2.6L4 6",
  L: "M.5 0V6H3.8",
  M: "M-.2 6V0L2 4L4.2 0V6",
  N: "M.2 6V0L3.8 6V0",
  O: "M2 0Q4.1 0 4.1 3T2 6T-.1 3T2 0Z",
  P: "M.3 6V0H2Q4 0 4 1.8T2 3.6H.3",
  Q: "M2 0Q4.1 0 4.1 3T2 6T-.1 3T2 0ZM2.5 4.5L4.1 6.5",
  R: "M.3 6V0H2Q3.8 0 3.8 1.7T2 3.4H.3M2.1 3.4L3.9 6",
  S: "M3.7 1Q3.3 0 2 0Q.3 0 .3 1.4Q.3 2.5 2 2.9T3.9 4.5Q3.9 6 2 6Q.4 6 .1 4.9",
  T: "M0 0H4M2 0V6",
  U: "M.1 0V4Q.1 6 2 6T3.9 4V0",
  V: "M0 0L2 6L4 0",
  W: "M-.5 0L.7 6L2 1.5L3.3 6L4.5 0",
  X: "M.2 0L3.8 6M3.8 0L.2 6",
  Y: "M0 0L2 3.3L4 0M2 3.3V6",
  Z: "M.2 0H3.8L.2 6H3.8",
};

const GLYPH_WIDTH = 4;
const GLYPH_HEIGHT = 6;
const ADVANCE = 6.1;

export function letteringWidth(text: string, height: number): number {
  return (((text.length - 1) * ADVANCE + GLYPH_WIDTH) * height) / GLYPH_HEIGHT;
}

/** `text` as SVG paths, with its top left corner at x, y. The stroke's colour is inherited. */
export function lettering(text: string, x: number, y: number, height: number, weight: number): string {
  const scale = height / GLYPH_HEIGHT;
  const short = (value: number) => Number(value.toFixed(2));
  const paths = [...text].map(
    (char, i) => `<path transform="translate(${short(i * ADVANCE)})" d="${GLYPHS[char]}"/>`,
  );
  const place = `translate(${short(x)} ${short(y)}) scale(${short(scale)})`;
  return `<g transform="${place}" stroke-width="${short(weight / scale)}">${paths.join("")}</g>`;
}
