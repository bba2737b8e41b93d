import { printable } from "../../base/printable.js";
import { NUMERIC_OPTIONS } from "../../machine/options.js";
import type { RunFlags } from "../options.js";

const REPEATED_FLAGS = [
  "scenario",
  "keys",
  "script",
  "card",
  "open",
  "store",
  ...NUMERIC_OPTIONS,
  "costModel",
] as const;

/** Gives the command that takes a picture of one frame of a run. */
export type ShotCommand = (frame: number) => string;

export function shotCommand(rom: string, flags: RunFlags): ShotCommand {
  const words = REPEATED_FLAGS.flatMap((name) => {
    const value = flags[name];
    if (value === undefined) return [];
    return [
      `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
      name === "keys" ? oneLine(String(value)) : String(value),
    ];
  });
  const start = ["handset", "shot", rom, ...words].map(shellWord).join(" ");
  return (frame) => printable(`${start} --frames ${frame + 1} -o frame-${frame}.png`);
}

function oneLine(keys: string): string {
  return keys
    .replace(/\/\/.*/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Double quotes mean the same to every shell, but for a few characters that only single quotes protect. */
function shellWord(word: string): string {
  if (/^[\w./:+=@-]+$/.test(word)) return word;
  if (process.platform === "win32" || !/["$`\\!]/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}
