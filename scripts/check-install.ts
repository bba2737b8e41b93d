// Installs the package from its tarball and from a git URL, in folders with spaces, and uses it there.
import { ok } from "node:assert";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../host/files/package.js";

const NPM = process.env.npm_execpath;
if (!NPM) throw new Error("run this as: npm run check:install");

const scratch = mkdtempSync(join(tmpdir(), "handset install "));
const env = { ...process.env, HANDSET_DATA_DIR: join(scratch, "data") };

function node(cwd: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
  ok(status === 0, `${args.join(" ")} ended with status ${status}:\n${stdout}${stderr}`);
  return stdout;
}

const npm = (cwd: string, ...args: string[]): string => node(cwd, NPM, ...args);

async function checkWindow(cwd: string): Promise<void> {
  const program = join(cwd, "node_modules", "handset-sim", "dist", "handset.js");
  const host = spawn(process.execPath, [program, "run", "--no-open", "--port", "0"], { cwd, env });
  try {
    const [printed] = await once(host.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    const url = /http\S+/.exec(String(printed))?.[0] ?? "";
    for (const file of ["", "page.js", "page.css"]) ok((await fetch(new URL(file, url))).ok, `no /${file}`);
  } finally {
    host.kill();
  }
}

async function check(name: string, source: string): Promise<void> {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  npm(cwd, "install", "--no-audit", "--no-fund", source);
  const expectOutput = (pattern: RegExp, ...args: string[]): void => {
    const printed = npm(cwd, "exec", "--no", "--", "handset", ...args);
    ok(pattern.test(printed), `handset ${args.join(" ")} printed:\n${printed}`);
  };
  const expectFile = (file: string, ...args: string[]): void => {
    expectOutput(/^/, ...args);
    ok(existsSync(join(cwd, file)), `handset ${args.join(" ")} did not write ${file}`);
  };

  await checkWindow(cwd);
  expectOutput(/maze[\s\S]*puzzle[\s\S]*Within budget/, "bench", "--report", "report.html");
  expectFile("maze.png", "shot", "maze", "--skin", "-o", "maze.png");
  expectFile("puzzle.html", "export", "puzzle", "-o", "puzzle.html");
  expectOutput(/^1:1\n2:2\n/, "maze", "solve");
  expectOutput(/"length":31/, "puzzle", "solve", "8 6 7/2 5 4/3 0 1", "--json");
  expectFile("my game/handset.json", "new", "my game");
  expectFile("my game/my-game.wasm", "build", "my game");
  expectOutput(/Within budget/, "bench", "my game");
  cpSync(join(cwd, "node_modules", "handset-sim", "examples", "platformer"), join(cwd, "fox"), {
    recursive: true,
  });
  expectOutput(/^Built/, "build", "fox", "--force");
  expectOutput(/Within budget/, "bench", "fox");
  cpSync(join(cwd, "node_modules", "handset-sim", "examples", "jump-point"), join(cwd, "jump"), {
    recursive: true,
  });
  expectFile("race.html", "maze", "compare", "--rom", "jump", "--moves", "8-strict", "--report", "race.html");

  const script =
    'import { Handset } from "handset-sim"; console.log((await Handset.load("my game")).run(3).frame);';
  writeFileSync(join(cwd, "use.js"), script);
  ok(node(cwd, "use.js").trim() === "3", "the library did not run three frames");
  writeFileSync(join(cwd, "use.ts"), script);
  const typeCheck = "--noEmit --strict --module nodenext --target es2022 use.ts".split(" ");
  node(cwd, packagePath("node_modules", "typescript", "bin", "tsc"), ...typeCheck);
  console.log(`Installed ${name}: every command works.`);
}

try {
  npm(packagePath(), "pack", "--pack-destination", scratch);
  await check(
    "from the tarball",
    join(scratch, readdirSync(scratch).filter((file) => file.endsWith(".tgz"))[0]),
  );
  // This installs the last commit, not the working tree.
  await check("from git", `git+${pathToFileURL(packagePath()).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
