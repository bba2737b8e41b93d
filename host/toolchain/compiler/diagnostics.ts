import * as as from "assemblyscript";
import { InputError } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { suggestion } from "../../base/suggestion.js";
import { shownPath } from "../../files/paths.js";
import { withoutPaths } from "../symbols/names.js";
import { ADVICE, adviceOn } from "./advice.js";
import type { ProgramKind } from "./settings.js";
import { fileOf, mappedPath } from "./sources.js";

const MOST_SHOWN = 10;
const WIDEST_EXCERPT = 120;
/** The handset is 32-bit for good. */
const PORTABILITY =
  as.DiagnosticCode
    .Conversion_from_type_0_to_1_will_require_an_explicit_cast_when_switching_between_32_64_bit;
const ALL_ADVICE = new Set(Object.values(ADVICE));
/** Advice that often follows from another mistake in the same line. */
const SYMPTOMS = [ADVICE.float, ADVICE.notText];

interface Problem {
  message: string;
  range: as.Range | null;
}

/** Throws the program's errors, or else returns its warnings, each with its place and source line. */
export function checkDiagnostics(program: as.Program, kind: ProgramKind, dir: string): string[] {
  const described = (category: as.DiagnosticCategory, label: string) => {
    const problems = program.diagnostics
      .filter((diagnostic) => diagnostic.category === category && diagnostic.code !== PORTABILITY)
      .map(({ message, range }) => ({
        message: adviceOn(message, kind) ?? reworded(message, program),
        range,
      }));
    return [...new Set(causes(problems).map((problem) => describe(problem, label, dir)))];
  };
  const errors = described(as.DiagnosticCategory.Error, "error");
  if (errors.length === 0) return described(as.DiagnosticCategory.Warning, "warning");
  const more = errors.length > MOST_SHOWN ? [`and ${errors.length - MOST_SHOWN} more`] : [];
  throw new InputError([`the ${kind} does not compile`, ...errors.slice(0, MOST_SHOWN), ...more].join("\n"));
}

/** One complaint a line, the one that says most: a float or a string upsets all that is around it. */
function causes(problems: Problem[]): Problem[] {
  const worth = ({ message }: Problem) => (SYMPTOMS.includes(message) ? 1 : ALL_ADVICE.has(message) ? 2 : 0);
  const byLine = new Map<string, Problem>();
  for (const problem of problems) {
    const { range } = problem;
    const line = range
      ? `${range.source.normalizedPath}:${range.source.lineAt(range.start)}`
      : problem.message;
    const rival = byLine.get(line);
    if (!rival || worth(problem) > worth(rival)) byLine.set(line, problem);
  }
  return [...byLine.values()];
}

/** The compiler's message in the user's terms: no internal paths, and a hint for a misspelt import. */
function reworded(message: string, program: as.Program): string {
  const [, module, member] = /^Module '(.+)' has no exported member '(.+)'/.exec(message) ?? [];
  if (module) {
    const file = program.filesByName.get(module) ?? program.filesByName.get(`${module}/index`);
    const remedy = module.endsWith("handset-sim/flash") ? '; list it under "flash" in handset.json' : "";
    const hint = suggestion(member, file?.exports?.keys() ?? []) || remedy;
    return `"${mappedPath(module)}" exports no ${member}${hint}`;
  }
  const files = program.sources.map((source) => source.internalPath);
  return message
    .replace(/(?<!File )'([^' ]+)'/g, (_, name) => `'${withoutPaths(name, files)}'`)
    .replaceAll("~lib/", "");
}

function describe({ message, range }: Problem, label: string, dir: string): string {
  const text = `${label}: ${printable(message)}`;
  if (!range) return text;
  const { source, start, end } = range;
  const line = source.text.split("\n")[source.lineAt(start) - 1] ?? "";
  const column = source.columnAt();
  return `${shownPlace(range, dir)}: ${text}\n${excerpt(line, column - 1, end - start)}`;
}

/** The file, line and column at which `range` starts. */
export function shownPlace({ source, start }: as.Range, dir: string): string {
  return `${shownSource(source.normalizedPath, dir)}:${source.lineAt(start)}:${source.columnAt()}`;
}

/** How a message names one of the compiler's paths. */
export function shownSource(path: string, dir: string): string {
  const file = fileOf(path, dir);
  return file ? shownPath(file) : mappedPath(path);
}

function excerpt(line: string, start: number, length: number): string {
  const shown = (text: string) => printable(text.replaceAll("\t", " "));
  const before = shown(line.slice(Math.max(0, start - WIDEST_EXCERPT / 2), start)).trimStart();
  const rest = shown(line.slice(start, start + WIDEST_EXCERPT - before.length));
  const marks = "^".repeat(Math.max(1, Math.min(length, rest.length)));
  return `    ${before}${rest}\n    ${" ".repeat(before.length)}${marks}`;
}
