// The compiler leaves out whatever follows a statement that it believes never ends. A `break` can make it believe that wrongly.
import * as as from "assemblyscript";
import { childrenOf, kindOf } from "../../optimiser/tree.js";
import { branchesTo } from "./value-ranges.js";

type Compile = (statement: as.Statement) => as.ExpressionRef;

const ENDINGS = as.FlowFlags.Terminates | as.FlowFlags.Returns | as.FlowFlags.Throws | as.FlowFlags.Continues;

/** Compiles any statement by way of `compile`, and leaves `flow` knowing truly whether the next one is reached. */
export function compileKeepingFlow(
  statement: as.Statement,
  flow: as.Flow,
  compile: Compile,
): as.ExpressionRef {
  if (statement instanceof as.ForStatement) return compileFor(statement, flow, compile);
  if (statement instanceof as.SwitchStatement) return compileSwitch(statement, flow, compile);
  return compile(statement);
}

/** Outside any other loop, the compiler takes a `break` in `for (;;)` to leave the function, since neither has a label. */
function compileFor(loop: as.ForStatement, flow: as.Flow, compile: Compile): as.ExpressionRef {
  const { breakLabel } = flow;
  flow.breakLabel ??= "(outside the loop)";
  const code = compile(loop);
  flow.breakLabel = breakLabel;
  // A loop that a `break` can leave lies in a block of its own. With no `break`, a function need not return after it.
  const isEndless =
    !loop.condition &&
    [code, ...childrenOf(code)].some((node) => kindOf(node) === "Loop") &&
    !isNamedBlock(code);
  if (!isEndless) return code;
  flow.set(as.FlowFlags.Terminates);
  return flow.program.module.block(null, [code, flow.program.module.unreachable()]);
}

function isNamedBlock(node: as.ExpressionRef): boolean {
  return kindOf(node) === "Block" && as.getBlockName(node) !== null;
}

/** The compiler overlooks a `break` in a case that ends with `return`, `throw` or `continue`. */
function compileSwitch(choice: as.SwitchStatement, flow: as.Flow, compile: Compile): as.ExpressionRef {
  const code = compile(choice);
  if (flow.is(as.FlowFlags.Terminates) && kindOf(code) === "Block" && branchesTo(code).length > 0) {
    flow.set(flow.deriveConditionalFlags());
    flow.unset(ENDINGS);
  }
  return code;
}
