// The three kinds of capture. Each watches a run, and gives its files only once the run has succeeded.
import { readdirSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { SLOT_MS } from "../base/layout.js";
import { finalPath } from "../files/identity.js";
import { encodePng } from "../files/png.js";
import { ignoringFileErrors } from "../files/problems.js";
import type { FrameResult, Machine } from "../machine/machine.js";
import { lcdPicture } from "../machine/screen.js";
import type { Camera } from "./camera.js";
import { GifWriter } from "./gif.js";
import { Spool } from "./spool.js";

export interface Capture {
  afterFrame?(result: FrameResult): void;
  afterCall?(): void;
  files(): Iterable<[path: string, content: Uint8Array]>;
}

/** The last screen. */
export function still(camera: Camera, path: string): Capture {
  return { files: () => [[path, encodePng(camera.picture())]] };
}

/** Frames 0, `every`, twice that and so on, each in a file named after its number: `walk-0010.png`. */
export function numberedStills(camera: Camera, path: string, every: number, frames: number): Capture {
  const spool = new Spool();
  const digits = Math.max(4, String(frames - 1).length);
  let png: Uint8Array = new Uint8Array();
  return {
    afterFrame({ frame }) {
      if (frame % every !== 0) return;
      if (camera.changed()) png = encodePng(camera.picture());
      spool.add(png);
    },
    *files() {
      let frame = 0;
      for (const content of spool.drain()) {
        yield [siblingPath(path, `-${String(frame).padStart(digits, "0")}${extname(path)}`), content];
        frame += every;
      }
    },
  };
}

/** The files that `numberedStills` could overwrite: those that exist, and `planned`, another output of the run. */
export function numberedPathsAmong(path: string, every: number, planned = ""): string[] {
  const stem = basename(siblingPath(path, "-"));
  const names = new Set([basename(planned)]);
  ignoringFileErrors(() => {
    for (const name of readdirSync(finalPath(dirname(path)))) names.add(name);
  });
  return [...names].flatMap((name) => {
    const digits = basename(name, extname(path)).slice(stem.length);
    const isOurs = name === stem + digits + extname(path) && /^\d{4,}$/.test(digits);
    return isOurs && Number(digits) % every === 0 ? [siblingPath(path, `-${digits}${extname(path)}`)] : [];
  });
}

/** An animation as long as the run in virtual time, however many frames `every` leaves out. */
export function animation(camera: Camera, machine: Machine, path: string, every: number): Capture {
  // A bare screen is scaled last, as palette indices, which is far quicker.
  const gif = new GifWriter(camera.phone ? 1 : camera.scale);
  const picture = () => (camera.phone ? camera.picture() : lcdPicture(machine.lcd));
  return {
    afterFrame({ frame, slots }) {
      if (frame % every === 0 && camera.changed()) gif.add(picture(), slots * SLOT_MS);
      else gif.hold(slots * SLOT_MS);
    },
    // A call takes no virtual time, so what it drew is shown for one slot.
    afterCall() {
      if (machine.frame > 0 && camera.changed()) gif.add(picture(), SLOT_MS);
    },
    files() {
      if (machine.frame === 0) gif.add(picture(), SLOT_MS);
      return [[path, gif.finish()]];
    },
  };
}

/** `path` with `ending` in place of its extension. */
export function siblingPath(path: string, ending: string): string {
  return path.slice(0, path.length - extname(path).length) + ending;
}
