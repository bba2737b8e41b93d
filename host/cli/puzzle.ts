import { randomInt } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { InputError } from "../base/errors.js";
import type { Picture } from "../base/picture.js";
import { parseFile, readBytes } from "../files/read.js";
import { MAX_OPENED_BYTES } from "../games/open.js";
import { type Board, type Goal, parseBoardSize, type Size } from "../games/puzzle/board.js";
import { encodeCard } from "../games/puzzle/encode-card.js";
import { explainVerdict } from "../games/puzzle/explain.js";
import { MAX_WALK_MOVES, PuzzleFirmware, SHUFFLE_METHODS, type Shuffle } from "../games/puzzle/firmware.js";
import { MAX_BOARDS, parseBoard, parseBoards } from "../games/puzzle/read.js";
import { findRom } from "../loader/find-rom.js";
import { outputOption } from "./file-guard.js";
import { addMachineOptions, examples, integer, type MachineFlags, parsed, seedValue } from "./options.js";
import { endWithReader, print, raiseStatus, STATUS } from "./output.js";
import { type AnswerFlags, checkBoards, printFaultJson, solveBoards } from "./puzzle/answers.js";
import type { PuzzleCompareFlags } from "./puzzle/compare.js";
import { anyGoalOption, readGoal, sizeFor, type WithGoalText } from "./puzzle/goal.js";
import { type BoardFlags, readBoardInput } from "./puzzle/input.js";
import { printOwnShuffles } from "./puzzle/own-solver.js";
import { addWindowOptions, openWindow, type WindowFlags } from "./run.js";
import { addCompareOptions, findSolver, machineOptions, romOption, startSolver } from "./solver-roms.js";
import { reportingFaults, withGame } from "./with-game.js";

const DEFAULT_WALK_MOVES = 200;

interface ShuffleFlags extends WithGoalText<Omit<Shuffle, keyof Size>>, MachineFlags {
  size?: Size;
  seed?: number;
  count: number;
  rom?: string;
}

interface PlayFlags extends WithGoalText<BoardFlags>, WindowFlags {
  image?: string;
}

export function register(program: Command): void {
  const puzzle = program
    .command("puzzle")
    .description("shuffle, check, solve and play sliding puzzles, or compare solvers");
  examples(puzzle, "puzzle shuffle --method uniform", 'puzzle solve "8 6 7/2 5 4/3 0 1"', "puzzle play");

  const shuffleCommand = puzzle
    .command("shuffle")
    .description("print solvable boards, one a line")
    .addOption(
      new Option("--method <name>", "a random walk, or all boards alike")
        .choices(SHUFFLE_METHODS)
        .default("walk"),
    )
    .option("--moves <n>", "length of the walk", integer(0, MAX_WALK_MOVES), DEFAULT_WALK_MOVES)
    .option("--size <WxH>", "from 2x2 to 6x6 (default: 4x4)", parsed(parseBoardSize))
    .addOption(anyGoalOption())
    .option("--seed <n>", "seed of java.util.Random (default: random)", seedValue)
    .option("--count <n>", "boards to print", integer(1, MAX_BOARDS), 1)
    .addOption(romOption("shuffle with this solver, and check its boards").conflicts("method"))
    .hook("preAction", endWithReader)
    .action(shuffle);
  examples(
    addMachineOptions(shuffleCommand),
    "puzzle shuffle --seed 42",
    "puzzle shuffle --method uniform --size 5x5 --count 10",
  );

  const check = answering(puzzle.command("check"), checkBoards)
    .description("say whether boards can be solved, and why")
    .option("--explain", "list the inversions");
  examples(
    check,
    'puzzle check "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"',
    'puzzle check "2 8 3/1 6 4/7 0 5" --goal spiral --explain',
  );

  const solve = answering(puzzle.command("solve"), solveBoards)
    .description("print the tiles to slide: as few as can be, for 4x4, up to 9 cells, and easy boards")
    .addOption(romOption("solve with this solver, and check its moves").conflicts(["quick", "maxCycles"]))
    .addOption(
      outputOption("--gif <file>", "animate the solution", {
        format: { ending: ".gif", refused: /\.(png|jpe?g|webp|mp4|txt|csv|tsv|json)$/i },
      }),
    );
  examples(
    solve,
    'puzzle solve "8 6 7/2 5 4/3 0 1"',
    'puzzle solve "2 8 3/1 6 4/7 0 5" --goal "1 2 3/8 0 4/7 6 5" --gif solved.gif',
    "puzzle shuffle --method uniform --count 100 | handset puzzle solve --file -",
  );

  const compare = addBoardArguments(
    puzzle.command("compare"),
    "a file of boards (default: six that are dealt)",
  )
    .description("check and measure the bundled solvers and shuffles and your own, side by side")
    .action(async (words: string[], flags: PuzzleCompareFlags) =>
      (await import("./puzzle/compare.js")).compare(words, flags),
    );
  examples(
    addCompareOptions(compare),
    "puzzle compare --rom my-solver --report race.html",
    "puzzle compare --file boards.txt --goal first --rom my-solver --watchdog 60",
  );

  const playCommand = addBoardArguments(puzzle.command("play"), "a file with one board, or a picture")
    .description("play in the window, with a board or a picture of your own if you like")
    .option("--image <file>", "a PNG or JPEG picture for the tiles");
  examples(
    addWindowOptions(playCommand).action(play),
    "puzzle play holiday.jpg",
    'puzzle play "8 6 7/2 5 4/3 0 1"',
  );
}

function addBoardArguments(command: Command, fileHelp: string): Command {
  return command
    .argument("[board...]", 'tiles row by row, 0 for the blank, such as "8 6 7/2 5 4/3 0 1"')
    .option("--file <file>", `${fileHelp}; - is standard input`)
    .option("--size <WxH>", "shape of a board whose rows are not marked", parsed(parseBoardSize))
    .addOption(anyGoalOption());
}

/** `check` and `solve` take these same flags, so that a script can call either. */
function answering(command: Command, answer: typeof checkBoards | typeof solveBoards): Command {
  const forSolving = (option: Option) => option.hideHelp(answer === checkBoards);
  addBoardArguments(command, "a file of boards")
    .addOption(forSolving(new Option("--quick", "solve row by row, not optimally")))
    .addOption(
      forSolving(new Option("--max-cycles <n>", "past this, give the quick solution").argParser(integer(0))),
    )
    .option("--json", "print a JSON object for each board");
  return addMachineOptions(command).action(async (words: string[], typed: WithGoalText<AnswerFlags>) => {
    const boards = readBoardInput(words, { ...typed, goal: "last" }, parseBoards);
    const flags = { ...typed, goal: readGoal(typed.goal, typed.size, boards) };
    const game = await findRom("puzzle");
    const found = flags.rom === undefined ? null : await findSolver(flags.rom, "puzzle", "solve a board");
    const job = (): unknown => {
      const own = found ? { name: found.name, solver: startSolver(found, flags) } : undefined;
      // The machine's flags are for the ROM that is measured. The firmware that checks it needs only the clock.
      const options = own ? { clock: flags.clock } : machineOptions(flags);
      return answer(new PuzzleFirmware(game.rom, { ...options, measure: flags.json }), boards, flags, own);
    };
    return reportingFaults(found ?? game, job, flags.json ? printFaultJson : undefined);
  });
}

async function shuffle(flags: ShuffleFlags): Promise<void> {
  const goal = readGoal(flags.goal, flags.size);
  if (flags.rom === undefined) {
    return withGame("puzzle", (rom) => {
      const boards = deal(new PuzzleFirmware(rom, machineOptions(flags)), goal, flags);
      for (let i = 0; i < flags.count; i++) print(boards.next().value.tiles.join(" "));
    });
  }
  const reference = new PuzzleFirmware((await findRom("puzzle")).rom);
  const found = await findSolver(flags.rom, "puzzle", "shuffle");
  const own = { name: found.name, solver: startSolver(found, flags, flags.seed ?? randomSeed()) };
  const solved = reference.goalBoard(sizeFor(goal, flags.size), goal);
  return reportingFaults(found, () => printOwnShuffles(own, solved, flags, reference));
}

function deal(firmware: PuzzleFirmware, goal: Goal, how: Partial<ShuffleFlags>): Generator<Board, never> {
  const { method = "walk", moves = DEFAULT_WALK_MOVES, seed = randomSeed() } = how;
  const { width, height } = sizeFor(goal, how.size);
  return firmware.shuffles(seed, { method, moves, width, height, goal });
}

function randomSeed(): number {
  return randomInt(-(2 ** 31), 2 ** 31);
}

/** Whether a file that was given in place of a board is a picture. */
async function namesPicture(path: string): Promise<boolean> {
  // A pipe can be read only once, and a missing picture should be reported as missing, not as a bad board.
  if (!existsSync(path) || !statSync(path).isFile()) return /\.(png|jpe?g)$/i.test(path);
  const { looksLikePicture } = await import("../games/puzzle/card.js");
  return looksLikePicture(readBytes(path, MAX_OPENED_BYTES, "a board or a picture"));
}

async function readPicture(path: string): Promise<Picture> {
  const { decodePicture } = await import("../games/picture-file.js");
  return parseFile(path, MAX_OPENED_BYTES, "a picture", decodePicture);
}

async function play(words: string[], flags: PlayFlags): Promise<void> {
  const { file, size, seed } = flags;
  const given = file === undefined ? words : [...words, file];
  const givesPicture = given.length === 1 && (await namesPicture(given[0]));
  if (givesPicture && flags.image !== undefined) throw new InputError("give one picture, not two");
  const image = givesPicture ? given[0] : flags.image;
  const own =
    given.length > 0 && !givesPicture
      ? readBoardInput(words, { file, size, goal: "last" }, parseBoard)
      : undefined;
  const goal = readGoal(flags.goal, size, own ? [own] : []);
  const needsBoard = own !== undefined || size !== undefined || goal !== "last";
  if (!needsBoard && image === undefined) return openWindow("puzzle", flags);
  if (flags.card !== undefined)
    throw new InputError("a board or a picture goes on the card, so leave out --card");

  const picture = image === undefined ? undefined : await readPicture(image);
  if (!needsBoard) return openWindow("puzzle", flags, encodeCard({ picture }));
  const firmware = new PuzzleFirmware((await findRom("puzzle")).rom);
  const board = own ?? deal(firmware, goal, { size, seed }).next().value;
  const verdict = firmware.check(board, goal);
  if (verdict.solvable) return openWindow("puzzle", flags, encodeCard({ board, goal, picture }));
  print(explainVerdict(verdict, board, goal));
  raiseStatus(STATUS.no);
}
