// Finds the string literals of a program, so that the fonts get their glyphs and no text is garbled in silence.
import * as as from "assemblyscript";
import { libraryFiles } from "assemblyscript/asc";
import { decodeExactText } from "../../base/decode-text.js";
import { unlessRefused } from "../../base/errors.js";
import { fileOf, isLibrary, MAX_SOURCE_BYTES, SDK } from "../compiler/sources.js";
import type { Workspace } from "../workspace.js";
import { BEYOND_ASCII, type Fonts } from "./fonts.js";

/** What a byte that is not UTF-8 is read as. */
const REPLACEMENT = "\ufffd";
/** Their text goes to the serial console, which needs no font. */
const CONSOLE_CALLS = ["log", "panic", "assert"];

/** Where the value of an expression goes. */
interface Use {
  isForConsole: boolean;
  /** The variable whose first value it is part of. */
  variable: string | null;
}

interface Literal extends Use {
  text: string;
  range: as.Range;
}

/** Adds errors and warnings to the program's. A generator draws nothing, so it is given no `fonts`. */
export function checkLiterals(program: as.Program, fonts: Fonts | null, workspace: Workspace): void {
  const { literals, namesUsed } = scan(program.sources.filter(isOfProject));
  const report = (category: as.DiagnosticCategory, message: string, range: as.Range): void => {
    const diagnostic = as.DiagnosticMessage.create(as.DiagnosticCode.User_defined_0, category).withRange(
      range,
    );
    program.diagnostics.push(Object.assign(diagnostic, { message }));
  };
  for (const { text, range, isForConsole, variable } of literals) {
    if (range.toString().includes(REPLACEMENT) && !isUnicodeFile(range.source, workspace)) {
      report(as.DiagnosticCategory.Error, "this text is not UTF-8; save the file as UTF-8", range);
    }
    fonts?.use(text);
    const isShown = !isForConsole && namesUsed.get(variable ?? "") !== "console";
    const problem = isShown && fonts?.problemWith(text);
    if (problem) report(as.DiagnosticCategory.Warning, problem, range);
  }
}

/** The project's own files and the libraries that it has installed. */
export function isOfProject({ normalizedPath, internalPath }: as.Source): boolean {
  const isStandard =
    isLibrary(normalizedPath) && Object.hasOwn(libraryFiles, internalPath.replace("~lib/", ""));
  return !isStandard && !normalizedPath.startsWith(SDK);
}

function scan(sources: as.Source[]) {
  const literals: Literal[] = [];
  /** "console" if every use of the name is on its way there. */
  const namesUsed = new Map<string, "console" | "other">();
  const visit = (node: as.Node, use: Use, consoleCalls: string[]): void => {
    if (node instanceof as.ImportStatement || node instanceof as.ExportStatement) return;
    const text = textOf(node);
    if (BEYOND_ASCII.test(text)) literals.push({ ...use, text, range: node.range });
    if (node instanceof as.IdentifierExpression && namesUsed.get(node.text) !== "other") {
      namesUsed.set(node.text, use.isForConsole ? "console" : "other");
    }
    const isForConsole =
      use.isForConsole ||
      node instanceof as.ThrowStatement ||
      (node instanceof as.CallExpression && consoleCalls.includes(node.expression.range.toString()));
    const declared = node instanceof as.VariableDeclaration ? node.name : null;
    const variable = declared?.text ?? (node instanceof as.Expression ? use.variable : null);
    for (const child of childrenOf(node)) {
      if (child !== declared) visit(child, { isForConsole, variable }, consoleCalls);
    }
  };
  for (const source of sources) {
    const consoleCalls = [...CONSOLE_CALLS, ...aliasesIn(source)];
    for (const statement of source.statements) {
      visit(statement, { isForConsole: false, variable: null }, consoleCalls);
    }
  }
  return { literals, namesUsed };
}

export function childrenOf(node: as.Node): as.Node[] {
  return Object.values(node)
    .flat()
    .filter((child) => child instanceof as.Node);
}

/** The text of a literal, and "" for any other node. */
export function textOf(node: as.Node): string {
  if (node instanceof as.StringLiteralExpression) return node.value;
  return node instanceof as.TemplateLiteralExpression ? node.parts.join("") : "";
}

/** What a file calls `log` and `panic`, if it imports them under other names. */
function aliasesIn({ statements }: as.Source): string[] {
  return statements
    .filter((statement) => statement instanceof as.ImportStatement)
    .flatMap(({ declarations, namespaceName }) =>
      namespaceName
        ? CONSOLE_CALLS.map((name) => `${namespaceName.text}.${name}`)
        : (declarations ?? [])
            .filter(({ foreignName }) => CONSOLE_CALLS.includes(foreignName.text))
            .map(({ name }) => name.text),
    );
}

/** A file may really hold the replacement character. */
function isUnicodeFile(source: as.Source, { dir, inputs }: Workspace): boolean {
  const file = fileOf(source.normalizedPath, dir);
  const read = (path: string) => decodeExactText(inputs.read(path, MAX_SOURCE_BYTES, "a source file"));
  return file !== null && unlessRefused(() => read(file)) !== null;
}
