import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { scalePicture } from "../../host/capture/pixels.js";
import { decodePng } from "../../host/files/png.js";
import { SKIN } from "../../host/skin/skin.js";
import { decodeGif } from "../capture/decode-gif.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

/** Each frame makes one more pixel white. Frame 2 takes three slots, and frame 40 divides by zero. */
const DOTS = romBytes(`
  (global $frame (mut i32) (i32.const 0))
  (func (export "tick")
    (drop (i32.div_u (i32.const 1) (i32.sub (global.get $frame) (i32.const 40))))
    (i32.store16 (i32.shl (global.get $frame) (i32.const 1)) (i32.const 0xffff))
    (if (i32.eq (global.get $frame) (i32.const 2))
      (then (loop (br_if 0 (i32.lt_u (call $cycles) (i32.const 9000000))))))
    (global.set $frame (i32.add (global.get $frame) (i32.const 1))))`);

function studio(files = {}) {
  const cwd = tempDir({ "dots.wasm": DOTS, ...files });
  const bytes = (name) => readFileSync(join(cwd, name));
  return {
    cwd,
    bytes,
    shot: (args, input) => handset(["shot", "dots.wasm", ...args.split(" ")], { cwd, input }),
    png: (name) => decodePng(bytes(name)),
    files: (folder = "") => readdirSync(join(cwd, folder)).filter((name) => name !== "dots.wasm"),
  };
}

const whiteDots = ({ data }) => data.filter((value, i) => i % 4 === 0 && value === 255).length;
const pixelAt = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];

describe("stills", () => {
  test("the picture is the last screen, and --scale repeats its pixels", () => {
    const { shot, png } = studio();
    expect(shot("-o a.png")).toMatchObject({ status: 0, stdout: "wrote a.png\n", stderr: "" });
    expect(png("a.png")).toMatchObject({ width: 176, height: 208 });
    expect(whiteDots(png("a.png"))).toBe(25);
    shot("--scale 3 -o B.PNG");
    expect(Buffer.compare(png("B.PNG").data, scalePicture(png("a.png"), 3).data)).toBe(0);
  });

  test("--every numbers the files by frame", () => {
    const { shot, png, files } = studio();
    expect(shot("--every 10 -o out/walk.png").status).toBe(0);
    expect(files("out")).toEqual(["walk-0000.png", "walk-0010.png", "walk-0020.png"]);
    expect(files("out").map((name) => whiteDots(png(`out/${name}`)))).toEqual([1, 11, 21]);
  });

  test("--skin keeps every pixel of the screen, and lights the keys that are down", () => {
    const { shot, png } = studio();
    shot("--scale 2 -o bare.png");
    shot("--scale 2 --skin -o idle.png");
    shot("--scale 2 --skin --keys +5 -o held.png");
    const [bare, idle, held] = ["bare.png", "idle.png", "held.png"].map(png);
    expect(idle).toMatchObject({ width: SKIN.width * 2, height: SKIN.height * 2 });
    const screen = new PNG({ width: bare.width, height: bare.height });
    PNG.bitblt(idle, screen, SKIN.lcd.x * 2, SKIN.lcd.y * 2, bare.width, bare.height, 0, 0);
    expect(screen.data.equals(bare.data)).toBe(true);
    expect(pixelAt(idle, 0, 0)[3]).toBe(0);
    const [five, eight] = [732, 780];
    expect(pixelAt(held, 172, five)).not.toEqual(pixelAt(idle, 172, five));
    expect(pixelAt(held, 172, eight)).toEqual(pixelAt(idle, 172, eight));
  });
});

describe("animations", () => {
  test("each frame lasts its slots", () => {
    const { shot, bytes } = studio();
    shot("--frames 5 -o a.gif");
    const images = decodeGif(bytes("a.gif"));
    expect(images.map(({ ms }) => ms)).toEqual([40, 40, 120, 40, 40]);
    expect(images.map(({ picture }) => whiteDots(picture))).toEqual([1, 2, 3, 4, 5]);
  });

  test("--every drops frames but no time", () => {
    const { shot, bytes } = studio();
    shot("--frames 5 --every 2 -o a.gif");
    expect(decodeGif(bytes("a.gif")).map(({ ms }) => ms)).toEqual([80, 160, 40]);
  });

  test("a run of no frames shows the screen after boot", () => {
    const { shot, bytes } = studio();
    shot("--frames 0 -o a.gif");
    expect(decodeGif(bytes("a.gif")).map(({ picture }) => whiteDots(picture))).toEqual([0]);
  });

  test("in the phone, the screen is exact, the corners clear, and the bytes the same each time", () => {
    const { shot, bytes } = studio();
    for (const name of ["a.gif", "b.gif"]) shot(`--skin --keys 5 --frames 6 -o ${name}`);
    expect(bytes("a.gif").equals(bytes("b.gif"))).toBe(true);
    const pictures = decodeGif(bytes("a.gif")).map(({ picture }) => picture);
    expect(pixelAt(pictures[0], 0, 0)[3]).toBe(0);
    expect(pixelAt(pictures[0], SKIN.lcd.x, SKIN.lcd.y)).toEqual([255, 255, 255, 255]);
    expect(pixelAt(pictures[0], SKIN.lcd.x + 1, SKIN.lcd.y)).toEqual([0, 0, 0, 255]);
    const lit = pictures.map((picture) => pixelAt(picture, 86, 366)[2] < 160);
    expect(lit).toEqual([true, true, true, false, false, false]);
  });
});

describe("--compare", () => {
  test("a match is status 0, and writes no picture of differences", () => {
    const { shot, bytes, files } = studio();
    shot("-o good.png");
    expect(shot("--compare good.png").status).toBe(0);
    expect(shot("--compare -", bytes("good.png")).status).toBe(0);
    expect(files()).toEqual(["good.png"]);
  });

  test("a difference is status 1, counted and marked", () => {
    const { shot, png } = studio();
    shot("-o good.png");
    const result = shot("--frames 28 --compare good.png -o now.png");
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("3 pixels differ") });
    expect(whiteDots(png("now.png"))).toBe(28);
    const marked = [24, 25, 27, 28].map((x) => pixelAt(png("now.diff.png"), x, 0).join() === "255,0,255,255");
    expect(marked).toEqual([false, true, true, false]);
  });

  test("a failed comparison never replaces its own reference", () => {
    const { shot, png } = studio();
    shot("-o good.png");
    expect(shot("--frames 3 --compare good.png -o ./good.png").status).toBe(1);
    expect(whiteDots(png("good.png"))).toBe(25);
  });

  test("a reference of another size names both sizes", () => {
    const { shot } = studio();
    shot("--scale 2 -o large.png");
    const { status, stdout } = shot("--compare large.png");
    expect(status).toBe(1);
    expect(stdout).toMatch(/176x208 .* 352x416/);
  });

  test.each([0, 2, 4])("a reference saved with colour type %i matches", (colorType) => {
    const { shot, png, cwd } = studio();
    shot("-o good.png");
    writeFileSync(join(cwd, "other.png"), PNG.sync.write(png("good.png"), { colorType }));
    expect(shot("--compare other.png").status).toBe(0);
  });
});

describe("a failed run", () => {
  test.each(["-o a.png", "-o a.gif", "--every 10 -o a.png"])(
    "with %s leaves files as they were",
    (output) => {
      const before = { "a-0000.png": "old", "a.gif": "old", "a.png": "old" };
      const { shot, bytes, files } = studio(before);
      const { status, stderr } = shot(`--frames 50 ${output}`);
      expect(status).toBe(3);
      expect(stderr).toMatch(/divide-by-zero.*--frames 40/s);
      expect(Object.fromEntries(files().map((name) => [name, String(bytes(name))]))).toEqual(before);
    },
  );

  test.each([
    ["--frames 1", "-o FILE.png"],
    ["-o a.jpg", "must end in .png or .gif"],
    ["--scale 17 -o a.png", "from 1 to 16"],
    ["--scale 1.5 -o a.png", "from 1 to 16"],
    ["--every 0 -o a.png", "--every"],
    ["--every 1 --frames 0 -o a.png", "at least one frame"],
    ["--compare gone.png -o a.png", "no such file"],
    ["--compare dots.wasm -o a.png", "not a PNG"],
    ["-o dots.wasm/a.png", "cannot write"],
  ])("%s is refused", (args, cause) => {
    const { shot, files } = studio();
    expect(shot(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(files()).toEqual([]);
  });
});
