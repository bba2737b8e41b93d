import { type Command, Option } from "commander";
import { InputError } from "../base/errors.js";
import { parseInteger } from "../base/numbers.js";
import { quote } from "../base/printable.js";
import { Source } from "../games/grid/source.js";
import { type Cell, GENERATORS, MOVES, SEARCHES } from "../games/maze/maze.js";
import { outputOption } from "./file-guard.js";
import type { GenerateFlags, MazeCompareFlags, RouteFlags, SolveFlags } from "./maze/flags.js";
import { addMachineOptions, examples, integer, parsed, seedValue } from "./options.js";
import { addWindowOptions, openWindow, type WindowFlags } from "./run.js";
import { addCompareOptions, romOption } from "./solver-roms.js";

const FILE_HELP =
  "a 0/1 matrix, an array literal, a drawing, a Moving AI .map, a PNG or a JPEG; - is standard input";
const OTHER_PICTURES = "avif|bmp|heic|ico|jpe?g|pdf|svg|tiff?|webp";
const NOT_PNG = new RegExp(`\\.(gif|${OTHER_PICTURES})$`, "i");
const NOT_GIF = new RegExp(`\\.(png|${OTHER_PICTURES})$`, "i");
const GENERATED_SIDES = { min: 3, max: 255 };

export function register(program: Command): void {
  const maze = program.command("maze").description("solve, generate or play a maze, or compare solvers");
  examples(maze, "maze solve", "maze generate --size 41x21 > my.txt", "maze play my.txt");
  registerSolve(maze);
  registerCompare(maze);
  registerGenerate(maze);
  registerPlay(maze);
}

function registerSolve(maze: Command): void {
  const command = maze
    .command("solve")
    .description("find a way through a maze, and print it as row:col lines")
    .argument("[file]", `${FILE_HELP} (default: the textbook maze)`)
    .addOption(
      new Option("--algorithm <name>", "dfs by default, astar for scenarios; all compares the three").choices(
        [...SEARCHES, "all"],
      ),
    )
    .addOption(romOption("search with this solver, and check its answer").conflicts(["algorithm", "trace"]));
  addRouteOptions(command, "8 by default, 8-strict for scenarios")
    .addOption(
      new Option("--scenarios <file>", "solve a whole Moving AI .scen file, and check its lengths").conflicts(
        ["from", "to", "png", "gif", "trace"],
      ),
    )
    .addOption(
      outputOption("--png <file>", "draw the maze, the explored cells and the path", {
        format: { ending: ".png", refused: NOT_PNG },
      }),
    )
    .addOption(
      outputOption("--gif <file>", "animate the search", { format: { ending: ".gif", refused: NOT_GIF } }),
    )
    .option("--trace", "print each step of the search, with its stack or frontier")
    .option("--json", "print one JSON object for each search");
  addMachineOptions(command).action(async (file: string | undefined, flags: SolveFlags) =>
    (await import("./maze/solve.js")).solve(file, flags),
  );
  examples(
    command,
    "maze solve my.txt --algorithm astar --png solved.png",
    "maze solve my.csv --wall 0 --moves 4 --from 1,1 --to 1,8",
    "maze solve --trace --gif search.gif",
    "maze solve arena.map --scenarios arena.map.scen",
    "maze solve my.txt --rom my-solver",
  );
}

function registerCompare(maze: Command): void {
  const command = maze
    .command("compare")
    .description("check and measure the bundled searches and your own, side by side")
    .argument("[file...]", FILE_HELP)
    .option(
      "--sizes <list>",
      "generate square mazes of these sides (default with no file: 11,31,63)",
      parsed(parseSizes),
    );
  addCompareOptions(addRouteOptions(command, "8 by default")).action(
    async (files: string[], flags: MazeCompareFlags) =>
      (await import("./maze/compare.js")).compare(files, flags),
  );
  examples(
    command,
    "maze compare --rom my-solver --sizes 11,31,63,127,255 --report race.html",
    "maze compare arena.map --moves 8-strict --rom first --rom second --json",
  );
}

function registerGenerate(maze: Command): void {
  const command = maze
    .command("generate")
    .description("print a new maze as a drawing that solve and play can read")
    .option(
      "--size <WxH>",
      "columns and rows, walls included, from 3 to 255 (default: 21x21)",
      parsed(parseSides),
    )
    .addOption(new Option("--algorithm <name>", "the generator").choices(GENERATORS).default(GENERATORS[0]))
    .option(
      "--braid <percent>",
      "share of dead ends to open into loops",
      (text) => integer(0, 100)(text.replace(/%$/, "")),
      0,
    )
    .option("--seed <n>", "the same seed gives the same maze (default: random)", seedValue)
    .action(async (flags: GenerateFlags) => (await import("./maze/generate.js")).generate(flags));
  examples(command, "maze generate --size 41x21 --algorithm wilson --braid 20 --seed 7");
}

function registerPlay(maze: Command): void {
  const command = maze
    .command("play")
    .description("open a maze on the handset")
    .argument("<file>", FILE_HELP);
  addWindowOptions(addRouteOptions(command, "8 by default")).action(
    async (file: string, flags: RouteFlags & WindowFlags) => {
      if (flags.card !== undefined)
        throw new InputError("the maze goes on the card, so --card cannot be given too");
      const { describeReading, readAsFlagged } = await import("./maze/reading.js");
      const { encodeCard } = await import("../games/maze/card-format.js");
      const reading = readAsFlagged(file, flags);
      describeReading(reading);
      await openWindow("maze", flags, encodeCard(reading.maze, flags.moves ?? "8"));
    },
  );
  examples(command, "maze play my.txt --moves 4");
}

function addRouteOptions(command: Command, movesHelp: string): Command {
  return command
    .addOption(new Option("--moves <kind>", movesHelp).choices(MOVES))
    .option(
      "--from <row,col>",
      "the start, from 0 (default: its mark, a gap in the outer wall, or the first open cell)",
      parsed(parseCell),
    )
    .option("--to <row,col>", "the exit (default: likewise, or the last open cell)", parsed(parseCell))
    .option("--wall <chars>", "the file's symbols for wall; --wall 0 if 1 is open", parsed(parseSymbols))
    .option("--floor <chars>", "its symbols for floor", parsed(parseSymbols))
    .option("--start <char>", "its mark for the start", parsed(parseSymbols))
    .option("--exit <char>", "its mark for the exit", parsed(parseSymbols));
}

function parseSymbols(text: string): string {
  if (text === "") throw new InputError('it needs a symbol; put quotation marks round "#" or a space');
  // Full-width characters become plain ones, as they do in the file itself.
  return new Source(text).text;
}

function parseCell(text: string): Cell {
  const match = /^\s*(-?\d{1,9})\s*[,:\uff0c]\s*(-?\d{1,9})\s*$/.exec(text);
  if (!match) throw new InputError(`${quote(text)} is not a cell; write its row and column, such as 1,8`);
  return [Number(match[1]) + 0, Number(match[2]) + 0];
}

function parseSizes(text: string): number[] {
  return [
    ...new Set(text.split(",").map((side) => parseInteger(side, GENERATED_SIDES.min, GENERATED_SIDES.max))),
  ];
}

function parseSides(text: string): [number, number] {
  const sides = text.split(/[x\u00d7]/i);
  if (sides.length !== 2) throw new InputError(`${quote(text)} is not a size; write it like 41x21`);
  const [width, height] = sides.map((side) => parseInteger(side, GENERATED_SIDES.min, GENERATED_SIDES.max));
  return [width, height];
}
