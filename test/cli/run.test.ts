import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { decodePng } from "../../host/files/png.js";
import { lcdPicture } from "../../host/machine/screen.js";
import { handset, spawnHandset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";
import { connect, eventually, probeDir, startHost } from "../window/host.js";
import { probeRom } from "../window/probe.js";

/** Windows can only kill a child, not press Ctrl-C at it. */
const withSignals = it.skipIf(process.platform === "win32");
const SAVE_ALWAYS = { eachTick: "(call $save (i32.const 0x11e00))" };

describe("handset run", () => {
  withSignals(
    "ends at Ctrl-C with the last save on disk, and a recording that replays headless",
    async () => {
      const dir = probeDir(SAVE_ALWAYS);
      const earlier = await startHost(undefined, { dir });
      await eventually(() => earlier.stores().length).toBe(1);
      expect(await earlier.stop()).toBe(0);
      const [[before]] = earlier.stores();

      const host = await startHost(["run", "probe.wasm", "--record", "run.keys"], { dir });
      const page = await connect(host.url);
      page.tap("5");
      await eventually(() => page.lcd[0]).toBe(1);
      page.send("pause", { paused: true });
      await eventually(() => page.status.paused).toBe(true);
      expect(await host.stop()).toBe(0);
      expect(host.stores()).toEqual([[(before + page.status.frame) % 256, 0]]);

      const replay = ["probe.wasm", "--script", "run.keys"];
      expect(handset(["bench", ...replay, "--json"], { cwd: dir }).json[0].cycles.total).toBe(
        page.status.totalCycles,
      );
      handset(["shot", ...replay, "-o", "end.png"], { cwd: dir });
      expect(
        Buffer.compare(decodePng(readFileSync(join(dir, "end.png"))).data, lcdPicture(page.lcd).data),
      ).toBe(0);
    },
  );

  it("keeps the recording of a run that a reset ends, and writes over no earlier one", async () => {
    const dir = tempDir({ "probe.wasm": probeRom(), "bug.1.keys": "5" });
    const host = await startHost(["run", "probe.wasm", "--record", "bug.keys"], { dir });
    const page = await connect(host.url);
    page.tap("4");
    await eventually(() => host.stderr).toMatch(/divide-by-zero fault in crash, at frame \d+/);
    page.send("reset");
    await eventually(() => host.stderr).toContain("kept as bug.2.keys");
    expect(handset(["bench", "probe.wasm", "--script", "bug.2.keys"], { cwd: dir }).status).toBe(3);
  });

  withSignals(
    "records all the history wherever the run is rewound to, and keeps an earlier file",
    async () => {
      const dir = tempDir({ "probe.wasm": probeRom(), "bug.keys": "yesterday's" });
      const host = await startHost(["run", "probe.wasm", "--record", "bug.keys"], { dir });
      const page = await connect(host.url);
      page.tap("4");
      await eventually(() => page.status.fault).not.toBe(null);
      page.send("seek", { frame: 0 });
      await eventually(() => page.status.frame).toBe(0);
      expect(await host.stop()).toBe(0);
      expect(handset(["bench", "probe.wasm", "--script", "bug.keys"], { cwd: dir }).status).toBe(3);
      expect(readFileSync(join(dir, "bug.1.keys"), "utf8")).toBe("yesterday's");
      expect(host.stderr).toContain("The earlier bug.keys is kept as bug.1.keys");
    },
  );

  it("keeps the recording of a fault that playing on cuts off, once it can be written", async () => {
    const host = await startHost(["run", "probe.wasm", "--record", "out/bug.keys"]);
    const page = await connect(host.url);
    page.tap("4");
    await eventually(() => page.status.fault).not.toBe(null);
    page.send("step", { by: -1 });
    const folder = join(host.dir, "out");
    rmSync(folder, { recursive: true });
    writeFileSync(folder, "in the way");
    page.send("pause", { paused: false });
    await eventually(() => page.status.recordProblem).toContain("cannot write");
    rmSync(folder);
    await eventually(() => page.status.recordProblem).toBe(null);
    expect(handset(["bench", "probe.wasm", "--script", "out/bug.1.keys"], { cwd: host.dir }).status).toBe(3);
  });

  it("blames a panic on the ROM's function, not on the import", async () => {
    const rom = romBytes('(func $tick (export "tick") (call $panic (i32.const 0) (i32.const 0)))');
    const host = await startHost(["run", "panic.wasm"], { dir: tempDir({ "panic.wasm": rom }) });
    await connect(host.url);
    await eventually(() => host.stderr).toContain("panic fault in tick, at frame 0");
  });

  it("leaves whole stores when two hosts that save all the time are killed", async () => {
    const dir = probeDir(SAVE_ALWAYS);
    const hosts = [await startHost(undefined, { dir })];
    // Hosts that started together would save the same bytes, and so not notice each other.
    await eventually(() => hosts[0].stores()[0]?.[0]).toBeGreaterThan(10);
    hosts.push(await startHost(undefined, { dir }));
    await eventually(() => hosts.some(({ stderr }) => stderr.includes("Another handset"))).toBe(true);
    await Promise.all(hosts.map((host) => host.stop("SIGKILL")));
    const stores = hosts[0].stores();
    expect(stores.length).toBeGreaterThan(1);
    for (const store of stores) expect(store).toEqual([expect.any(Number), 0]);
  });

  it("plays on with a warning if the data folder cannot be written", async () => {
    const host = await startHost(undefined, {
      dir: tempDir({ "probe.wasm": probeRom(), data: "in the way" }),
    });
    const page = await connect(host.url);
    page.tap("1");
    await eventually(() => page.status.unsaved?.problem).toContain("could not be saved");
    page.tap("5");
    await eventually(() => page.lcd[0]).toBe(2);
    expect(host.stderr).toContain("warning: The store");
  });

  withSignals("says that saves do not last on a full disk, and leaves the old store whole", async () => {
    const earlier = await startHost(["run", "probe.wasm", "--keys", "1"]);
    await eventually(earlier.stores).toEqual([[1, 0]]);
    await earlier.stop();
    const host = await startHost(["run", "probe.wasm", "--keys", "2"], { dir: earlier.dir, fullDisk: true });
    const page = await connect(host.url);
    await eventually(() => page.status.unsaved?.problem).toMatch(/could not be saved.*cannot write/);
    await host.stop();
    expect(host.stores()).toEqual([[1, 0]]);
  });

  it.skipIf(process.platform === "win32")("goes on where no browser can be opened", async () => {
    const env = { PATH: tempDir(), BROWSER: "", DISPLAY: "", WAYLAND_DISPLAY: "" };
    const host = await startHost(undefined, { env, flags: ["--port", "0"] });
    await eventually(() => host.stderr).toContain(`go to ${host.url}`);
    expect((await fetch(host.url)).status).toBe(200);
  });

  it.each([[["--open", "maze.txt", "--no-open"]], [["--no-open", "--open", "maze.txt"]]])(
    "takes %j together",
    async (flags) => {
      const dir = tempDir({ "maze.txt": "S..\n##G\n" });
      const host = await startHost(["run", "--record", "run.keys", "--port", "0"], { dir, flags });
      expect((await connect(host.url)).status.roms.map(({ name }) => name)).toEqual(["maze", "puzzle"]);
      expect(readFileSync(join(dir, "run.keys"), "utf8")).toContain("//! card ");
    },
  );

  withSignals("stays responsive under a slow ROM that floods a console which nobody reads", async () => {
    const flood = `(data (i32.const 0x11e00) "\\1b[2J<b>")
      (func (export "tick") (local $n i32)
        (loop $again (call $log (i32.const 0x11e00) (i32.const 1000))
          (br_if $again (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 50000)))))`;
    const host = await startHost(["run", "probe.wasm", "--clock", "2000"], {
      dir: tempDir({ "probe.wasm": romBytes(flood) }),
    });
    await eventually(() => host.stderr).toContain("\\x1b[2J<b>");
    host.child.stderr.pause();
    const page = await connect(host.url);
    const { frame } = page.status;
    await eventually(() => page.status.frame).toBeGreaterThan(frame + 10);
    expect((await fetch(host.url)).status).toBe(200);
    host.child.kill("SIGINT");
    await eventually(() => host.child.exitCode).toBe(0);
    host.child.stderr.resume();
    expect(host.stderr).not.toContain("\x1b");
  });

  it.each([
    [["missing.wasm"], "no such file"],
    [["missing.wasm", "--watch"], "no such file"],
    [[".", "--watch"], "handset.json"],
    [["probe.wasm", "--port", "70000"], "--port"],
    [["probe.wasm", "--keys", "slect"], 'did you mean "select"'],
    [["probe.wasm", "--record", "probe.wasm/run.keys"], "cannot write"],
  ])("refuses %j", (args, complaint) => {
    const cwd = probeDir();
    const env = { HANDSET_DATA_DIR: join(cwd, "data") };
    const result = spawnHandset(["run", "--no-open", "--port", "0", ...args], { cwd, env });
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(complaint) });
    expect(existsSync(env.HANDSET_DATA_DIR)).toBe(false);
  });
});

describe("handset run --watch", () => {
  it("says when the ROM is deleted or half written, and replays the keys on the next good one", async () => {
    const host = await startHost(["run", "probe.wasm", "--watch"]);
    const path = join(host.dir, "probe.wasm");
    const page = await connect(host.url);
    page.tap("1");
    await eventually(() => page.lcd[0]).toBe(1);

    rmSync(path);
    await eventually(() => page.status.build.problem).toContain("no such file");
    writeFileSync(path, probeRom({ mark: 1 }).subarray(0, 300));
    await eventually(() => page.status.build.problem).toMatch(/probe.wasm: (?!no such)/);
    page.tap("5");
    await eventually(() => page.lcd[0]).toBe(2);

    writeFileSync(path, probeRom({ mark: 1 }));
    await eventually(() => [page.status.build.problem, page.lcd[0], page.lcd[2]]).toEqual([null, 2, 1]);
    expect([host.keys().filter((key) => key === "+1"), host.stores()]).toEqual([["+1"], [[1, 0]]]);

    page.send("replay-after-build", { replay: false });
    await eventually(() => page.status.build.replay).toBe(false);
    writeFileSync(path, probeRom({ mark: 2 }));
    await eventually(() => [page.lcd[0], page.lcd[2]]).toEqual([0, 2]);
  });

  it("opens on a project that does not compile, follows its sources, and names the line of a fault", async () => {
    const main = `import { MARK } from "./parts/mark";
      export function tick(): void { store<u8>(0, MARK); }
      export function key(code: i32, kind: i32): void {
        store<u8>(2, 7 / (code - 52));
      }`;
    const dir = tempDir({
      "game/handset.json": JSON.stringify({ format: 1, id: "game", title: "Game", entry: "main.ts" }),
      "game/main.ts": main,
      "game/parts/other.ts": "",
    });
    const writeMark = (value) =>
      writeFileSync(join(dir, "game/parts/mark.ts"), `export const MARK: i32 = ${value};`);
    const page = await connect((await startHost(["run", "game", "--watch"], { dir })).url);
    await eventually(() => page.status.build.problem).toContain("parts/mark");

    writeMark("1");
    await eventually(() => [page.status.build.problem, page.status.rom.title, page.lcd[0]]).toEqual([
      null,
      "Game",
      1,
    ]);
    page.tap("5");
    await eventually(() => page.lcd[2]).toBe(7);

    writeMark("nonsense");
    await eventually(() => page.status.build.problem).toMatch(/mark\.ts:1/);
    expect(page.lcd[0]).toBe(1);
    writeMark("2");
    await eventually(() => [page.status.build.problem, page.lcd[0], page.lcd[2]]).toEqual([null, 2, 7]);

    page.tap("4");
    await eventually(() => page.status.fault?.stack[0].place).toEqual({ file: "main.ts", line: 4 });
  });
});
