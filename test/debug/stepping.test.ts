import { beforeAll, describe, expect, it } from "vitest";
import { onPixel } from "../../host/debug/control/watchpoints.js";
import { BOOT, frameStart } from "../../host/debug/replay/moment.js";
import { finish, StopFinder, stepInto, stepOver } from "../../host/debug/replay/stop-finder.js";
import { findRom } from "../../host/loader/find-rom.js";
import { project } from "../toolchain/project.js";
import { record } from "./history.js";

const SOURCE = `import { fillRect, IntArray, reserve } from "handset-sim/sdk";
const cells = IntArray.reserve<i32>(4);
let count = 0;
function fill(n: i32): void {
  for (let i = 0; i < n; i++) {
    cells[i] = count;
  }
}
export function boot(): void {
  count = 1;
}
export function tick(): void {
  fill(count);
  fillRect(0, 0, 8, count, 0xffff);
  count = hero.next;
}
@unmanaged class Hero {
  age: i32;
  get next(): i32 { return (this.age += count - this.age) + 1; }
}
const hero = reserve<Hero>();
`;

describe("debugging a project", () => {
  let [finder, history] = [null, null];
  const search = (from, direction, query) => finish(finder.search(history, from, direction, query));
  const where = (stop) => stop.calls.map((call) => `${call.function}:${call.place.line}`).join(" < ");
  function walk(from, direction, queryFrom, count) {
    const stops = [];
    for (let stop = from; stop && stops.length < count; ) {
      stop = search(stop.moment, direction, queryFrom(stop));
      if (stop) stops.push(stop);
    }
    return stops;
  }
  const before = (frame) => ({ moment: frameStart(frame), calls: [] });
  const lines = (stops) => stops.map(({ calls }) => calls[0].place.line);

  beforeAll(async () => {
    const found = await findRom(project({ "main.ts": SOURCE }));
    // The fifth frame overruns `cells`.
    ({ history } = record(found.rom, { frames: 9, spacing: 2 }));
    finder = new StopFinder(found.debug(), {});
  });

  it("steps through each turn of a loop, and over the SDK and fields", () => {
    const stops = walk(before(1), "forwards", () => stepInto, 40).filter(({ moment }) => moment.frame === 1);
    // A `for` is reached once for its start, and once for each test.
    expect(lines(stops).join(" ")).toBe("12 13 4 5 5 6 5 6 5 14 15 19");
    expect(where(stops.find(({ calls }) => calls[0].place.line === 6))).toBe("fill:6 < tick:13");
  });

  it("steps over calls, inlined or not, in both directions", () => {
    expect(lines(walk(before(1), "forwards", stepOver, 4))).toEqual([12, 13, 14, 15]);
    expect(lines(walk(before(2), "backwards", stepOver, 4))).toEqual([15, 14, 13, 12]);
  });

  it("stops at a breakpoint once each time, up to the fault", () => {
    const stops = walk(before(BOOT), "forwards", () => ({ breakpoints: [{ file: "main.ts", line: 6 }] }), 99);
    expect(stops.map(({ moment }) => moment.frame).join("")).toBe("011222333344444");
    expect(search(stops.at(-1).moment, "forwards", stepInto)).toBeNull();
    expect(search(frameStart(history.length), "backwards", stepInto).moment).toEqual(stops.at(-1).moment);
  });

  it("finds the line that drew a pixel, with the screen half drawn", () => {
    const stop = search(frameStart(4), "backwards", { writes: [onPixel(0, 0)] });
    expect(stop.moment.frame).toBe(3);
    expect(stop.calls.find(({ isOwn }) => isOwn).place.line).toBe(14);
    expect([stop.memory[0], stop.memory[3 * 176 * 2]]).toEqual([0xff, 0]);
  });
});
