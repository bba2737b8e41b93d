// As much of a shell as the manual uses, so that its commands run alike on every system.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { packagePath } from "../../host/files/package.js";
import { HANDSET, handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";

const PROGRAMS = {
  handset: HANDSET,
  tsc: packagePath("node_modules/typescript/bin/tsc"),
  vitest: packagePath("node_modules/vitest/vitest.mjs"),
};

export class Terminal {
  cwd = tempDir();
  /** A reader is not in CI, so missing golden screens are written. */
  env = { ...process.env, CI: "", HANDSET_UPDATE: "", NO_COLOR: "1", HANDSET_DATA_DIR: tempDir() };

  /** Runs each line and returns all that they printed. It throws at the first that fails. */
  async run(lines) {
    let printed = "";
    for (const line of lines.split("\n")) {
      const words = (line.match(/"[^"]*"|#.*|\S+/g) ?? []).filter((word) => !word.startsWith("#"));
      if (words.length === 0) continue;
      for (const pipeline of split(words, "&&")) printed += await this.pipeline(pipeline);
    }
    return printed;
  }

  async pipeline(words) {
    const [commands, file] = split(words, ">");
    let output = "";
    for (const command of split(commands, "|")) output = await this.command(command.map(unquoted), output);
    if (!file) return output;
    writeFileSync(resolve(this.cwd, unquoted(file[0])), output);
    return "";
  }

  async command([name, ...args], input) {
    if (name === "cd") this.cwd = resolve(this.cwd, args[0]);
    else if (name === "npm" && args.join() === "install") this.install();
    else if (name === "npm" && args.join() === "test") return this.run(this.packageJson.scripts.test);
    else if (name in PROGRAMS) return this.program(name, args, input);
    else throw new Error(`the manual uses a command that this test does not know: ${name} ${args.join(" ")}`);
    return "";
  }

  async program(name, args, input) {
    const opensWindow = name === "handset" && (args[0] === "run" || args[1] === "play");
    const { status, stdout, stderr } =
      name === "handset" && !opensWindow
        ? handset(args, { cwd: this.cwd, env: this.env, input })
        : await this.spawn(name, args, input, opensWindow);
    if (opensWindow ? stdout.startsWith("http://127.0.0.1:") : status === 0) return stdout;
    throw new Error(`${name} ${args.join(" ")} ended with status ${status}\n${stdout}${stderr}`);
  }

  /** A command that opens a window is ended once it has printed its address. */
  async spawn(name, args, input, opensWindow) {
    const flags = opensWindow ? ["--no-open", "--port", "0"] : [];
    const child = spawn(process.execPath, [PROGRAMS[name], ...args, ...flags], {
      cwd: this.cwd,
      env: this.env,
    });
    child.stdin.end(input);
    let stdout = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      stdout += chunk;
      if (opensWindow && stdout.includes("\n")) child.kill();
    });
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
    return { status, stdout, stderr };
  }

  /** Links what npm would install, without the network. */
  install() {
    mkdirSync(join(this.cwd, "node_modules", "@types"), { recursive: true });
    for (const [name, version] of Object.entries(this.packageJson.devDependencies)) {
      const source = /^file:(.*)/.exec(version)?.[1] ?? packagePath("node_modules", name);
      symlinkSync(source, join(this.cwd, "node_modules", name), "junction");
    }
  }

  get packageJson() {
    return JSON.parse(readFileSync(join(this.cwd, "package.json"), "utf8"));
  }
}

function split(words, operator) {
  const parts = [[]];
  for (const word of words) {
    if (word === operator) parts.push([]);
    else parts.at(-1).push(word);
  }
  return parts;
}

function unquoted(word) {
  if (/^"[^$`\\]*"$/.test(word)) return word.slice(1, -1);
  if (/[^\w.,/:=+-]/.test(word)) throw new Error(`not every shell would read this as it is written: ${word}`);
  return word;
}
