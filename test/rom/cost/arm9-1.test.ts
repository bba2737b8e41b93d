// arm9-1 is released: a change to any count here breaks every budget that was set under it.
import { describe, expect, it } from "vitest";
import { counted, cyclesOf, terse } from "./cycles.js";

const TABLE = "(table 1 funcref) (elem (i32.const 0) $f) (func $f)";

describe("arm9-1", () => {
  it.each([
    ["locals, constants and blocks", "(block (loop (local.set $t (local.tee $i #7)) (nop))) (return)", {}, 0],
    ["eqz and wrap", "(drop (eqz (i32.wrap_i64 $x))) (drop (i64.eqz $x))", {}, 0],
    ["shifts by a constant", "(drop (rotl (shr_u (shl $a #3) #1) #9))", {}, 0],
    ["a shift by a variable", "(drop (shl $a $b))", {}, 1],
    ["arithmetic, a comparison and select", "(drop (select (add $a $b) $c (lt_s $a $b)))", {}, 1 + 1 + 1],
    ["multiplication by a constant", "(drop (mul $a #12345))", {}, 1],
    ["a constant that comes first", "(drop (mul #12345 $a))", {}, 3],
    ["words", "(store $a (load $b))", {}, 1 + 1],
    ["bytes and halfwords", "(store8 $a (load16_s (load8_u $b)))", {}, 2 + 2 + 1],
    ["globals", "(global.set $g (global.get $g))", {}, 2 + 2],
    ["i64 operations", "(drop (i64.mul (i64.add $x $y) (i64.shl $x ##1)))", {}, 2 + 2 + 12],
    ["an if that runs into its else", "(if $a (then) (else (nop)))", { a: 1 }, 1 + 1],
    ["an if that skips to its else", "(if $a (then) (else (nop)))", { a: 0 }, 1],
    ["forward branches", "(block (br_if 0 $a) (br 0))", {}, 1 + 1],
    ["br_table", "(block (br_table 0 0 $a))", {}, 8],
    ["ten turns of a loop closed by br", counted(""), { a: 10 }, 11 * (1 + 1) + 10 * (1 + 2)],
    [
      "ten turns of one closed by br_if",
      "(loop (br_if 0 (local.tee $a (sub $a #1))))",
      { a: 10 },
      10 * (1 + 3),
    ],
    ["a call", "(call $f)", { rest: "(func $f)" }, 9],
    ["an indirect call", "(call_indirect $a)", { rest: TABLE }, 11],
    ["division by a constant", "(drop (rem_u (div_s $a #7) #10))", {}, 6 + 6],
    ["1000 / 3, a quotient of nine bits", "(drop (div_u $a $b))", { a: 1000, b: 3 }, 40 + 7 * 9],
    ["-1000 % 3", "(drop (rem_s $a $b))", { a: -1000, b: 3 }, 40 + 7 * 9],
    ["3 / 1000", "(drop (div_u $a $b))", { a: 3, b: 1000 }, 40],
    ["bit counts", "(drop (clz (ctz (popcnt $a)))) (drop (i64.clz $x))", {}, 3 * 22 + 40],
  ])("prices %s", (_name, body, given, cycles) => {
    expect(cyclesOf("arm9-1", terse(body), given)).toBe(cycles);
  });
});
