// Finds the string literals of a program, so that the fonts get their glyphs and no text is garbled in silence.
import * as as from "assemblyscript";
import { libraryFiles } from "assemblyscript/asc";
import { decodeExactText } from "../../base/decode-text.js";
import { unlessRefused } from "../../base/errors.js";
import { PANIC } from "../compiler/sdk-names.js";
import { fileOf, isLibrary, MAX_SOURCE_BYTES, SDK } from "../compiler/sources.js";
import type { Workspace } from "../workspace.js";
import { BEYOND_ASCII, type Fonts } from "./fonts.js";

/** What a byte that is not UTF-8 is read as. */
const REPLACEMENT = "\ufffd";
/** Their text goes to the serial console, which needs no font. */
const CONSOLE_CALLS = [`${SDK}console/log`, PANIC, "~lib/builtins/assert"];

/** A variable that is not at the top of a file goes by its name. */
type Variable = as.Element | string;

/** Where the value of an expression goes. */
interface Use {
  isForConsole: boolean;
  /** The variable whose first value it is part of. */
  variable: Variable | null;
}

interface Literal extends Use {
  text: string;
  range: as.Range;
}

/** Adds errors and warnings to the program's. A generator draws nothing, so it is given no `fonts`. */
export function checkLiterals(program: as.Program, fonts: Fonts | null, workspace: Workspace): void {
  const files = [...program.filesByName.values()].filter(({ source }) => isOfProject(source));
  const { literals, variablesUsed } = scan(files);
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
    const isShown = !isForConsole && variablesUsed.get(variable) !== "console";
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

function scan(files: as.File[]) {
  const literals: Literal[] = [];
  /** "console" if every use of the variable is on its way there. */
  const variablesUsed = new Map<Variable | null, "console" | "other">();
  const visit = (node: as.Node, use: Use, file: as.File): void => {
    if (node instanceof as.ImportStatement || node instanceof as.ExportStatement) return;
    const variableOf = (name: as.IdentifierExpression) => declarationIn(file, name) ?? name.text;
    const text = textOf(node);
    if (BEYOND_ASCII.test(text)) literals.push({ ...use, text, range: node.range });
    const used = node instanceof as.IdentifierExpression ? variableOf(node) : declarationIn(file, node);
    if (used && variablesUsed.get(used) !== "other")
      variablesUsed.set(used, use.isForConsole ? "console" : "other");
    const callee = node instanceof as.CallExpression ? declarationIn(file, node.expression) : null;
    const isForConsole =
      use.isForConsole ||
      node instanceof as.ThrowStatement ||
      CONSOLE_CALLS.includes(callee?.internalName ?? "");
    const declared = node instanceof as.VariableDeclaration ? node.name : null;
    const variable = declared ? variableOf(declared) : node instanceof as.Expression ? use.variable : null;
    for (const child of childrenOf(node))
      if (child !== declared) visit(child, { isForConsole, variable }, file);
  };
  for (const file of files) {
    for (const statement of file.source.statements)
      visit(statement, { isForConsole: false, variable: null }, file);
  }
  return { literals, variablesUsed };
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

/** What a name such as `x` or `a.b` stands for at the top of `file`. Unlike the resolver, this settles no types. */
function declarationIn(file: as.File, name: as.Node): as.Element | null {
  if (name instanceof as.IdentifierExpression) return file.lookup(name.text);
  if (!(name instanceof as.PropertyAccessExpression)) return null;
  return declarationIn(file, name.expression)?.getMember(name.property.text) ?? null;
}

/** A file may really hold the replacement character. */
function isUnicodeFile(source: as.Source, { dir, inputs }: Workspace): boolean {
  const file = fileOf(source.normalizedPath, dir);
  const read = (path: string) => decodeExactText(inputs.read(path, MAX_SOURCE_BYTES, "a source file"));
  return file !== null && unlessRefused(() => read(file)) !== null;
}
