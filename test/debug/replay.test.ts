import { describe, expect, it } from "vitest";
import { onByte } from "../../host/debug/control/watchpoints.js";
import { DebugInfo } from "../../host/debug/debug-info.js";
import { BOOT, frameStart } from "../../host/debug/replay/moment.js";
import { finish, StopFinder } from "../../host/debug/replay/stop-finder.js";
import { parseScript } from "../../host/machine/script.js";
import { loadRom } from "../../host/rom/rom.js";
import { romBytes } from "../support/wat.js";
import { record } from "./history.js";

describe("searching a history", () => {
  // Boot writes byte 80,000 if the store is empty, and then saves. A key writes its code to byte 80,001.
  const rom = loadRom(
    romBytes(`(data (i32.const 80002) "x")
      (func (export "boot")
        (i32.store8 (i32.const 80000) (i32.eqz (call $store_read (i32.const 90000) (i32.const 1))))
        (drop (call $store_write (i32.const 0) (i32.const 1))))
      (func (export "key") (param i32 i32) (i32.store8 (i32.const 80001) (local.get 0)))`),
  );
  const finderOf = () => new StopFinder(new DebugInfo(rom), {});
  const byte = (address) => [onByte(new DebugInfo(rom), address)];
  const whoWrote = (history, address) =>
    finderOf().search(history, frameStart(history.length), "backwards", { writes: byte(address) });

  it("reaches boot, with the store as it was then", () => {
    const stop = finish(whoWrote(record(rom, { frames: 10 }).history, 80_000));
    expect([stop.moment.frame, stop.memory[80_000], stop.calls[0].function]).toEqual([BOOT, 1, "boot"]);
    expect(stop.cause).toBe("write");
  });

  it("finds no write that was never made, or that is out of reach", () => {
    const { history } = record(rom, { frames: 10 });
    expect(finish(whoWrote(history, 80_002))).toBeNull();
    history.checkpoints.shift();
    expect(finish(whoWrote(history, 80_000))).toBeNull();
  });

  it("replays only the stretch that holds the write", () => {
    const framesRun = (indexed) =>
      [...whoWrote(record(rom, { keys: "5", frames: 300, indexed }).history, 80_001)].length;
    expect(framesRun(false)).toBe(300);
    expect(framesRun(true)).toBeLessThan(10);
  });

  it("follows live play, and notices when the past has changed", () => {
    const finder = finderOf();
    const query = { changes: byte(80_001) };
    const follow = (past) => finish(finder.search(past, frameStart(past.length - 1), "forwards", query));
    const seen = [];
    const afterFrame = (past) => seen.push(follow(past)?.memory[80_001] ?? 0);
    const { history } = record(rom, { keys: "wait:1 5 7", frames: 5, spacing: 25, afterFrame });
    expect(seen).toEqual([0, 53, 0, 55, 0]);
    // Had it gone on from where it was, it would have 55 there already, and see no change.
    const replayed = { ...history, events: parseScript("wait:5 7").events, length: 6 };
    expect(follow(replayed).moment.frame).toBe(5);
  });

  it("lets searches take turns", () => {
    const { history } = record(rom, { keys: "wait:7 5", frames: 20, indexed: false });
    const finder = finderOf();
    const searches = ["forwards", "backwards"].map((direction, nth) =>
      finder.search(history, frameStart(20 * nth), direction, { writes: byte(80_001) }),
    );
    const frames = [];
    while (!frames[0] || !frames[1]) {
      searches.forEach((search, nth) => {
        frames[nth] ??= search.next().value.moment?.frame;
      });
    }
    expect(frames).toEqual([7, 8]);
  });

  it("refuses a location outside the memory", () => {
    expect(() => onByte(new DebugInfo(rom), 131_072)).toThrow("has no byte 0x20000");
  });
});
