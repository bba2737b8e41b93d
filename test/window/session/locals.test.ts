import { describe, expect, it, vi } from "vitest";
import { RAM_START } from "../../../host/base/layout.js";
import { findRom } from "../../../host/loader/find-rom.js";
import { configOf } from "../../../host/window/node/rom-configs.js";
import { project } from "../../toolchain/project.js";
import { rig, useVirtualTime } from "./rig.js";

useVirtualTime();

const SOURCE = `import { cycles, reserve } from "handset-sim/sdk";
enum Mode { CALM, ANGRY = 5 }
@unmanaged class Bug {
  hp: i32;
  mode: Mode;
  hit(damage: i32, mode: Mode = Mode.ANGRY): void {
    const left = this.hp - damage;
    this.hp = left; // wound
    this.mode = mode;
  }
}
const bug = reserve<Bug>();
export let frames = 0, time = 0, sum = 0;
let unread = 0;
function fib(n: i32): i32 {
  if (n < 2) return n;
  return fib(n - 1) + fib(n - 2); // recurse
}
export function tick(): void {
  const began = cycles(), stale = unread * 2, damage = frames + 10;
  unread = damage;
  time = began; // timed
  for (let row = 0; row < 4; row++) {
    const area = row * row;
    sum += area; // add
  }
  bug.hit(damage); // strike
  sum += fib(4);
  frames++;
}
`;
const line = (text) => SOURCE.split("\n").findIndex((each) => each.includes(text)) + 1;
const configFor = async (source) =>
  configOf(await findRom(project({ "main.ts": source })), {
    options: { seed: 1 },
    script: { events: [], length: 0 },
  });
const config = await configFor(SOURCE);

function debugging() {
  const { page, session } = rig({ config });
  page.settle();
  page.send("inspect", { address: RAM_START });
  const file = page.debug.files.findIndex(({ name }) => name === "main.ts");
  page.send("show-source", { file });
  page.send("show-variables", { search: "" });
  const ask = (type, fields) => {
    page.send(type, fields);
    vi.advanceTimersByTime(2);
    page.settle();
  };
  const texts = (rows) => Object.fromEntries(rows.map(({ name, text }) => [name, text]));
  return {
    page,
    session,
    ask,
    breakAt: (text, condition) => page.send("break-at", { file, line: line(text), on: true, condition }),
    locals: () => texts(page.debug.variables.locals),
    globals: () => texts(page.debug.variables.ofFile),
  };
}

describe("the locals at a stop", () => {
  it("are those of whichever call is chosen, inlined or not, with fields and enums", () => {
    const { page, breakAt, locals, ask } = debugging();
    breakAt("// wound", "frames == 1");
    page.wait(3);
    expect(locals()).toEqual({ this: "{ hp: -10, mode: ANGRY }", damage: "11", mode: "ANGRY", left: "-21" });
    page.send("select-call", { call: 1 });
    expect([page.debug.variables.call, locals().damage, locals().left]).toEqual([1, "11", undefined]);
    ask("step-line", { direction: "forwards", into: false });
    expect([page.debug.variables.call, locals().this]).toEqual([0, "{ hp: -21, mode: ANGRY }"]);
    expect(page.debug.variables.locals.map(({ isChanged }) => isChanged)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  it("tell apart the calls that one line of a recursion makes", () => {
    const { page, breakAt, locals, ask } = debugging();
    breakAt("// recurse");
    page.wait(1);
    const stacks = [];
    while (page.status.stop.frame === 0) {
      const depths = page.status.stop.calls.slice(0, -1).map((_, call) => {
        page.send("select-call", { call });
        return locals().n;
      });
      stacks.push(depths.join(""));
      ask("continue", { direction: "forwards" });
      page.wait(1);
    }
    expect(stacks).toEqual(["4", "34", "234", "24"]);
  });

  it("hold what the ROM got from an import, and nothing that comes from a variable that is gone", () => {
    const { page, breakAt, locals, globals } = debugging();
    breakAt("// strike", "frames == 2");
    page.wait(4);
    expect(locals()).toEqual({ began: globals().time, stale: "optimised out", damage: "12" });
    expect(Number(locals().began)).toBeGreaterThan(0);
  });

  it("are there after a write too, and lead to the writer of a field", () => {
    const { page, breakAt, locals, ask } = debugging();
    breakAt("// wound", "this.hp < -15");
    page.wait(4);
    page.send("clear-breakpoints");
    ask("who-wrote", { name: "this.hp" });
    expect([page.status.stop.frame, page.status.stop.place.line, locals().left]).toEqual([
      1,
      line("// wound"),
      "-21",
    ]);
    page.send("break-on-change", { name: "this.hp", on: true });
    page.send("break-on-change", { name: "left", on: true });
    expect(page.debug.breakpoints.changes.map(({ name }) => name)).toEqual(["bug.hp"]);
    expect(page.notices).toEqual([expect.stringContaining("is a local")]);
  });
});

it("gives the value of the very variable that a name in the source means", () => {
  const { page, breakAt } = debugging();
  const pointAt = (name, text) => {
    page.send("point-at", { name, line: line(text) });
    return page.debug.pointed?.text;
  };
  breakAt("// wound", "damage == 11");
  page.wait(3);
  expect([
    pointAt("left", "const left"),
    pointAt("this.hp", "// wound"),
    pointAt("frames", "frames++"),
  ]).toEqual(["-21", "-10", "1"]);
  expect(pointAt("stale", "const began")).toBe("optimised out");
  expect([pointAt("n", "// recurse"), pointAt("row", "const area"), pointAt("fib", "// recurse")]).toEqual(
    Array(3).fill(undefined),
  );
});

describe("a condition", () => {
  it("on a line stops only where it holds, in both directions", () => {
    const { page, breakAt, locals, ask } = debugging();
    breakAt("// add", "area >= 4 && row != 3 || frames == 2 && row == 0");
    page.wait(1);
    const where = () => `${page.status.stop.frame}:${locals().row}`;
    const stops = [where()];
    for (const direction of ["forwards", "forwards", "forwards", "backwards", "backwards"]) {
      ask("continue", { direction });
      page.wait(2);
      stops.push(where());
    }
    expect(stops).toEqual(["0:2", "1:2", "2:0", "2:2", "2:0", "1:2"]);
  });

  it("on a variable is tested after each change", () => {
    const { page, globals } = debugging();
    page.send("break-on-change", {
      name: "bug.hp",
      on: true,
      condition: "bug.hp < -30 && bug.mode == Mode.ANGRY",
    });
    page.wait(9);
    expect([page.status.stop.frame, globals().bug]).toEqual([2, "{ hp: -33, mode: ANGRY }"]);
  });

  it("is refused if it cannot be tested, and leaves the breakpoint as it was", () => {
    const { page, breakAt } = debugging();
    for (const condition of [
      "row == 1",
      "row = 1",
      "rov == 1",
      "row < 1.5",
      "process.exit(1) == 1",
      "row == 1 &&",
    ])
      breakAt("// add", condition);
    page.send("break-on-change", { name: "sum", on: true, condition: "row == 1" });
    const reasons = [
      "not a comparison",
      'mean "row"',
      "not a whole number",
      "not a comparison",
      "not a comparison",
      "no variable",
    ];
    expect(page.notices).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
    expect(page.debug.breakpoints).toMatchObject({
      lines: [{ condition: "row == 1", problem: null }],
      changes: [],
    });
  });

  it("outlasts a rebuild, and says so if that has taken its name away", async () => {
    const { page, session, breakAt } = debugging();
    breakAt("// add", "row == 9");
    session.replace({
      ...(await configFor(`\n${SOURCE.replace("row * row", "7").replace(/row\b/g, "y")}`)),
      name: config.name,
    });
    page.wait(2);
    expect(page.debug.breakpoints.lines).toMatchObject([
      { condition: "row == 9", problem: expect.stringContaining('"row"') },
    ]);
    expect(page.status.stop.place.line).toBe(line("// add") + 1);
  });
});
