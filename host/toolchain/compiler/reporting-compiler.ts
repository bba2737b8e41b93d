import * as as from "assemblyscript";
import { isLibrary, isUsers, SDK } from "./sources.js";

/** Knows which of the user's code it is at, so that an error or a crash deep inside a library has a line to name. */
export class ReportingCompiler extends as.Compiler {
  /** The innermost declaration, statement or expression of the user's that is being compiled. A crash leaves it set. */
  usersCode: as.Node | null = null;

  /** Reports an error, by default at the user's code that led to it. */
  refuse(message: string, range = this.usersCode?.range ?? null): void {
    this.error(as.DiagnosticCode.User_defined_0, range, message);
    this.dropPrefix(message);
  }

  protected warn(message: string, range: as.Range): void {
    this.warning(as.DiagnosticCode.User_defined_0, range, message);
    this.dropPrefix(message);
  }

  override compileTopLevelStatement(statement: as.Statement, body: as.ExpressionRef[]): void {
    this.at(statement, () => super.compileTopLevelStatement(statement, body));
  }

  override compileFunction(instance: as.Function, forceStdAlternative?: boolean): boolean {
    return this.at(instance.identifierNode, () => super.compileFunction(instance, forceStdAlternative));
  }

  override compileStatement(statement: as.Statement): as.ExpressionRef {
    return this.at(statement, () => super.compileStatement(statement));
  }

  override compileExpression(expression: as.Expression, type: as.Type, constraints?: as.Constraints) {
    const reported = this.diagnostics.length;
    const code = this.at(expression, () => super.compileExpression(expression, type, constraints));
    if (this.diagnostics.length > reported && isUsers(expression)) this.blame(expression, reported);
    return code;
  }

  private at<T>(node: as.Node, compile: () => T): T {
    const outer = this.usersCode;
    // The compiler gives its native source to the nodes that it makes up.
    if (isUsers(node) && !node.range.source.isNative) this.usersCode = node;
    const compiled = compile();
    this.usersCode = outer;
    return compiled;
  }

  /** The user cannot edit the standard library, so an error in it is reported at the code that used it. */
  private blame(expression: as.Expression, firstDiagnostic: number): void {
    for (const diagnostic of this.diagnostics.slice(firstDiagnostic)) {
      const path = diagnostic.range?.source.normalizedPath ?? "";
      if (isLibrary(path) && !path.startsWith(SDK)) diagnostic.range = expression.range;
    }
  }

  /** The compiler has put words of its own before the message. */
  private dropPrefix(message: string): void {
    const reported = this.diagnostics.at(-1);
    if (reported?.message.endsWith(message)) reported.message = message;
  }
}
