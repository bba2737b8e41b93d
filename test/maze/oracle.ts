// The searches again, as plainly as they can be written and sharing nothing with the firmware.

const COMPASS = [
  [0, 1],
  [1, 1],
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, -1],
  [-1, 0],
  [-1, 1],
];

export function neighbours({ width, height, walls }, moves, [row, column]) {
  const isOpen = (r, c) => r >= 0 && r < height && c >= 0 && c < width && !walls[r * width + c];
  return COMPASS.filter(([down, across]) => {
    if (!isOpen(row + down, column + across)) return false;
    if (down === 0 || across === 0 || moves === "8") return true;
    return moves === "8-strict" && isOpen(row + down, column) && isOpen(row, column + across);
  }).map(([down, across]) => [row + down, column + across]);
}

/** Recursive backtracking: the path, or none, and the count of cells entered. */
export function backtrack(maze, moves) {
  const seen = new Set();
  const from = (cell) => {
    seen.add(`${cell}`);
    if (`${cell}` === `${maze.exit}`) return [cell];
    for (const next of neighbours(maze, moves, cell)) {
      const rest = seen.has(`${next}`) ? [] : from(next);
      if (rest.length > 0) return [cell, ...rest];
    }
    return [];
  };
  return { path: from(maze.start), visited: seen.size };
}

/** The least cost from the start to each cell, by relaxing until nothing changes. Infinity where there is no way. */
export function costs(maze, moves, diagonal) {
  const index = ([row, column]) => row * maze.width + column;
  const cost = new Float64Array(maze.walls.length).fill(Number.POSITIVE_INFINITY);
  cost[index(maze.start)] = 0;
  const changed = [maze.start];
  for (const cell of changed) {
    for (const next of neighbours(maze, moves, cell)) {
      const through = cost[index(cell)] + (next[0] !== cell[0] && next[1] !== cell[1] ? diagonal : 1);
      if (through > cost[index(next)] - 1e-9) continue;
      cost[index(next)] = through;
      changed.push(next);
    }
  }
  return { all: cost, toExit: cost[index(maze.exit)] };
}

export function isLegalPath(maze, moves, path) {
  const follows = (cell, i) => neighbours(maze, moves, path[i]).some((next) => `${next}` === `${cell}`);
  return (
    `${path[0]}` === `${maze.start}` && `${path.at(-1)}` === `${maze.exit}` && path.slice(1).every(follows)
  );
}
