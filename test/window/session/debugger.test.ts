import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { RAM_START } from "../../../host/base/layout.js";
import { movedLine } from "../../../host/debug/control/moved-line.js";
import { memoryMap } from "../../../host/debug/memory-map.js";
import { findRom } from "../../../host/loader/find-rom.js";
import { parseScript } from "../../../host/machine/script.js";
import { configOf } from "../../../host/window/node/rom-configs.js";
import { seeded } from "../../support/random.js";
import { CORRUPT, lineOf, PAINTER, projectOf } from "../projects.js";
import { pageOn, recordingText, replayed, rig, seen, useVirtualTime } from "./rig.js";

useVirtualTime();

const configFor = async (name, keys = "") =>
  configOf(await findRom(name), { options: { seed: 1 }, script: parseScript(keys) });
const painterDir = projectOf(PAINTER);
const [painter, corrupt] = [await configFor(painterDir), await configFor(projectOf(CORRUPT))];
const line = (text) => lineOf(PAINTER, text);

const rowsOf = ({ debug: { variables } }) => [...variables.locals, ...variables.ofFile, ...variables.found];

/** A session with its debugger open on `file`. */
function debugging(config, file = "main.ts") {
  const all = rig({ config });
  const { page } = all;
  page.settle();
  page.send("inspect", { address: RAM_START });
  const index = page.debug.files.findIndex(({ name }) => name.endsWith(file));
  page.send("show-source", { file: index });
  page.send("show-variables", { search: "" });
  /** Sends a request, and lets its search end. */
  const ask = (type, fields) => {
    page.send(type, fields);
    vi.advanceTimersByTime(2);
    page.settle();
  };
  return {
    ...all,
    ask,
    breakAt: (line, on = true) => page.send("break-at", { file: index, line, on }),
    step: (direction, into = false) => ask("step-line", { direction, into }),
    row: (name) => rowsOf(page).find((row) => row.name === name),
    /** The stop's frame and line. */
    where: () => page.status.stop && [page.status.stop.frame, page.status.stop.place.line],
    pixel: (x, y) => Buffer.from(page.lcd).readUInt16LE(2 * (176 * y + x)),
  };
}

describe("a breakpoint", () => {
  it("stops live play with the frame half drawn, and the variables as they were", () => {
    const { page, breakAt, where, pixel, row, ask } = debugging(painter);
    page.wait(3);
    const { frame } = page.status;
    breakAt(line("counts[100]"));
    page.wait(5);
    expect([page.status.paused, where()]).toEqual([true, [frame, line("counts[100]")]]);
    expect([pixel(9, 0), pixel(9, 1)]).toEqual([frame + 2, frame + 1]);
    expect(row("pen").text).toBe(`{ colour: ${frame + 2}, strokes: ${2 * frame + 1} }`);

    ask("continue", { direction: "forwards" });
    expect(where()).toEqual([frame + 1, line("counts[100]")]);
    ask("continue", { direction: "backwards" });
    ask("continue", { direction: "backwards" });
    expect([where()[0], row("frames").text]).toEqual([frame - 1, `${frame - 1}`]);

    page.send("step", { by: 1 });
    expect([where(), page.status.frame, pixel(9, 1)]).toEqual([null, frame, frame + 1]);
  });

  it("is not passed over by Play when it comes twice in a frame, at any speed", () => {
    const { page, breakAt, row, ask } = debugging(painter);
    page.send("speed", { speed: 8 });
    breakAt(line("pen.strokes++"));
    page.wait(1);
    const strokes = [];
    for (let i = 0; i < 5; i++) {
      strokes.push(Number(/strokes: (\d+)/.exec(row("pen").text)[1]));
      ask("pause", { paused: false });
    }
    expect(strokes).toEqual([0, 1, 2, 3, 4]);
  });

  it("stops in boot, once", () => {
    const { page, breakAt, where, ask } = debugging(painter);
    breakAt(line("pen.colour = 1"));
    page.send("reset");
    page.wait(2);
    expect(where()).toEqual([null, line("pen.colour = 1")]);
    ask("pause", { paused: false });
    page.wait(3);
    expect([where(), page.status.paused]).toEqual([null, false]);
  });

  it("on a variable stops after the overrun that changes it", () => {
    const { page, where } = debugging(corrupt);
    page.wait(1);
    page.send("break-on-change", { name: "hero.lives", on: true });
    page.wait(30);
    expect([where(), page.status.stop.reason]).toEqual([[4, 8], "After a change of hero.lives"]);
  });

  it("before a fault holds the fault back until it is reached", () => {
    const { page, breakAt, where, ask } = debugging(painter);
    breakAt(line("600 /"));
    page.tap("4");
    expect([where()[1], page.status.fault]).toEqual([line("600 /"), null]);
    ask("continue", { direction: "forwards" });
    expect([where(), page.status.fault.kind]).toEqual([null, "divide-by-zero"]);
  });

  it("is refused where it could never stop", () => {
    const { page, breakAt } = debugging(painter);
    breakAt(line("const WIDTH"));
    page.send("break-at", { file: 9999, line: 1, on: true });
    for (const name of ["WIDTH", "unused", "pen.color"]) page.send("break-on-change", { name, on: true });
    const reasons = ["has no code", "no such source file", "is a constant", "is gone", "colour"];
    expect(page.notices).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
    expect(page.debug.breakpoints).toEqual({ lines: [], changes: [] });
  });
});

it("steps over and into calls, into a new frame, and back the same way", () => {
  const { page, breakAt, step, where } = debugging(painter);
  breakAt(line("counts[100]"));
  page.wait(1);
  page.send("clear-breakpoints");
  const path = [where()];
  while (where()[0] === 0) {
    step("forwards");
    path.push(where());
  }
  const lines = path.map(([, line]) => line);
  expect(lines).toEqual(expect.arrayContaining([line("paint(1)"), line("frames++")]));
  expect(lines).not.toContain(line("pen.strokes++"));
  for (const stop of path.toReversed().slice(1)) {
    step("backwards");
    expect(where()).toEqual(stop);
  }
  step("backwards", true);
  expect(where()).toEqual([0, line("pen.strokes++")]);
  expect(page.status.stop.calls.map((call) => call.function)).toEqual(["paint", "tick"]);
});

it("finds who wrote a variable, a byte or a pixel, and says when nothing did", () => {
  const { page, ask, where, pixel } = debugging(painter);
  page.wait(60);
  page.send("seek", { frame: 55 });
  ask("who-wrote-pixel", { x: 9, y: 0 });
  expect([where(), pixel(9, 0), pixel(10, 0)]).toEqual([[54, line("store<u16>")], 56, 55]);
  ask("who-wrote", { name: "counts" });
  expect(where()).toEqual([53, line("counts[100]")]);
  page.send("inspect", {
    address: memoryMap(painter.debug).ram.find(({ name }) => name === "pen").address - 8,
  });
  const { address, names } = page.updates.at(-1).meters.memory;
  ask("who-wrote-byte", { address: address + names.indexOf("pen.colour") });
  expect(where()).toEqual([53, line("pen.colour++")]);
  ask("who-wrote-pixel", { x: 9, y: 2 });
  expect([where()[0], page.notices]).toEqual([
    53,
    ["Nothing wrote to pixel (9, 2) between power-on and here"],
  ]);
});

it("lists variables as a tree that is searched and pinned, and marks what has changed", () => {
  const { page, row } = debugging(painter);
  const names = (part) => page.debug.variables[part].map(({ name }) => name);
  expect(names("ofFile").sort()).toEqual(["counts", "frames", "pen", "unused"]);
  page.wait(9);
  page.send("expand", { name: "counts", members: 2 });
  page.send("seek", { frame: 5 });
  expect(row("frames")).toMatchObject({ text: "5", isChanged: true, place: { line: 6 } });
  expect([row("counts").isChanged, row("counts[1]").isChanged, row("counts[2]")]).toEqual([
    true,
    false,
    undefined,
  ]);
  page.send("pin", { name: "counts[100]", on: true });
  page.send("show-variables", { search: "COL" });
  expect([names("pinned"), names("found")]).toEqual([["counts[100]"], ["pen.colour"]]);
  page.send("show-variables", { search: "counts[7]" });
  expect(names("found")).toEqual(["counts[7]"]);
});

it("gives each line's cycles, which add up to the frames', and the share of waits", () => {
  const { page, ask } = debugging(painter);
  page.wait(60);
  ask("seek", { frame: 40 });
  const { cycles, waitShare, hottest } = page.updates.at(-1).meters;
  const { lines, total } = page.debug.margin;
  expect(total).toBeCloseTo(cycles.slice(-25).reduce((a, b) => a + b) / 25);
  expect(lines.reduce((sum, { cycles }) => sum + cycles, 0)).toBeCloseTo(total);
  const byCycles = lines.toSorted((a, b) => b.cycles - a.cycles).map(({ line }) => line);
  expect(byCycles[0]).toBe(line("store<u16>"));
  expect(page.debug.ranking.lines.map(({ place }) => place.line)).toEqual(byCycles);
  expect(waitShare).toBeCloseTo(lines.reduce((sum, { waits }) => sum + waits, 0) / total, 1);
  expect(waitShare).toBeGreaterThan(0);
  expect(hottest[0].place.file).toBe("main.ts");
});

it("sends a page that shows no workbench no source and no variable", () => {
  const player = pageOn(debugging(painter).session);
  player.wait(3);
  expect(JSON.stringify(player.updates.map(({ bytes, ...rest }) => rest))).not.toMatch(/main\.ts|strokes/);
});

it("instruments the ROM for a breakpoint once, however often it is reset", () => {
  const { page, breakAt, where, ask } = debugging(painter);
  breakAt(line("counts[100]"));
  page.wait(2);
  const compiles = vi.spyOn(WebAssembly, "Module");
  onTestFinished(() => compiles.mockRestore());
  for (let i = 0; i < 3; i++) {
    page.send("reset");
    ask("pause", { paused: false });
    page.wait(2);
    expect(where()).toEqual([0, line("counts[100]")]);
  }
  expect(compiles).not.toHaveBeenCalled();
});

it("keeps breakpoints and pins through a rebuild", async () => {
  const { page, session, breakAt, where, ask } = debugging(painter);
  breakAt(line("counts[100]"));
  page.send("break-on-change", { name: "frames", on: true });
  page.send("pin", { name: "frames", on: true });
  page.send("pin", { name: "pen.colour", on: true });
  page.wait(2);
  writeFileSync(
    join(painterDir, "main.ts"),
    `\n\n${PAINTER.replace("600", "7").replace("let frames = 0", "const frames = 0").replace("frames++;", "")}`,
  );
  session.replace(await configFor(painterDir));
  page.settle();
  expect(page.debug.listing.text).toBe(readFileSync(join(painterDir, "main.ts"), "utf8"));
  expect([where(), page.debug.breakpoints.changes]).toMatchObject([
    null,
    [{ name: "frames", active: false }],
  ]);
  expect(page.debug.variables.pinned.map(({ name }) => name)).toEqual(["frames", "pen.colour"]);
  ask("continue", { direction: "forwards" });
  expect(where()[1]).toBe(line("counts[100]") + 2);
});

it.each([
  ["a b c", "x a b c", 2, 3],
  ["a b c", "a b c x", 2, 2],
  ["a b c", "x a b c y", 2, 3],
  ["a b c", "a B c", 2, 2],
  ["a b c", "a c", 2, null],
  ["a b b c", "x y a b b z", 3, 5],
])("after %s is edited to %s, line %i is line %s", (before, after, line, moved) => {
  expect(movedLine(before.split(" "), after.split(" "), line)).toBe(moved);
});

it.each([1, 2, 3])("stopping and going on changes no pixel or count (seed %i)", async (seed) => {
  const below = seeded(seed);
  const keys = "down select down down select wait:20 +right wait:9 +down wait:30";
  const [FRAMES, config] = [70, await configFor("maze", keys)];
  const plain = rig({ config });
  plain.page.wait(FRAMES + 1);
  plain.page.send("seek", { frame: FRAMES });

  const { page, session, ask, step, breakAt } = debugging(config, "maze/main.ts");
  const pick = (list) => list[below(list.length)];
  const direction = () => pick(["forwards", "forwards", "backwards"]);
  const stored = rowsOf(page).filter(({ isStored }) => isStored);
  const moves = [
    () => breakAt(pick(page.debug.listing.linesWithCode)),
    () => page.send("break-on-change", { name: pick(stored).name, on: true }),
    () => page.send("clear-breakpoints"),
    () => step(direction(), below(2) === 0),
    () => ask("continue", { direction: direction() }),
    () => ask("pause", { paused: false }),
    () => ask("who-wrote-pixel", { x: below(176), y: below(208) }),
    () => ask("who-wrote", { name: pick(stored).name }),
    () => page.wait(below(12)),
  ];
  const stops = new Set();
  for (let i = 0; i < 80; i++) {
    pick(moves)();
    if (page.status.stop) stops.add(page.status.stop.id);
  }
  expect(stops.size).toBeGreaterThan(10);
  page.send("clear-breakpoints");
  ask("continue", { direction: "forwards" });
  page.wait(FRAMES + 1);
  expect(seen(page)).toEqual(replayed(config.rom, recordingText(session)));
  page.send("seek", { frame: FRAMES });
  expect(seen(page)).toEqual(seen(plain.page));
});
