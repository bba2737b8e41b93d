import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MOVES, SEARCHES } from "../../host/games/maze/maze.js";
import { seeded } from "../support/random.js";
import {
  combs,
  firmware,
  hTree,
  mazeOf,
  mazeWhere,
  serpentine,
  TEXTBOOK,
  uncachedFirmware,
} from "./mazes.js";
import { backtrack, costs, isLegalPath } from "./oracle.js";

const pathOf = (maze, search = "dfs", moves = "8") =>
  firmware
    .solve(maze, search, moves)
    .path.map((cell) => cell.join(":"))
    .join(" ");

const wilsons = [];
function largeWilson(seed) {
  wilsons[seed] ??= firmware.generate({ width: 255, height: 255, generator: "wilson", braid: 0, seed });
  return wilsons[seed];
}

describe("the textbook maze", () => {
  const maze = mazeOf(TEXTBOOK);

  it("is the one in the ROM", () => {
    expect(firmware.textbook()).toEqual(maze);
  });

  it("is solved by backtracking from east round to north-east", () => {
    expect(pathOf(maze)).toBe("1:1 2:2 3:3 3:4 3:5 3:6 4:5 5:6 5:7 5:8 6:8");
  });

  it("takes 7 steps by bfs, and a distance of 9.0711 by astar", () => {
    expect(firmware.solve(maze, "bfs", "8").steps).toBe(7);
    expect(firmware.solve(maze, "astar", "8").distance).toBeCloseTo(9.0711, 4);
  });

  it.each(SEARCHES)("has no path for %s without squeezing", (search) => {
    for (const moves of ["4", "8-strict"]) expect(firmware.solve(maze, search, moves).found).toBe(false);
  });
});

describe("dfs", () => {
  it("resumes from the direction by which it left a cell", () => {
    expect(pathOf(mazeOf("111111/101011/110101/101101/111111"))).toBe("1:1 2:2 1:3 2:4 3:4");
  });

  it("keeps the cell that it backs up to", () => {
    expect(pathOf(mazeOf("111111/101001/110101/111101/111111"))).toBe("1:1 2:2 1:3 1:4 2:4 3:4");
  });

  it("goes 32,000 cells deep in a 255x255 serpentine", () => {
    const { found, steps, stackPeak } = firmware.solve(serpentine(255), "dfs", "8");
    expect(found).toBe(true);
    expect(steps).toBeGreaterThan(32_000);
    expect(stackPeak).toBeLessThan(512);
  });

  it.each(MOVES)("backs up through the packed part of its stack, with moves %s", (moves) => {
    // The exit is reached by turning south from the start, after 1,800 cells of a corridor with no way out.
    const { walls } = serpentine(61);
    const isOpen = (row, column) => (column < 2 ? row === 0 || column === 0 : !walls[row * 61 + column - 2]);
    const maze = mazeWhere(63, 61, isOpen, [0, 0], [60, 0]);
    const solution = firmware.solve(maze, "dfs", moves);
    expect(solution).toMatchObject(backtrack(maze, moves));
    expect(solution.visited).toBeGreaterThan(1800);
  });

  it("holds a path through all 65,536 cells", () => {
    const field = mazeWhere(256, 256, () => true, [0, 0], [1, 0]);
    const { steps, path } = firmware.solve(field, "dfs", "4");
    expect(steps).toBe(65_535);
    expect(isLegalPath(field, "4", path)).toBe(true);
  });
});

describe.each(SEARCHES)("%s", (search) => {
  it("gives a path of one cell when the start is the exit", () => {
    const solution = firmware.solve(mazeOf("000/000", [1, 1], [1, 1]), search, "8");
    expect(solution).toMatchObject({ found: true, path: [[1, 1]], steps: 0, distance: 0, visited: 1 });
  });

  it("squeezes between two walls only with moves 8", () => {
    expect(MOVES.map((moves) => pathOf(mazeOf("S#/#G"), search, moves))).toEqual(["0:0 1:1", "", ""]);
  });

  it("gives no partial path", () => {
    expect(firmware.solve(mazeOf("S#G"), search, "8")).toMatchObject({ found: false, path: [], steps: 0 });
  });

  it("does not step from one side of a 256-cell row round to the other", () => {
    const edges = (from, to) => mazeWhere(256, 3, (_, column) => column % 255 === 0, from, to);
    for (const maze of [edges([1, 0], [1, 255]), edges([1, 255], [1, 0])]) {
      expect(firmware.solve(maze, search, "8")).toMatchObject({ found: false, visited: 3 });
    }
  });

  it("measures the same whatever was solved before", () => {
    const first = firmware.solve(mazeOf(TEXTBOOK), search, "8");
    firmware.solve(serpentine(99), "bfs", "4");
    expect(firmware.solve(mazeOf(TEXTBOOK), search, "8")).toEqual(first);
  });
});

describe("astar", () => {
  it("does not overestimate a diagonal", () => {
    const { distance } = firmware.solve(mazeOf("S..../.#.../...../....G"), "astar", "8-strict");
    expect(distance).toBeCloseTo(5.8284, 4);
  });

  it("stays exact when its totals have wrapped many times", () => {
    const maze = serpentine(255);
    expect(firmware.solve(maze, "astar", "8").distance).toBeCloseTo(costs(maze, "8", Math.SQRT2).toExit, 6);
  });

  it("heads straight across open ground", () => {
    expect(
      firmware.solve(
        mazeWhere(256, 100, () => true),
        "astar",
        "8",
      ).visited,
    ).toBe(256);
  });
});

describe("a large frontier", () => {
  it("fits with 1,500 cells", () => {
    expect(firmware.solve(combs(1500), "astar", "4")).toMatchObject({ found: false, outOfMemory: false });
  });

  it("is out of memory, not a dead end, when it outgrows RAM", () => {
    expect(firmware.solve(combs(1700), "astar", "4").outOfMemory).toBe(true);
    expect(firmware.solve(hTree(), "bfs", "4").outOfMemory).toBe(true);
    expect(firmware.solve(hTree(), "dfs", "4").outOfMemory).toBe(false);
  });
});

function scattered(width, height, wallPercent, seed) {
  const below = seeded(seed);
  const [from, to] = [0, 1].map(() => [below(height), below(width)]);
  const isEnd = (row, column) => [from, to].some((end) => end[0] === row && end[1] === column);
  return mazeWhere(width, height, (row, column) => below(100) >= wallPercent || isEnd(row, column), from, to);
}

function cellBefore(row, column, direction) {
  const has = (letter) => Number(direction.includes(letter));
  return [row - has("S") + has("N"), column - has("E") + has("W")];
}

describe("against an oracle", () => {
  const side = fc.integer({ min: 1, max: 24 });
  const mazes = fc.tuple(side, side, fc.nat(60), fc.nat()).map((recipe) => scattered(...recipe));
  const holds = (check, numRuns = 300) =>
    fc.assert(fc.property(mazes, fc.constantFrom(...MOVES), check), { seed: 1, numRuns });

  const expectShortest = (maze, search, moves) => {
    const solution = firmware.solve(maze, search, moves);
    const { toExit } = costs(maze, moves, search === "bfs" ? 1 : Math.SQRT2);
    expect(solution).toMatchObject({ found: Number.isFinite(toExit), outOfMemory: false });
    if (!solution.found) return;
    expect(search === "bfs" ? solution.steps : solution.distance).toBeCloseTo(toExit, 8);
    expect(isLegalPath(maze, moves, solution.path)).toBe(true);
  };

  it("dfs takes the very path of recursive backtracking", () => {
    holds((maze, moves) => {
      expect(firmware.solve(maze, "dfs", moves)).toMatchObject(backtrack(maze, moves));
    });
  });

  it.each(["bfs", "astar"])("%s finds a shortest path whenever there is one", (search) => {
    holds((maze, moves) => expectShortest(maze, search, moves));
  });

  it("the trace of dfs pushes each visited cell once, and leaves the path on the stack", () => {
    holds((maze, moves) => {
      const trace = firmware.trace(maze, "dfs", moves);
      const stack = [];
      for (const { event, row, col, depth, direction } of trace) {
        if (event === "pop") expect(stack.pop()).toEqual([row, col]);
        else {
          expect(stack.at(-1)).toEqual(direction ? cellBefore(row, col, direction) : undefined);
          stack.push([row, col]);
        }
        expect(depth).toBe(stack.length);
      }
      const visited = trace.filter(({ event }) => event === "push").length;
      expect(backtrack(maze, moves)).toMatchObject({ path: stack, visited });
    }, 60);
  });

  it.each(["bfs", "astar"])(
    "the trace of %s visits waiting cells, whose moves lead back along the path",
    (search) => {
      holds((maze, moves) => {
        const { path, visited } = firmware.solve(maze, search, moves);
        const trace = firmware.trace(maze, search, moves);
        const [waiting, parents] = [new Set(), new Map()];
        for (const { event, row, col, depth, direction } of trace) {
          const cell = `${row},${col}`;
          expect(waiting.has(cell)).toBe(event !== "add");
          if (event === "visit") waiting.delete(cell);
          else waiting.add(cell);
          if (direction) parents.set(cell, cellBefore(row, col, direction));
          expect(depth).toBe(waiting.size);
        }
        expect(trace.filter(({ event }) => event === "visit")).toHaveLength(visited);
        expect(path.slice(1).map((cell) => parents.get(`${cell}`))).toEqual(path.slice(0, -1));
      }, 60);
    },
  );

  it.each(MOVES)("both hold on 256x256 rubble with moves %s", (moves) => {
    const maze = scattered(256, 256, 25, 7);
    for (const search of ["bfs", "astar"]) expectShortest(maze, search, moves);
  });
});

describe.each(["dfs", "bfs"])("the cost of %s", (search) => {
  const generated = (generator) =>
    firmware.generate({ width: 127, height: 127, generator, braid: 0, seed: 1 });
  // With the exit walled in, every cell is visited and dfs backs out of each.
  const sealed = mazeWhere(128, 128, (row, column) => row < 126 || (row === 127 && column === 127));
  // The costliest cells are those at the edge of a word of marks.
  const shaft = mazeWhere(1, 256, (row) => row !== 254);
  const mazes = [
    shaft,
    mazeOf(TEXTBOOK),
    serpentine(127),
    sealed,
    scattered(128, 128, 35, 2),
    generated("prim"),
  ];

  it.each(MOVES)("is at most 250 cycles a visited cell with moves %s", (moves) => {
    for (const maze of mazes) {
      const { cycles, visited } = uncachedFirmware.solve(maze, search, moves);
      expect(cycles / visited).toBeLessThanOrEqual(250);
    }
  });
});

it.each([
  ["dfs", 130, 50_566],
  ["bfs", 130, 105_037],
  ["astar", 400, 96_235],
])("%s costs at most %i cycles a visited cell on 255x255 Wilson mazes", (search, limit, visited) => {
  const solutions = [1, 2, 3, 4].map((seed) => uncachedFirmware.solve(largeWilson(seed), search, "8"));
  const total = (field) => solutions.reduce((sum, solution) => sum + solution[field], 0);
  // Visiting other cells would be another search, not a faster one.
  expect(total("visited")).toBe(visited);
  expect(total("cycles") / visited).toBeLessThanOrEqual(limit);
});
