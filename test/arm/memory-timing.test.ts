import { describe, expect, it } from "vitest";
import { CoreClock } from "../../host/arm/core/clock.js";
import { MemoryTiming } from "../../host/arm/core/memory-timing.js";

/** Lines this far apart are in the same set. */
const SET_STRIDE = 256;

/** Each access takes a cycle, and returns how long it waited. */
function memory(replacement = "round-robin") {
  const clock = new CoreClock();
  const timing = new MemoryTiming(new Uint8Array(1024), new Uint8Array(1024), clock);
  timing.dataCache.choose(replacement);
  const waitOf = (access) => {
    const before = clock.waitCycles;
    access();
    clock.coreCycles++;
    return clock.waitCycles - before;
  };
  return {
    clock,
    fetch: (address) => waitOf(() => timing.fetch(address, 0)),
    read: (address) => waitOf(() => timing.read(address, 0)),
    write: (address, isSequential = false) => waitOf(() => timing.write(address, 0, isSequential)),
  };
}

const times = (count, make) => Array.from({ length: count }, (_, nth) => make(nth));

describe("a cache", () => {
  it("fills a line of 32 bytes on a read", () => {
    expect([40, 63, 32, 64].map(memory().read)).toEqual([40, 0, 0, 40]);
  });

  it("is for code or for data", () => {
    const { fetch, read } = memory();
    expect([fetch(0), read(0), fetch(4), read(4)]).toEqual([40, 40, 0, 0]);
  });

  it("holds 16 KiB", () => {
    const { read } = memory();
    const sweep = (lines) => times(lines, (nth) => read(32 * nth)).filter(Boolean).length;
    expect([sweep(512), sweep(512), sweep(520), sweep(520)]).toEqual([512, 0, 8, 520]);
  });

  it("replaces the oldest of a set's 64 lines, however lately it was used", () => {
    const { read } = memory();
    times(64, (nth) => read(nth * SET_STRIDE));
    expect([0, 64 * SET_STRIDE, SET_STRIDE, 0].map(read)).toEqual([0, 40, 0, 40]);
  });

  it("keeps most of a loop that is just too large, if it replaces at random", () => {
    const { read } = memory("random");
    const sweep = () => times(544, (nth) => read(32 * nth)).filter(Boolean).length;
    // The share m that misses solves m = 1 - e^(-17m/16), which gives 12%.
    const misses = times(60, sweep).slice(20);
    expect(misses.reduce((sum, count) => sum + count) / (40 * 544)).toBeCloseTo(0.12, 1);
  });

  it("is not filled by a store", () => {
    const { read, write, clock } = memory();
    write(0);
    clock.coreCycles += 10;
    expect(read(0)).toBe(40);
  });

  it.each([
    ["nothing of a clean line", [], 0],
    ["the half of a line that has changed", [0, 4], 4 * 4 - 1],
    ["both halves", [0, 16], 8 * 4 - 1],
  ])("writes back %s", (_, stores, drain) => {
    const { read, write } = memory();
    times(64, (nth) => read(nth * SET_STRIDE));
    for (const address of stores) expect(write(address)).toBe(0);
    expect([read(64 * SET_STRIDE), read(32)]).toEqual([40, drain + 40]);
  });
});

describe("the write buffer", () => {
  it("takes four addresses, even if they are the same, and drains one every 4 cycles", () => {
    const { write } = memory();
    expect(times(8, () => write(0))).toEqual([0, 0, 0, 0, 0, 3, 3, 3]);
  });

  it("takes sixteen words", () => {
    const { write } = memory();
    // The 21st is ready at 20, when five have drained. The 22nd must wait until 24.
    const waits = times(24, (nth) => write(4 * nth, nth > 0));
    expect(waits).toEqual([...Array(21).fill(0), 3, 3, 3]);
  });

  it("gives a burst a new address when it runs into another line", () => {
    const { write } = memory();
    times(4, (nth) => write(1024 * nth));
    expect([write(24), write(28, true), write(32, true)]).toEqual([0, 0, 2]);
  });

  it("drains before a line is filled, but holds up no hit", () => {
    const { read, write } = memory();
    read(1024);
    times(3, () => write(0));
    expect([read(1024), read(2048)]).toEqual([0, 3 * 4 - 4 + 40]);
  });
});
