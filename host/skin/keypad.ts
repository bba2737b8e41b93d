import { lettering, letteringWidth } from "./lettering.js";

/** One key's drawing. The hit areas tile the keypad, so that a finger between two caps presses one. */
export interface KeyShape {
  /** The name is the one that key scripts use. */
  name: string;
  /** A screen reader says this. */
  label: string;
  cap: string;
  hit: string;
  finish: "silver" | "dark" | "chrome";
  legend: string;
  ink: string;
}

const MIDDLE = 110;
const DARK_INK = "#17233b";
const PALE_INK = "#dbe6f7";

/** The same outline on the other side of the phone. Paths here hold only absolute x,y pairs. */
function mirror(path: string): string {
  return path.replace(/([\d.]+),/g, (_, x) => `${2 * MIDDLE - Number(x)},`);
}

function lower(path: string, by: number): string {
  return path.replace(/,([\d.]+)/g, (_, y) => `,${Number(y) + by}`);
}

function box(left: number, top: number, right: number, bottom: number): string {
  return `M${left},${top}L${right},${top} ${right},${bottom} ${left},${bottom}Z`;
}

function line(path: string, weight: number): string {
  return `<path d="${path}" stroke-width="${weight}"/>`;
}

function sideKeys(): KeyShape[] {
  const soft =
    "M21,264L72,264Q76,264 74,268Q71,274 70,281Q69.5,284 66,284L23,283Q18,283 18,278L17.5,268Q17.5,264 21,264Z";
  const call =
    "M23,286L66,287Q69.5,287 69.5,290Q70,298 73,305Q75,309 70,309L28,307Q20,306.5 19.5,299L19,290Q19,286 23,286Z";
  const softHit = box(6, 258, 74, 285);
  const callHit = box(6, 285, 74, 311);
  const dash = "M37,274L53,274";
  const receiver = (place: string) =>
    `<g transform="${place}">${line("M-7 1Q0-4 7 1", 2.6)}${line("M-7.4 2.4L-5.4 1.7M7.4 2.4L5.4 1.7", 3.4)}</g>`;
  const dark = { finish: "dark", ink: PALE_INK } as const;
  return [
    { ...dark, name: "soft1", label: "Left soft key", cap: soft, hit: softHit, legend: line(dash, 2.4) },
    {
      ...dark,
      name: "soft2",
      label: "Right soft key",
      cap: mirror(soft),
      hit: mirror(softHit),
      legend: line(mirror(dash), 2.4),
    },
    {
      ...dark,
      name: "send",
      label: "Send",
      cap: call,
      hit: callHit,
      ink: "#45d675",
      legend: receiver("translate(45 296) rotate(-22)"),
    },
    {
      ...dark,
      name: "end",
      label: "End",
      cap: mirror(call),
      hit: mirror(callHit),
      ink: "#ff6257",
      legend: receiver("translate(175 295)") + line("M168,302L182,302", 1.2),
    },
    {
      ...dark,
      name: "clear",
      label: "Clear",
      cap: "M150,312L194,310Q199,310 198.5,314L198,320Q197.5,324 193,324.5L145,328Q139,328 142,323L146,315Q147.5,312 150,312Z",
      hit: "M146,311L214,311 214,328 139,328.5 139,323Z",
      legend: lettering("C", 170.5, 314.8, 7.5, 1.4),
    },
  ];
}

/** The D-pad's centre, around which its four arms are the same shape turned. */
export const PAD = { x: MIDDLE, y: 293, radius: 32 };

function padKeys(): KeyShape[] {
  const arms = ["up", "right", "down", "left"].map((name, turns): KeyShape => {
    const at = (across: number, out: number) => {
      let [x, y] = [across, -out];
      for (let i = 0; i < turns; i++) [x, y] = [-y, x];
      return `${PAD.x + x},${PAD.y + y}`;
    };
    return {
      name,
      label: name[0].toUpperCase() + name.slice(1),
      cap: `M${at(-21.5, 22.25)}A31 31 0 0 1 ${at(21.5, 22.25)}L${at(9.5, 10.25)}A14 14 0 0 0 ${at(-9.5, 10.25)}Z`,
      hit: `M${at(-35.5, 35.5)}L${at(35.5, 35.5)} ${at(0, 0)}Z`,
      finish: "silver",
      ink: DARK_INK,
      legend: line(`M${at(-4, 20.5)}L${at(0, 24.5)} ${at(4, 20.5)}`, 1.8),
    };
  });
  const disc = (radius: number) =>
    `M${PAD.x - radius},${PAD.y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;
  const select = { cap: disc(12.25), hit: disc(13.25), legend: line(disc(3.5), 1.4) };
  return [...arms, { name: "select", label: "Select", finish: "chrome", ink: PALE_INK, ...select }];
}

const DIGITS = ["1", "2ABC", "3DEF", "4GHI", "5JKL", "6MNO", "7PQRS", "8TUV", "9WXYZ", "*+", "0_", "#"];
const NAMES: Record<string, string> = { "*": "star", "#": "hash" };
const ROW_PITCH = 23.5;

/** Four rows that curve like a smile, and narrow with the phone's chin. */
function digitKeys(): KeyShape[] {
  return DIGITS.map((text, i): KeyShape => {
    const [row, column] = [Math.floor(i / 3), i % 3];
    const edge = [22, 23.5, 26, 30][row];
    const side =
      `M${edge + 4},328Q52,331 75,332Q79,332.25 79,336L79,348.5Q79,352.5 75,352.25` +
      `Q54,351.5 ${edge + 8},348.75Q${edge + 1.5},348 ${edge + 1},342L${edge + 0.25},332Q${edge},327.5 ${edge + 4},328Z`;
    const centre =
      "M86,332.5Q110,333.5 134,332.5Q138,332.5 138,336.5L138,348.75Q138,352.75 134,352.75" +
      "Q110,353.75 86,352.75Q82,352.75 82,348.75L82,336.5Q82,332.5 86,332.5Z";
    const bottom = row === 3 ? 360 : 353;
    const sideHit = `M6,${row === 0 ? 328 : 325}L80.5,${row === 0 ? 328.5 : 330.5} 80.5,${bottom + 1} 6,${bottom - 4.5}Z`;
    const centreHit = box(80.5, row === 0 ? 328.5 : 331, 139.5, bottom + 1.5);

    const [digit, letters] = [text[0], text.slice(1)];
    const sideMiddle = (edge + 80) / 2;
    const width = letteringWidth(digit, 10) + (letters ? 4.5 + letteringWidth(letters, 5) : 0);
    const x = [sideMiddle, MIDDLE, 2 * MIDDLE - sideMiddle][column] - width / 2;
    const y = (column === 1 ? 338 : 335.8) + row * ROW_PITCH;
    const name = NAMES[digit] ?? digit;
    return {
      name,
      label: name[0].toUpperCase() + name.slice(1),
      cap: lower([side, centre, mirror(side)][column], row * ROW_PITCH),
      hit: lower([sideHit, centreHit, mirror(sideHit)][column], row * ROW_PITCH),
      finish: "silver",
      ink: DARK_INK,
      legend: lettering(digit, x, y, 10, 1.55) + (letters && lettering(letters, x + 11.2, y + 4.6, 5, 0.85)),
    };
  });
}

export function keyShapes(): KeyShape[] {
  return [...padKeys(), ...sideKeys(), ...digitKeys()];
}
