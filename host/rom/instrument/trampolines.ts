// The small functions through which the meter passes between the host and the ROM's code.
import type { DeviceImport } from "../../devices/index.js";
import type { FunctionPrices } from "../cost/price.js";
import type { RomFunction } from "../module.js";
import type { Context } from "./context.js";
import { FLASH_ADDRESS, METER_ADDRESS } from "./host-memory.js";
import { Locals } from "./locals.js";
import { MeterWriter } from "./meter-writer.js";
import type { FunctionWriter } from "./probe.js";

/** Declares the locals of the ROM's function `index`, and lets the probes see it start. */
export function beginFunction(
  context: Context,
  index: number,
  prices: FunctionPrices | null,
): FunctionWriter {
  const { out, rom, sites, probes } = context;
  const fn = rom.module.functions[index];
  const locals = new Locals(fn, context.probeLocals);
  const meter = new MeterWriter(out, sites, locals, (cause) => {
    for (const probe of probes) probe.computed?.(writer, locals.computed, cause);
  });
  const writer = { out, locals, meter, index, prices };
  out.locals(locals.runs);
  sites.add(out.length, fn.code[0] ?? null, 0);
  for (const probe of probes) probe.enter?.(writer);
  return writer;
}

/** Stands in for an import, in calls and in the table. It takes no stack, and the host charges its price. */
export function writeImportTrampoline(context: Context, imported: DeviceImport, index: number): void {
  const { out, rom, probes } = context;
  const writer = beginFunction(context, index, null);
  const { meter } = writer;
  const callHost = (): void => {
    meter.mayTrap(null);
    pushParameters(context, rom.module.functions[index]);
    // A ROM's imports are its first functions, and the host's are imported in the same order.
    out.code`call ${index} i32.const 0 i64.load ${METER_ADDRESS}`;
    meter.pop();
  };
  if (imported.name === "flash_read8") {
    out.code`local.get 0`;
    writeFlashByte(context, writer, imported, callHost);
  } else callHost();
  // The watchdog is tested here too, since many long copies could keep the host busy even without a loop.
  if (imported.price.perByte > 0) meter.checkWatchdog(null);
  for (const probe of probes) probe.leave?.(writer);
  meter.push();
  out.op("end");
}

/**
 * `flash_read8` of the address on the operand stack, as a plain load, since table look-ups sit in inner loops.
 * An address out of range is left in the first scratch local for `fault`, which must not return.
 */
export function writeFlashByte(
  { out, rom, probes, model }: Context,
  writer: FunctionWriter,
  { price }: DeviceImport,
  fault: () => void,
): void {
  const { locals, meter } = writer;
  const address = locals.scratch("i32", 0);
  const { pending, stored } = meter;
  out.code`local.tee ${address} i32.const ${rom.flash.length} i32.ge_u if`;
  fault();
  out.code`unreachable end local.get ${address} i32.load8_u ${FLASH_ADDRESS}`;
  meter.resume({ pending: pending + (model.flashIsMapped ? 0 : price.fixed), stored });
  for (const probe of probes) probe.flashByte?.(writer, address);
}

/** What the host calls in place of function `index`. */
export function writeEntryTrampoline(context: Context, index: number): void {
  const { out, rom, sites, firstFunction } = context;
  const fn = rom.module.functions[index];
  const meter = fn.signature.params.length;
  out.locals([{ count: 1, type: "i64" }]);
  sites.add(out.length, null, 0);
  pushParameters(context, fn);
  out.code`
    i32.const 0 i64.load ${METER_ADDRESS} call ${firstFunction + index} local.set ${meter}
    i32.const 0 local.get ${meter} i64.store ${METER_ADDRESS} end`;
}

function pushParameters({ out }: Context, { signature }: RomFunction): void {
  for (let index = 0; index < signature.params.length; index++) out.code`local.get ${index}`;
}
