import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { HANDSET, handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { romBytes } from "../support/wat.js";

const COMMANDS = [
  ...["", "run", "shot", "bench", "new", "build", "export", "maze", "puzzle"],
  ...["solve", "compare", "generate", "play"].map((name) => `maze ${name}`),
  ...["shuffle", "check", "solve", "compare", "play"].map((name) => `puzzle ${name}`),
];

it.each(COMMANDS)("handset %s --help has an example", (command) => {
  const { status, stdout } = handset([...command.split(" ").filter(Boolean), "--help"]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(new RegExp(`Examples?:\\n +(\\$ )?handset ${command}`)),
  ]);
});

describe("bad usage is status 2, with the cause and no stack trace", () => {
  const cwd = tempDir({ "game.jar": "PK\x03\x04", "text.wasm": "(module)", "folder/file": "" });

  it.each([
    [["bnech"], /Did you mean bench/],
    [["maze", "slove"], /Did you mean solve/],
    [["bench", "--jsno"], /Did you mean --json/],
    [["bench", "mase"], /did you mean "maze"/],
    [["bench", "game.jar"], /not a Java VM/],
    [["bench", "text.wasm"], /text.wasm: this is not a ROM/],
    [["bench", "folder"], /no handset.json in folder/],
    [["bench", "maze", "--keys", "5", "--script", "x"], /cannot be used with/],
    [["bench", "maze", "--seed", "2147483648"], /--seed.*from -2147483648 to 2147483647/],
    [["bench", "maze", "--keys", "\x1b[2J"], /"\\x1b\[2J" is not a key/],
    [[], /Usage: handset/],
  ])("%j", (args, message) => {
    const { status, stdout, stderr } = handset(args, { cwd });
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n +at |\p{Cc}(?<!\n)/u);
  });
});

it("a ROM's text reaches the terminal as text, and a flood of it is cut", () => {
  const input = romBytes(`(data (i32.const 80000) "\\1b[31m\\0a\\c2\\9b")
    (func (export "tick") (loop (call $log (i32.const 80000) (i32.const 8)) (br 0)))`);
  const { status, stderr } = handset(["bench", "-", "--watchdog", "0.01"], { input });
  const lines = stderr.split("\n");
  expect([status, lines[0]]).toEqual([3, "\\x1b[31m\\x0a\\x9b"]);
  expect(lines[1000]).toMatch(/logged over 1,000 lines in one frame/);
});

it("a command ends quietly when its reader has gone", async () => {
  const child = spawn(process.execPath, [HANDSET, "puzzle", "shuffle", "--count", "100000"]);
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([(await once(child, "close"))[0], stderr]).toEqual([0, ""]);
});
