// The small functions through which the meter passes between the host and the ROM's code.
import { IMPORT_NAMES, type ImportName } from "../imports.js";
import type { RomFunction } from "../module.js";
import { METER_ADDRESS } from "./backstage.js";
import { type Context, FIRST_FUNCTION } from "./context.js";
import { Ledger } from "./ledger.js";
import { declareLocals, Locals } from "./locals.js";
import { enterNode, leaveNode } from "./probes.js";

/** Stands in for an import, in calls and in the table. It takes no stack, and the host charges its price. */
export function writeImportGate(context: Context, fn: RomFunction, index: number): void {
  const { out, sites, model, probes } = context;
  const name = fn.imported as ImportName;
  const locals = new Locals(fn, probes.profile);
  const ledger = new Ledger(out, sites, locals.meter);
  declareLocals(out, locals.runs);
  enterNode(context, locals, index);
  ledger.mayTrap(null);
  pushParameters(context, fn);
  out.code`call ${IMPORT_NAMES.indexOf(name)} i32.const 0 i64.load ${METER_ADDRESS}`;
  ledger.take();
  // Without a loop around it, a row of long copies would still keep the host busy.
  if (model.imports[name].perByte > 0) ledger.checkWatchdog(null);
  leaveNode(context, locals);
  ledger.push();
  out.op("end");
}

/** What the host calls in place of function `index`. */
export function writeEntryGate(context: Context, fn: RomFunction, index: number): void {
  const { out, sites } = context;
  const meter = fn.signature.params.length;
  declareLocals(out, [{ count: 1, type: "i64" }]);
  sites.add(out.length, null, 0);
  pushParameters(context, fn);
  out.code`
    i32.const 0 i64.load ${METER_ADDRESS} call ${FIRST_FUNCTION + index} local.set ${meter}
    i32.const 0 local.get ${meter} i64.store ${METER_ADDRESS} end`;
}

function pushParameters({ out }: Context, { signature }: RomFunction): void {
  for (let index = 0; index < signature.params.length; index++) out.code`local.get ${index}`;
}
