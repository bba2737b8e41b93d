// Makes a fresh clone ready for `npm start` and `npm test`. Plain JavaScript: nothing is installed yet.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const installed = modified("node_modules/.package-lock.json") >= modified("package-lock.json");
// `npm ci` builds too, through `prepare`.
const command = installed ? "npm run --silent build" : "npm ci --include=dev --no-audit --no-fund";
process.exit(spawnSync(command, { stdio: "inherit", shell: true }).status ?? 1);
