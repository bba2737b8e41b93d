import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { onVariable } from "../../../host/debug/control/watchpoints.js";
import { ownCall } from "../../../host/debug/debug-info.js";
import { readDwarf } from "../../../host/debug/dwarf/index.js";
import { conditionTest } from "../../../host/debug/locals/line-values.js";
import { memoryMap } from "../../../host/debug/memory-map.js";
import { rankLines } from "../../../host/debug/profile/ranking.js";
import { frameStart } from "../../../host/debug/replay/moment.js";
import { finish, StopFinder, stepInto } from "../../../host/debug/replay/stop-finder.js";
import { Condition } from "../../../host/debug/variables/condition.js";
import { Scope } from "../../../host/debug/variables/scope.js";
import { Dwarf } from "../../../host/dwarf/dwarf.js";
import { sourcePath } from "../../../host/dwarf/paths.js";
import { Handset } from "../../../host/index.js";
import { findRom } from "../../../host/loader/find-rom.js";
import { sourceReader } from "../../../host/loader/source-texts.js";
import { Machine } from "../../../host/machine/machine.js";
import { linesProbe } from "../../../host/machine/probes/lines.js";
import { loadRom } from "../../../host/rom/rom.js";
import { isDebugSection, readSections, withoutSections } from "../../../host/wasm/sections.js";
import { customSection } from "../../../host/wasm/writer.js";
import { openFile } from "../../../host/window/session/open-file.js";
import { handset } from "../../support/cli.js";
import { describeWithClang, describeWithRust } from "../../support/compilers.js";
import { tempDir } from "../../support/temp.js";
import { record } from "../history.js";
import { buildC, buildRust, placeOf } from "./build.js";

const inC = (text) => placeOf("game.c", text);

/** A ROM that has run ten frames, with ways to look at it. */
async function session(path) {
  const found = await findRom(path);
  const debug = found.debug();
  const { machine, history } = record(found.rom, { frames: 10 });
  const finder = new StopFinder(debug, {});
  const search = (from, direction, query) => finish(finder.search(history, from, direction, query));
  const state = machine.snapshot();
  return {
    found,
    debug,
    state,
    search,
    read: (name) => debug.variables.resolve(name).read(state),
    stopAt: (place) => search(frameStart(2), "forwards", { breakpoints: [place] }),
    writerOf: (name) =>
      search(frameStart(10), "backwards", {
        writes: [onVariable(name, new Scope({ variables: debug.variables, state }))],
      }),
    faultOf(name, args) {
      const faulting = new Machine(found.rom, {});
      faulting.call(name, args);
      return { kind: faulting.fault.kind, calls: debug.callsOf(faulting.fault.stack) };
    },
  };
}

describeWithClang("a ROM in C", () => {
  describe.each(["-O2 -gdwarf-4", "-O2 -gdwarf-5", "-O0 -g"])("built with %s", (flags) => {
    let run = null;
    beforeAll(async () => {
      run = await session(buildC(flags));
    });

    it("shows structs, arrays, enums, bit fields, unions and pointers", () => {
      expect(run.read("hero")).toMatchObject({
        at: { x: 3, y: -4 },
        mood: "ANGRY",
        alive: 1,
        speed: -300,
        colour: 0x11223344,
        channels: [0x44, 0x33, 0x22, 0x11],
        visible: true,
        name: "Zoë",
      });
      expect(run.read("hero.score")).toBeLessThan(-(2 ** 32));
      expect(run.read("grid")).toEqual([
        [1, 2, 3],
        [4, 5, 6],
      ]);
      expect(run.read("sources")).toEqual(["next_id", null]);
      expect(run.read("first.next")).toMatch(/^0x1[\dA-F]{4}$/);
      const paths = [
        "first.next.value",
        "first->value",
        "first.next->next",
        "last.next.value",
        "hero.name[1]",
        "big.length",
      ];
      expect(paths.map(run.read)).toEqual([2, 1, null, null, "o".charCodeAt(0), 1000]);
      expect(["game/count", "ids/count", "calls"].map(run.read)).toEqual([10, 110, 10]);
      expect(run.debug.variables.children("first.next", run.state)).toMatchObject([
        { name: "first.next[0]", type: "node", text: "{ value: 2, next: null }" },
      ]);
    });

    it("shows variables that the optimiser has split or shrunk", () => {
      expect(["level", "tally.wins"].map(run.read)).toEqual([20, 160]);
      expect(run.writerOf("level").calls[0].place).toEqual(inC("level = 20"));
      expect(run.writerOf("tally").calls[0].function).toBe("tick");
    });

    it("shows locals and parameters, of inlined calls too", () => {
      const textAt = (place, name, call = 0) => run.stopAt(place).scopes[call].row(name).text;
      expect(textAt(inC("handset_vibrate"), "total")).toBe("7");
      expect(textAt(inC("handset_vibrate"), "copy", 1)).toBe("(4) [7, 8, 9, 2]");
      expect(textAt(placeOf("shapes.h", "size.x *"), "size")).toBe("{ x: 3, y: 2 }");
      expect(textAt(inC("trail[at] = 9"), "at")).toBe("2");
      expect(textAt(inC("handset_vibrate"), "i")).toMatch(
        flags.includes("-O0") ? /^0$/ : /^(0|optimised out)$/,
      );
    });

    it("tests a condition on locals, enums and pointers", () => {
      const place = inC("handset_vibrate");
      const condition = new Condition(
        "total > 20 && hero.mood == ANGRY && hero.mood < 0 && first.next->value == 2 && hero.name != null",
      );
      const breakpoints = [{ ...place, test: conditionTest(run.debug, place, condition) }];
      expect(run.search(frameStart(2), "forwards", { breakpoints }).scopes[0].row("total").text).toBe("24");
    });

    it("refuses a name that the types rule out", () => {
      expect(() => run.read("hero.sped")).toThrow(/has no field "sped".*speed/);
      expect(() => run.read("grid[1][3]")).toThrow('"grid[1]" has no item 3; it has room for 3');
      expect(() => run.read("calls[0]")).toThrow('"calls" has no items');
      expect(() => run.read("count")).toThrow('"game/count" or "ids/count"');
    });

    it("maps RAM up to the top of the stack", () => {
      const { ram } = memoryMap(run.debug);
      expect(ram.slice(0, 2)).toMatchObject([
        { name: "(stack)", bytes: expect.toSatisfy((bytes) => bytes >= 4096 && bytes < 4096 + 16) },
        { name: "big", bytes: 4000, place: inC("int big[") },
      ]);
      expect(73216 + ram.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(
        run.found.rom.module.memoryStack.top,
      );
      const { address } = run.debug.variables.resolve("hero.at.y").location(run.state);
      expect(run.debug.variables.nameAt(address + 1)).toBe("hero.at.y");
    });

    it("gives every cycle a line", () => {
      const machine = new Machine(run.found.rom, {}, { probes: [linesProbe] });
      machine.runFrame();
      const lines = rankLines(machine.probe(linesProbe).take(), run.debug);
      expect(lines[0]).toMatchObject({ place: inC("handset_vibrate"), function: "sum" });
      expect(lines.filter(({ place }) => !place)).toEqual([]);
    });

    it("names the lines of a fault, through inlined calls", () => {
      expect(run.faultOf("crash", [0]).calls).toMatchObject([
        { function: "share", place: placeOf("shapes.h", "whole / parts") },
        { function: "crash", place: inC("return share") },
      ]);
    });

    it("guards data that starts as zeros from the stack", () => {
      const { kind, calls } = run.faultOf("recurse", [2]);
      expect(kind).toBe("stack-overflow");
      expect(calls.map(({ place }) => place)).toEqual(
        ["static int deep", "deep(n - 1)", "deep(n - 1)", "deep(depth)"].map(inC),
      );
    });

    it("finds who overran an array", () => {
      expect(run.writerOf("state.lives").calls).toMatchObject([
        { function: "mark", place: inC("trail[at] = 9") },
        { function: "tick", place: inC("mark(state") },
      ]);
    });

    it("stops at a breakpoint, and steps through a loop", () => {
      const [add, call] = [inC("total += "), inC("handset_vibrate")];
      const places = [];
      for (
        let stop = run.stopAt(add);
        stop.calls[0].function === "sum";
        stop = run.search(stop.moment, "forwards", stepInto)
      ) {
        places.push(stop.calls[0].place.line);
      }
      expect(places.filter((line) => line === add.line || line === call.line)).toEqual(
        Array(4).fill([add.line, call.line]).flat(),
      );
    });
  });

  describe("with DWARF", () => {
    let [path, file] = [null, null];
    beforeAll(() => {
      path = buildC("-O2 -g");
      file = readFileSync(path);
    });
    const withInfo = (change) => {
      const { payload } = readSections(file).find(({ name }) => name === ".debug_info");
      const rest = withoutSections(file, ({ name }) => name === ".debug_info");
      const bytes = Buffer.concat([rest, customSection(".debug_info", change(Buffer.from(payload)))]);
      return join(tempDir({ "game.wasm": bytes }), "game.wasm");
    };

    it("has the size and the cycles that it has without", () => {
      const [whole, stripped] = [file, withoutSections(file, isDebugSection)].map(loadRom);
      expect(whole.sizes).toEqual({ ...stripped.sizes, total: stripped.bytes.length });
      expect(new Machine(whole, {}).runFrame().cycles).toBe(new Machine(stripped, {}).runFrame().cycles);
    });

    it.each([
      ["block", "slot < r->size", 7, "its wasm local has gone to another value"],
      ["id", "id++", 100, "it has been changed through a pointer"],
    ])("shows no wrong value for %s at %j, which is %i, when %s", (name, text, value) => {
      const at = `game.c:${inC(text).line}`;
      const { json } = handset(["trace", path, "--call=load", "--at", at, "--var", name, "--json"]);
      expect(json[0].values[name] ?? value).toBe(value);
    });

    it("lets a test set a variable", async () => {
      const game = await Handset.load(file);
      game.setVariable("hero", { speed: -7, mood: "CALM", visible: false });
      expect(game.variable("hero")).toMatchObject({ alive: 1, speed: -7, mood: "CALM", visible: false });
      expect(() => game.setVariable("hero.speed", 1024)).toThrow("cannot be 1024");
    });

    it.each([
      ["it is damaged", (info) => info.subarray(0, 100)],
      ["it is of version 2", (info) => info.fill(2, 4, 5)],
      ["it is of version 6", (info) => info.fill(6, 4, 5)],
      ["it is in the 64-bit format", (info) => info.fill(0xff, 0, 4)],
    ])("runs without it if %s", async (reason, change) => {
      const { rom, debug } = await findRom(withInfo(change));
      expect(debug().table).toMatchObject({ lines: [], warning: expect.stringContaining(reason) });
      expect(new Machine(rom, {}).runFrame().cycles).toBeGreaterThan(0);
    });

    it("does not read more than 32 MiB of it", () => {
      const huge = Dwarf.in([{ name: ".debug_info", payload: new Uint8Array(33 * 2 ** 20) }]);
      expect(readDwarf(huge, loadRom(file).module).warning).toContain("it is larger than 32 MiB");
    });

    it("warns once of DWARF that it cannot use", () => {
      const { status, stderr } = handset([
        "bench",
        withInfo((info) => info.subarray(0, 100)),
        "--frames=1",
        "--lines",
      ]);
      expect([status, stderr.match(/DWARF/g)]).toEqual([0, ["DWARF"]]);
    });

    it("has its lines and variables when it is dropped on the window, but no file is read", async () => {
      const { config } = await openFile("game.wasm", readFileSync(path), [{ options: {} }]);
      const { machine } = record(config.rom, { frames: 10 });
      expect(config.debug.variables.resolve("hero.name").read(machine.snapshot())).toBe("Zoë");
      expect(config.debug.table.lines).toEqual((await findRom(path)).debug().table.lines);
      expect(config.sources).toContainEqual({
        name: expect.stringMatching(/game\.c$/),
        isLibrary: false,
        problem: expect.stringContaining("handset run"),
      });
    });

    it("is exported without it, and with no path of this computer", () => {
      const [plain, withSource] = [[], ["--source"]].map((flags) => {
        const { stdout } = handset(["export", path, "-o", "-", ...flags]);
        return JSON.parse(/id="rom">(.*?)<\/script>/s.exec(stdout)[1]);
      });
      expect(plain.source).toBeUndefined();
      expect(Buffer.from(plain.rom, "base64").toString("latin1")).not.toMatch(/\.debug_|game\.c|lives/);
      expect(withSource.rom).toBe(plain.rom);
      expect(JSON.stringify(withSource.source)).toContain("lives");
      expect(JSON.stringify(withSource)).not.toContain(dirname(path));
    });

    it("finds its sources after its folder has moved, but shows none that has changed", async () => {
      const moved = join(tempDir(), "moved");
      renameSync(dirname(buildC("-O2 -g")), moved);
      writeFileSync(join(moved, "ids.c"), "");
      const found = await findRom(join(moved, "game.wasm"));
      expect(
        Object.fromEntries(found.debug().table.files.map((file) => [file.name, sourceReader(found)(file)])),
      ).toMatchObject({
        "game.c": { text: expect.stringContaining("struct hero") },
        "ids.c": { problem: "was modified after the ROM was built" },
      });
    });
  });
});

it.each([
  ["/home/ada/.cargo/registry/src/index/crc-3.2.1/src/table/mod.rs", "crc-3.2.1/src/table/mod.rs"],
  ["/home/ada/src/util.c", "util.c"],
  ["src/lib.rs", "game/src/lib.rs"],
])("the short name of %s is %s", (path, short) => {
  expect(sourcePath({ root: { text: () => "/home/ada/game" } }, path).short).toBe(short);
});

describeWithRust("a ROM in Rust", () => {
  const inRust = (text) => placeOf("game.rs", text);
  let run = null;
  beforeAll(async () => {
    run = await session(buildRust());
  });

  it("shows enums, slices, text, tuples and references", () => {
    expect(run.read("WORLD")).toEqual({
      shapes: ["Dot", { Line: 3 }, { Rect: { w: 1, h: 2 } }],
      name: "größe",
      colour: "Green",
      next: { Some: 7 },
      count: { Some: 123 },
      pair: { 0: 1, 1: -5 },
      letter: "é",
      data: [1, 2, 3],
    });
    const paths = ["WORLD.data[2]", "WORLD.data.length", "WORLD.shapes[2].Rect.h", "WORLD.shapes[0].Line"];
    expect(paths.map(run.read)).toEqual([3, 3, 2, null]);
  });

  it("counts the standard library's inlined code as the line that calls it", () => {
    const { calls } = run.stopAt(inRust("sum * factor"));
    expect(calls).toMatchObject([
      { function: "game::größe::{{closure}}" },
      { function: "game::größe", place: inRust(".fold(") },
      { function: "tick", place: inRust("world.count =") },
    ]);
    expect(ownCall(run.writerOf("WORLD.count").calls).place).toEqual(inRust("world.count ="));
  });

  it("shows a slice whose halves are in two locals", () => {
    const [scope] = run.stopAt(inRust(".fold(")).scopes;
    expect(["data", "factor"].map((name) => scope.row(name).text)).toEqual(["(3) [1, 2, 3]", "10"]);
  });

  it("traces a panic through the standard library, whose files have no path of any computer", () => {
    const { calls } = run.faultOf("crash", [3]);
    expect(calls.at(-2)).toMatchObject({ place: { file: "rust/core/src/panicking.rs" }, isOwn: false });
    expect(calls.at(-1)).toMatchObject({ place: inRust("data[index]"), isOwn: true });
  });
});
