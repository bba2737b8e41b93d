// Turns wasm2c's output into the C that a firmware author would have written.

/** In order. Most remove the instance pointer, which would take a register and an argument. */
const REWRITES: [RegExp, string][] = [
  // What only an embedder calls.
  [/^\/\* export: .*?^\}$/gms, ""],
  [/^(static \w+ wrap_|static void init_instance_import|\w+ wasm2c_rom_(free|get_func_type)).*?^\}$/gms, ""],
  [/^(FUNC_TYPE_T| *assert| *init_instance_import).*/gm, ""],
  [/\{RefFunc, \w+, \(\w+\)wrap_(\w+),.*/g, "(void*)$1,"],
  [/void wasm2c_rom_instantiate\(.*\)/g, "static void instantiate()"],
  [/instance->\w+\.data\[\w+\]\.module_instance(, )?/g, ""],
  [/\(\*\)\(void\*(, )?/g, "(*)("],
  [/&?instance->(w2c_memory|w2c_handset_instance)(, )?/g, ""],
  [/\bw2c_rom ?\* ?(instance)?(, )?/g, ""],
  [/instance->/g, ""],
  [/\(instance(, )?/g, "("],
  [/(CALL_INDIRECT\(.*), \);$/gm, "$1);"],
  [/_default32\(/g, "("],
];

function part(text: string, pattern: RegExp): string {
  const found = pattern.exec(text)?.[1];
  if (found === undefined) throw new Error(`wasm2c's output has changed: nothing matches ${pattern}`);
  return found;
}

/** A whole program for `arm/counter.c`, from the source and header of a module named `rom`. */
export function bareC(source: string, header: string): string {
  const globals = part(header, /typedef struct w2c_rom \{(.*?)\}/s).match(/\bu(32|64) \w+;/g) ?? [];
  const run = part(source, /^u32 w2c_rom_run\(.*?u32 ret = (\w+)/ms);
  const boot = /^void w2c_rom_boot\(.*?^ {2}(\w+)\(instance\)/ms.exec(source)?.[1];
  const program = [
    '#include "runtime.h"',
    ...globals.map((declaration) => `static ${declaration}`),
    part(source, /^(static \w+ w2c_rom_.*)/ms),
    `static void set_up(void) { instantiate(); ${boot ? `${boot}();` : ""} }`,
    `__attribute__((section(".entries"))) void* const entries[] = { set_up, ${run} };\n`,
  ].join("\n");
  return REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), program);
}
