import { expect, it } from "vitest";
import { addProfile, functionCosts } from "../../host/bench/profile.js";

const node = (name, offset, children = []) => ({
  name,
  offset,
  calls: 1,
  self: 2,
  waits: 1,
  spills: 0,
  instructionMisses: 0,
  children,
});

it("merging profiles reads each callee a fixed number of times, however many there are", () => {
  const readsForEach = (callees) => {
    let reads = 0;
    const counting = { get: (target, key) => ++reads && target[key] };
    const frame = () =>
      node(
        "tick",
        0,
        Array.from({ length: callees }, (_, i) => new Proxy(node(`f${i}`, i + 1), counting)),
      );
    const whole = addProfile(frame(), frame());
    const perCallee = reads / callees;
    expect(whole.children.map(({ calls }) => calls)).toEqual(Array(callees).fill(2));
    return perCallee;
  };
  expect(readsForEach(1000)).toBe(readsForEach(10));
});

it("merging keeps functions of one name apart, and leaves the added profile as it was", () => {
  const frame = () => node("root", null, [node("draw", 10, [node("handset.seed", null)]), node("draw", 20)]);
  const first = frame();
  const whole = addProfile(addProfile(node("root", null), first), frame());
  expect(functionCosts(whole)).toEqual([
    { name: "draw", offset: 10, calls: 2, self: 4, waits: 2, spills: 0, instructionMisses: 0, total: 8 },
    {
      name: "handset.seed",
      offset: null,
      calls: 2,
      self: 4,
      waits: 2,
      spills: 0,
      instructionMisses: 0,
      total: 4,
    },
    { name: "draw", offset: 20, calls: 2, self: 4, waits: 2, spills: 0, instructionMisses: 0, total: 4 },
  ]);
  expect(first).toEqual(frame());
});
