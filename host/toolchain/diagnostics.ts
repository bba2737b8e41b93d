import * as as from "assemblyscript";
import { InputError } from "../base/errors.js";
import { printable } from "../base/text.js";
import { adviceOn } from "./advice.js";
import { withoutPaths } from "./names.js";
import { shownPath } from "./paths.js";
import { fileOf, mappedPath } from "./sources.js";

const MOST_SHOWN = 10;
const WIDEST_EXCERPT = 120;

/** Throws the program's errors, or else returns its warnings, each with its place and source line. */
export function checkDiagnostics(program: as.Program, dir: string): string[] {
  const files = program.sources.map((source) => source.internalPath);
  const described = (category: as.DiagnosticCategory, label: string) => {
    const found = program.diagnostics.filter((diagnostic) => diagnostic.category === category);
    return [...new Set(found.map((diagnostic) => describe(diagnostic, label, files, dir)))];
  };
  const errors = described(as.DiagnosticCategory.Error, "error");
  if (errors.length === 0) return described(as.DiagnosticCategory.Warning, "warning");
  const more = errors.length > MOST_SHOWN ? [`and ${errors.length - MOST_SHOWN} more`] : [];
  throw new InputError([...errors.slice(0, MOST_SHOWN), ...more].join("\n"));
}

function describe(
  { message, range }: as.DiagnosticMessage,
  label: string,
  files: string[],
  dir: string,
): string {
  const plain = message.replace(/(?<!File )'([^']+)'/g, (_, name) => `'${withoutPaths(name, files)}'`);
  const text = `${label}: ${printable(adviceOn(message) ?? plain.replaceAll("~lib/", ""))}`;
  if (!range) return text;
  const { source } = range;
  const file = fileOf(source.normalizedPath, dir);
  const [line, column] = [source.lineAt(range.start), source.columnAt()];
  const place = `${file ? shownPath(file) : mappedPath(source.normalizedPath)}:${line}:${column}`;
  return `${place}: ${text}\n${excerpt(source.text.split("\n")[line - 1] ?? "", column - 1, range.end - range.start)}`;
}

function excerpt(line: string, start: number, length: number): string {
  const shown = (text: string) => printable(text.replaceAll("\t", " "));
  const before = shown(line.slice(Math.max(0, start - WIDEST_EXCERPT / 2), start)).trimStart();
  const rest = shown(line.slice(start, start + WIDEST_EXCERPT - before.length));
  const marks = "^".repeat(Math.max(1, Math.min(length, rest.length)));
  return `    ${before}${rest}\n    ${" ".repeat(before.length)}${marks}`;
}
