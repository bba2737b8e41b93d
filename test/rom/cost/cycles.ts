import { machineOf } from "../../support/wat.js";

/**
 * The cycles of one call of a function with this body. It has `i32` parameters $a, $b and $c, `i64`
 * parameters $x and $y, and locals $i and $t. What the body leaves on the stack, it must drop.
 */
export function cyclesOf(costModel, body, { a = 0, b = 0, c = 0, x = 0n, y = 0n, rest = "" } = {}) {
  const machine = machineOf(
    `(global $g (mut i32) (i32.const 0))
     (func $run (export "run") (param $a i32) (param $b i32) (param $c i32) (param $x i64) (param $y i64)
       (local $i i32) (local $t i32) ${body}) ${rest}`,
    { costModel },
  );
  const call = machine.call("run", [a, b, c, x, y]);
  if (!call) throw new Error(machine.fault.message);
  return call.cycles;
}

/** Folded text with less noise: `$a` reads a local, `#4` and `##4` are constants, `add` is `i32.add`. */
export function terse(text) {
  const narrow =
    /\((add|sub|mul|and|or|xor|shl|eqz?|ne|clz|ctz|popcnt|(?:div|rem|shr|lt|gt)_[su]|rotl|load\w*|store\w*)\b/g;
  return text
    .replace(narrow, "(i32.$1")
    .replace(/##(-?\w+)/g, "(i64.const $1)")
    .replace(/#(-?\w+)/g, "(i32.const $1)")
    .replace(/(?<!(?:set|tee|param) )\$[abcxyit]\b/g, "(local.get $&)");
}

/** `for (; i < a; i++) body`, as AssemblyScript writes it. */
export function counted(body) {
  return `(loop $again (if (lt_s $i $a) (then ${body} (local.set $i (add $i #1)) (br $again))))`;
}
