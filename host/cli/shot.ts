import { extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import { InputError } from "../base/errors.js";
import { formatCount } from "../base/numbers.js";
import type { Picture } from "../base/picture.js";
import { printable, quote } from "../base/printable.js";
import { Camera } from "../capture/camera.js";
import {
  animation,
  type Capture,
  numberedPathsAmong,
  numberedStills,
  siblingPath,
  still,
} from "../capture/captures.js";
import { comparePictures } from "../capture/compare.js";
import { MAX_SCALE } from "../capture/pixels.js";
import { isSameFile } from "../files/identity.js";
import { encodePng, readPng } from "../files/png.js";
import { displayName } from "../files/read.js";
import { writeWhole } from "../files/write.js";
import { findRom } from "../loader/find-rom.js";
import { prepareCall } from "../machine/call.js";
import type { Fault } from "../machine/fault.js";
import { Machine } from "../machine/machine.js";
import { MAX_FRAMES, playScript } from "../machine/script.js";
import { alsoWrites, outputOption } from "./file-guard.js";
import { addHeadlessOptions, examples, integer, ROM_HELP, type RunFlags } from "./options.js";
import { note, print, progress, raiseStatus, reportFault, STATUS, serialConsole } from "./output.js";
import { saveStore, setUpRun } from "./setup.js";

interface ShotFlags extends RunFlags {
  output?: string;
  scale: number;
  skin?: boolean;
  every?: number;
  compare?: string;
}

export function register(program: Command): void {
  const command = program
    .command("shot")
    .description("run a ROM with no window, and save its screen as a PNG or the whole run as a GIF")
    .argument("<rom>", ROM_HELP)
    .addOption(
      outputOption("-o, --output <file>", "FILE.png for the last screen, FILE.gif for an animation", {
        mayMatch: "--compare",
      }),
    )
    .option("--scale <k>", `enlarge 1 to ${MAX_SCALE} times, without blur`, integer(1, MAX_SCALE), 1)
    .option("--skin", "draw the phone around the screen")
    .option("--every <n>", "take frames 0, n, 2n...; PNG files are numbered by frame", integer(1, MAX_FRAMES))
    .option("--compare <file>", "compare the last screen with a PNG; status 1 if they differ")
    .action(shoot);
  examples(
    addHeadlessOptions(alsoWrites(command, derivedPaths)),
    'shot maze --keys "select wait:10" --scale 3 -o maze.png',
    "shot puzzle --script play.keys --skin -o puzzle.gif",
    "shot my-game --compare title.png",
  );
}

/** The files that `shot` names itself: the picture of differences, and numbered pictures that could overwrite a file. */
function derivedPaths({ output, compare, every, saveStore }: ShotFlags): string[] {
  const isNumbered = output !== undefined && /\.png$/i.test(output);
  const numbered = every && isNumbered ? numberedPathsAmong(output, every, saveStore) : [];
  const difference = compare === undefined ? null : differencePath(compare, output);
  return difference === null ? numbered : [...numbered, difference];
}

/** The picture of differences goes beside the output, or else the reference. Null if it would replace the reference. */
function differencePath(reference: string, output?: string): string | null {
  const path = siblingPath(output ?? (reference === "-" ? "shot" : reference), ".diff.png");
  return isReference(path, reference) ? null : path;
}

function isReference(path: string, reference: string): boolean {
  return isSameFile(path, reference === "-" ? 0 : reference);
}

async function shoot(romName: string, flags: ShotFlags): Promise<void> {
  const format = formatOf(flags);
  const found = await findRom(romName);
  const { options, script, frames, call } = await setUpRun(found, flags);
  if (call) prepareCall(found.rom.module, call.name, call.args);
  if (flags.every && frames === 0) throw new InputError("--every needs at least one frame to take");
  const reference =
    flags.compare === undefined ? null : { path: flags.compare, picture: readPng(flags.compare) };
  const phone = flags.skin
    ? await (await import("../capture/phone.js")).loadPhone(flags.scale, format)
    : null;

  const machine = new Machine(found.rom, options, { onEvent: serialConsole() });
  const camera = new Camera(machine, flags.scale, phone);
  let capture: Capture | null = null;
  if (flags.output !== undefined) {
    if (format === "gif") capture = animation(camera, machine, flags.output, flags.every ?? 1);
    else if (flags.every) capture = numberedStills(camera, flags.output, flags.every, frames);
    else capture = still(camera, flags.output);
  }

  playScript(machine, script, frames, (result) => {
    camera.watchKeys();
    capture?.afterFrame?.(result);
    progress(() => `frame ${formatCount(result.frame)} of ${formatCount(frames)}`);
  });
  if (call && machine.call(call.name, call.args)) capture?.afterCall?.();
  if (machine.fault) {
    reportFault(machine.fault, found);
    return note(adviceAfter(machine.fault));
  }

  if (reference) compare(camera.picture(), reference, flags.output);
  // A reference that a failed comparison overwrote would pass the next time.
  if (reference && flags.output && isReference(flags.output, reference.path)) {
    note(`${displayName(reference.path)} is left as it was; to replace it, leave out --compare`);
  } else if (capture) await write(capture);
  saveStore(machine, flags);
}

function formatOf({ output, compare, every, skin }: ShotFlags): "png" | "gif" {
  if (output === undefined) {
    if (compare !== undefined && !every) return "png";
    throw new InputError("name the file to write, with -o FILE.png or -o FILE.gif");
  }
  const format = extname(output).slice(1).toLowerCase();
  if (format !== "png" && format !== "gif") {
    throw new InputError(`cannot tell what to write to ${quote(output)}: the name must end in .png or .gif`);
  }
  if (format === "gif" && skin && compare !== undefined) {
    throw new InputError("--compare with --skin needs a .png output, since a GIF's phone has fewer colours");
  }
  return format;
}

/** Ctrl-C takes effect between two files, so that it leaves no temporary one. */
async function write(capture: Capture): Promise<void> {
  const interrupt = () => process.exit(STATUS.interrupted);
  process.once("SIGINT", interrupt);
  let [first, last, count] = ["", "", 0];
  for (const [path, content] of capture.files()) {
    writeWhole(path, content);
    last = printable(path);
    if (count++ === 0) first = last;
    progress(() => `writing ${last}`);
    // Signals arrive only between turns of the event loop.
    await setImmediate();
  }
  process.off("SIGINT", interrupt);
  print(count === 1 ? `wrote ${first}` : `wrote ${formatCount(count)} pictures, ${first} to ${last}`);
}

function adviceAfter({ frame }: Fault): string {
  return `nothing was written${frame === null ? "" : `; --frames ${frame} stops just before the fault`}`;
}

interface Reference {
  path: string;
  picture: Picture;
}

/** Prints the verdict, and writes a picture of any difference. */
function compare(actual: Picture, { path, picture: expected }: Reference, output?: string): void {
  const { differing, picture } = comparePictures(actual, expected);
  if (differing === 0) {
    print(`the screen matches ${displayName(path)}`);
    return;
  }
  raiseStatus(STATUS.no);
  print(
    `${formatCount(differing)} ${differing === 1 ? "pixel differs" : "pixels differ"} from ${displayName(path)}`,
  );
  const [ours, theirs] = [actual, expected].map(({ width, height }) => `${width}x${height}`);
  if (ours !== theirs)
    print(`the capture is ${ours} and the reference is ${theirs}; check --scale and --skin`);
  const diffPath = differencePath(path, output);
  if (diffPath !== null) {
    writeWhole(diffPath, encodePng(picture));
    print(`wrote ${printable(diffPath)}, with the differences in magenta`);
  }
}
