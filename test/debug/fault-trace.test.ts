import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ownCall } from "../../host/debug/debug-info.js";
import { describeFault } from "../../host/debug/fault-trace.js";
import { findRom } from "../../host/loader/find-rom.js";
import { Machine } from "../../host/machine/machine.js";
import { Terminal } from "../../host/window/node/terminal.js";
import { faultReport } from "../../host/window/session/readouts.js";
import { project } from "../toolchain/project.js";

const found = await findRom(
  project({
    "main.ts": `import { Random, reserve } from "handset-sim/sdk";
      export function down(n: i32): i32 { return down(n + 1) * 3 + n; }
      export function ping(n: i32): i32 { return pong(n + 1) * 3 + n; }
      export function pong(n: i32): i32 { return ping(n + 1) * 5 + n; }
      export function wander(n: i32): i32 {
        if (popcnt(n) & 1) return wander(n + 1) * 3;
        return wander(n + 1) * 5;
      }
      export function run(which: i32): i32 { return which == 0 ? down(0) : which == 1 ? ping(0) : wander(0); }
      export function roll(sides: i32): i32 { return reserve<Random>().nextInt(sides); }
      export function tick(): void {}`,
  }),
);
const debug = found.debug();

function faultOf(name, argument) {
  const machine = new Machine(found.rom);
  machine.call(name, [argument]);
  return machine.fault;
}
const stackOf = (which) => describeFault(faultOf("run", which), debug).split("\n").slice(1);

describe("runaway recursion", () => {
  it("is folded, and shows the caller that began it", () => {
    expect(stackOf(0).slice(-3)).toEqual([
      "  in down (main.ts:2)",
      expect.stringMatching(/^ {2}\.\.\. that call repeats \d{3} more times$/),
      "  in run (main.ts:9)",
    ]);
  });

  it("is folded when it is mutual", () => {
    const lines = stackOf(1);
    expect(lines).toContainEqual(expect.stringMatching(/those 2 calls repeat \d{2,} more times$/));
    expect([lines.length < 7, lines.at(-1)]).toEqual([true, "  in run (main.ts:9)"]);
  });

  it("loses its middle when it has no pattern", () => {
    const lines = stackOf(2);
    expect(lines).toContainEqual(expect.stringMatching(/\d+ more calls$/));
    expect(lines.at(-1)).toBe("  in run (main.ts:9)");
  });
});

it("names the author's line, in the window's terminal, for a fault inside the SDK", () => {
  const terminal = Object.create(Terminal.prototype);
  const say = vi.spyOn(terminal, "say").mockImplementation(() => {});
  onTestFinished(() => say.mockRestore());
  terminal.fault(faultReport(faultOf("roll", 0), { debug }));
  expect(say.mock.calls[0][0]).toMatch(/in Random.nextInt \(.*random.ts:\d+\), under roll \(main.ts:10\)/);
});

it("blames a panic in Rust on the line that panicked, and not on the author's handler", () => {
  const call = (name, line, isOwn) => ({ function: name, place: { file: "game.rs", line }, isOwn });
  const calls = [call("__rustc::rust_begin_unwind", 57, true), call("core::panicking::panic_fmt", 80, false)];
  expect(ownCall([...calls, call("tick", 34, true)]).function).toBe("tick");
});
