import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { findPath } from "../../host/games/maze/solution.js";
import { SolverRom } from "../../host/games/solver.js";
import { findRom } from "../../host/loader/find-rom.js";
import { firmware, mazeOf, mazeWhere } from "../maze/mazes.js";
import { isLegalPath } from "../maze/oracle.js";
import { seeded } from "../support/random.js";

const solver = new SolverRom((await findRom(packagePath("examples", "jump-point"))).rom);

function expectShortest(maze) {
  const [own, astar] = [findPath(solver, maze, "8-strict"), firmware.solve(maze, "astar", "8-strict")];
  expect([own.found, own.distance]).toEqual([astar.found, astar.distance]);
  if (own.found) expect(isLegalPath(maze, "8-strict", own.path)).toBe(true);
  return own.cycles / astar.cycles;
}

test("jump point search finds a shortest path among scattered walls, across words and along every edge", () => {
  const below = seeded(1);
  const sizes = [
    [1, 1],
    [9, 7],
    [32, 12],
    [33, 33],
    [70, 20],
    [256, 5],
    [4, 256],
  ];
  for (let round = 0; round < 350; round++) {
    const [width, height] = sizes[round % sizes.length];
    const ends = [0, 1].map(() => [below(height), below(3) === 0 ? below(2) * (width - 1) : below(width)]);
    const density = below(30);
    const isEnd = (row, column) => ends.some((end) => end[0] === row && end[1] === column);
    expectShortest(
      mazeWhere(width, height, (row, column) => isEnd(row, column) || below(100) >= density, ...ends),
    );
  }
});

test("it fits the largest maze, and is many times faster than A* in open rooms", () => {
  expectShortest(firmware.generate({ width: 255, height: 255, generator: "wilson", braid: 10, seed: 9 }));
  const rooms = mazeWhere(256, 256, (row, column) => column % 64 !== 32 || row === (column * 5) % 256);
  expect(expectShortest(rooms)).toBeLessThan(0.1);
});

test("it does not say that there is no path under moves that it does not know", () => {
  expect(() => findPath(solver, mazeOf("S#/#E"), "8")).toThrow("panic");
});
