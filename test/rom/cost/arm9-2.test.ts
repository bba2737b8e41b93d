// arm9-2 is released: a change to any count here breaks every budget that was set under it.
import { describe, expect, it } from "vitest";
import { counted, cyclesOf, terse } from "./cycles.js";

function prices(cases) {
  it.each(cases)("%s", (_name, body, given, cycles) => {
    expect(cyclesOf("arm9-2", terse(body), { ...given, rest: terse(given.rest ?? "") })).toBe(cycles);
  });
}

const nops = (count) => "(nop) ".repeat(count);

describe("arm9-2 arithmetic", () => {
  prices([
    ["a result goes to a local for nothing", "(local.set $t (xor $a $b))", {}, 1],
    ["a copy and a constant take a move", "(local.set $t $a) (local.set $i #5)", {}, 1 + 1],
    ["a shift folds into the next operation", "(drop (add $a (shl $b #2)))", {}, 1],
    ["but only one does", "(drop (add (shl $a #1) (shl $b #2)))", {}, 1 + 1],
    ["and not beside a constant", "(drop (add (shl $b #2) #5))", {}, 1 + 1],
    ["nor when a local keeps it", "(drop (add $a (local.tee $t (shl $b #2))))", {}, 1 + 1],
    ["a shift by a variable", "(drop (add $a (shl $b $c)))", {}, 2 + 1],
    ["multiply and accumulate", "(drop (add $a (mul $b $c)))", {}, 4],
    ["times 8 is a shift", "(drop (add $a (mul $b #8)))", {}, 1],
    ["times 7 = 8 - 1", "(drop (mul #7 $a))", {}, 1],
    ["times 176 = 256 - 64 - 16", "(drop (mul $a #176))", {}, 2],
    ["times a ragged constant", "(drop (mul $a #0x9e3779b1))", {}, 5],
    [
      "division by constants",
      "(drop (div_s $a #8)) (drop (div_s $b #10)) (drop (rem_u $c #10))",
      {},
      3 + 7 + 9,
    ],
    ["1000 / 3, a quotient of nine bits", "(drop (div_u $a $b))", { a: 1000, b: 3 }, 30 + 6 * 9],
    ["-1000 % 3", "(drop (rem_s $a $b))", { a: -1000, b: 3 }, 50 + 6 * 9],
    ["a remainder after its quotient", "(drop (div_u $a $b)) (drop (rem_u $a $b))", { a: 1, b: 9 }, 30 + 2],
    ["but not of the other sign", "(drop (div_u $a $b)) (drop (rem_s $a $b))", { a: 1, b: 9 }, 30 + 50],
    ["nor of a new value", "(local.set $a (div_u $a #10)) (drop (rem_u $a #10))", {}, 7 + 9],
    ["bit counts", "(drop (clz (ctz (popcnt $a))))", {}, 24 + 24 + 20],
    ["sign extension", "(drop (i32.extend8_s $a))", {}, 2],
    ["none after a signed load", "(drop (i32.extend16_s (load16_s $a)))", {}, 1],
    ["a comparison as a number", "(local.set $t (lt_s $a $b))", {}, 1 + 2],
    ["select on a comparison", "(drop (select $a $b (lt_s $a $b)))", {}, 1 + 1],
    ["select on a number", "(drop (select $a $b $c))", {}, 1 + 1],
    ["select of a value or its successor", "(drop (select (add $a #1) $a (lt_s $a $b)))", {}, 1 + 1],
    ["a global is loaded once", "(global.set $g (add (global.get $g) (global.get $g)))", {}, 2 + 1 + 2],
    ["i64 logic", "(drop (i64.lt_u (i64.xor $x $y) (i64.shl $x ##3)))", {}, 2 + 2 + 2],
    ["i64 shift of a 32-bit value", "(drop (i64.shl ##1 $y))", {}, 6],
    ["a mask leaves one", "(drop (i64.shl (i64.and $x ##15) $y))", {}, 1 + 6],
    ["i64 shifts and rotations", "(drop (i64.rotl (i64.rotr (i64.shl $x $y) ##3) $y))", {}, 8 + 4 + 22],
    ["i64 multiplication", "(drop (i64.mul $x $y))", {}, 14],
    ["of two 32-bit values", "(drop (i64.mul (i64.extend_i32_u $a) (i64.extend_i32_u $b)))", {}, 1 + 1 + 7],
    ["i64 bit counts", "(drop (i64.clz (i64.popcnt $x)))", {}, 44 + 34],
  ]);
});

describe("arm9-2 memory", () => {
  prices([
    ["a base and a small offset", "(drop (load (add $a #4000)))", {}, 1],
    ["a base and a shifted index", "(drop (load (add $a (shl $b #2))))", {}, 1],
    ["halfwords have no shifted index", "(drop (load16_u (add $a (shl $b #1))))", {}, 1 + 1],
    ["and a shorter offset", "(drop (load16_u offset=255 $a)) (drop (load16_u offset=256 $a))", {}, 1 + 2],
    ["an array at a fixed address", "(drop (load (add (shl $a #2) #80000)))", {}, 1 + 1 + 1],
    ["the same by its offset", "(drop (load offset=80000 (shl $a #2)))", {}, 1 + 1 + 1],
    ["a fixed address", "(store #80000 $a)", {}, 1 + 1],
    ["64 bits", "(i64.store $a (i64.load $b))", {}, 2 + 2],
    ["comparing a word at once stalls 1", "(drop (eq (load $a) $b))", {}, 1 + 1 + 1],
    ["comparing a byte at once stalls 2", "(drop (eq (load8_u $a) $b))", {}, 1 + 2 + 1],
    ["other work hides the stall", "(drop (eq (load8_u $a) (xor $b $c)))", {}, 1 + 1 + 1 + 1],
    ["arithmetic waits a cycle less", "(drop (add (load8_u $a) $b)) (drop (add (load $a) $b))", {}, 3 + 2],
    ["a store does not wait", "(store8 $a (load8_u $b))", {}, 1 + 1],
  ]);
});

describe("arm9-2 registers", () => {
  const read = "(drop (load $a))";
  const element = "(drop (load (add (shl $a #2) #80000)))";
  const call = { rest: "(func $f)" };
  prices([
    ["a load is not repeated", read + read, {}, 1],
    ["however its address is written", "(drop (load offset=4 $a)) (drop (load (add $a #4)))", {}, 1 + 1],
    ["or computed", element + element, {}, 3 + 2],
    ["but another width is loaded", `${read} (drop (load8_u $a))`, {}, 1 + 1],
    ["and another sign", "(drop (load8_s $a)) (drop (load8_u $a))", {}, 1 + 1],
    ["and through a local that has changed", `${read} (local.set $a (xor $a $b)) ${read}`, {}, 1 + 1 + 1],
    ["a stored word is not loaded", `(store $a $b) ${read}`, {}, 1],
    ["a stored byte is", "(store8 $a $b) (drop (load8_u $a))", {}, 1 + 1],
    ["a store beside it changes nothing", `${read} (store offset=4 $a $b) ${read}`, {}, 1 + 1],
    ["one that overlaps does", `${read} (store8 offset=3 $a $b) ${read}`, {}, 1 + 1 + 1],
    ["as does one that might", `${read} (store offset=4 $b $b) ${read}`, {}, 1 + 1 + 1],
    ["and a call", `${read} (call $f) ${read}`, call, 1 + 1 + 1],
    ["unless it is on the way out", `${read} (if $b (then (call $f) (return))) ${read}`, call, 1 + 2],
    ["what is known holds inside an if", `${read} (if $b (then ${read}))`, { b: 1 }, 1 + 1],
    ["what an if learns does not hold after it", `(if $b (then ${read})) ${read}`, { b: 1 }, 1 + 1 + 1],
    ["nothing holds in a new loop", `${read} (loop ${read})`, {}, 1 + 1 + 1],
    ["nor after one", `${read} ${counted("(store $b $b)")} ${read}`, {}, 1 + 1 + 1 + 1],
    [
      "nor where a branch lands",
      `${read} (block (if $b (then (store $b $b) (br 1)))) ${read}`,
      {},
      1 + 2 + 1,
    ],
    ["a value lasts 64 instructions", read + nops(61) + read, {}, 1],
    ["and no more", read + nops(62) + read, {}, 1 + 1],
    ["a global outlasts a store", "(store $a (global.get $g)) (drop (global.get $g))", {}, 2 + 1],
  ]);
});

describe("arm9-2 branches", () => {
  const two = "(store $c $c) (store $c $c)";
  const six = `${two} ${two} ${two}`;
  const both = (second) => `(block (br_if 0 (if (result i32) (lt_s $a $b) (then ${second}) (else #0))))`;
  const slow = "(lt_s (mul $b $b) $c)";
  prices([
    ["compare and fall through", "(block (br_if 0 (lt_s $a $b)))", {}, 1 + 1],
    ["compare and branch", "(block (br_if 0 (eqz (lt_s $a $b))))", {}, 1 + 3],
    ["a number must be compared", "(block (br_if 0 $a))", {}, 1 + 1],
    ["arithmetic sets the flags", "(block (br_if 0 (ne (and $a $b) #0)))", {}, 1 + 1],
    ["two comparisons joined", "(block (br_if 0 (or (lt_s $a $b) (lt_s $b $c))))", {}, 1 + 1 + 1],
    ["a third", "(block (br_if 0 (or (or (lt_s $a $b) (lt_s $b $c)) (lt_s $c $a))))", {}, 3 + 1 + 1],
    ["a range from zero", "(block (br_if 0 (or (lt_s $a #0) (gt_s $a #9))))", {}, 1 + 1],
    ["any other range", "(block (br_if 0 (or (lt_s $a #-1) (gt_s $a #9))))", {}, 1 + 1 + 1],
    ["two equalities are no range", "(block (br_if 0 (or (ne $a #0) (eq $a #9))))", {}, 1 + 1 + 1],
    ["&& as a select", "(block (br_if 0 (select (lt_s $a $b) #0 $c)))", {}, 1 + 1 + 2 + 1],
    ["br and return", "(block (br 0)) (return)", {}, 2 + 2],
    ["br_table", "(block (br_table 0 0 $a))", {}, 7],
    ["a short if is conditional", `(if $a (then ${two}))`, { a: 1 }, 1 + 2],
    ["and takes as long when false", `(if $a (then ${two}))`, { a: 0 }, 1 + 2],
    ["so do both of two short arms", `(if $a (then ${two}) (else (store $c $c)))`, { a: 1 }, 1 + 2 + 1],
    ["whichever is chosen", `(if $a (then ${two}) (else (store $c $c)))`, { a: 0 }, 1 + 2 + 1],
    ["a long if is entered", `(if $a (then ${six}))`, { a: 1 }, 1 + 1 + 6],
    ["or jumped over", `(if $a (then ${six}))`, { a: 0 }, 1 + 3],
    ["its first arm jumps over its second", `(if $a (then ${six}) (else ${two}))`, { a: 1 }, 1 + 1 + 6 + 2],
    ["an early return, taken", "(if $a (then (return)))", { a: 1 }, 1 + 1 + 2],
    ["and not taken", "(if $a (then (return)))", { a: 0 }, 1 + 1],
    ["&& makes no number", both(slow), { b: 1 }, 1 + 1 + 4 + 1 + 1],
    ["and can stop short", both(slow), {}, 1 + 2 + 1],
    ["a quick second half is conditional", both("(lt_s $b $c)"), { b: 1 }, 1 + 1 + 1],
    ["and takes as long when skipped", both("(lt_s $b $c)"), {}, 1 + 1 + 1],
  ]);
});

describe("arm9-2 loops", () => {
  // Entering takes 1, and so does a pointer.
  // Each turn compares (1) and branches back (3); the last comparison is the 1 at the end.
  const fill = "(store (add (shl $i #2) #80000) $b)";
  const invariant = "(store $c (mul $b $b))";
  const bump = "(global.set $g (add (global.get $g) #1))";
  prices([
    ["an empty one", counted(""), { a: 10 }, 1 + 10 * (4 + 1) + 1],
    [
      "one that counts down",
      "(loop (br_if 0 (local.tee $a (sub $a #1))))",
      { a: 10 },
      1 + 9 * (1 + 3) + (1 + 1),
    ],
    ["an index becomes a pointer", counted(fill), { a: 10 }, 2 + 10 * (4 + 1) + 1],
    [
      "a counter that is stored stays",
      counted("(store (shl $i #2) $i)"),
      { a: 10 },
      2 + 10 * (4 + 1 + 1) + 1,
    ],
    ["what does not change is done once", counted(invariant), { a: 10 }, 1 + 4 + 10 * (4 + 1 + 1) + 1],
    ["but not in a long loop", counted(invariant + nops(300)), { a: 10 }, 1 + 10 * (4 + 1 + 4 + 1) + 1],
    ["and never a division", counted("(drop (div_u $c $b))"), { a: 10, b: 1 }, 1 + 10 * (4 + 1 + 30) + 1],
    ["globals stay in registers", counted(bump), { a: 10 }, 1 + 10 * (4 + 1 + 1 + 1) + 1],
  ]);
});

describe("arm9-2 calls", () => {
  const twice = "(call $f $a $b) (call $f $a $b)";
  const callee = (length, locals = "") => `(func $f (param i32 i32) ${locals} ${nops(length - 1)})`;
  const table = "(table 1 funcref) (elem #0 $f)";
  // Three registers are saved: two, and one for the parameter.
  const frame = 3 + 2 * 3;
  const recursion = (after) =>
    `(func $f (param $a i32) (if (eqz $a) (then (return))) (call $f (sub $a #1)) ${after})`;
  const [deeper, bottom] = [1 + 1 + 1, 1 + 1 + 2];
  prices([
    ["a small function is inlined", twice, { rest: callee(48) }, 2 * 1],
    ["so is one with a single caller", "(call $f $a $b)", { rest: callee(500) }, 1],
    ["another takes a branch, its arguments and a return", twice, { rest: callee(49) }, 2 * (3 + 2 + 3)],
    [
      "and saves what the scratch registers cannot hold",
      twice,
      { rest: callee(49, "(local i32 i64)") },
      2 * (8 + 6),
    ],
    [
      "a call on the way to a trap saves nothing",
      twice,
      {
        rest: `(func $f (param $a i32) (param i32) ${nops(49)} (if $a (then (call $f $a $a) (unreachable))))`,
      },
      2 * (8 + 2),
    ],
    ["up to nine", twice, { rest: callee(49, `(local ${"i32 ".repeat(30)})`) }, 2 * (8 + 18)],
    ["an indirect call", "(call_indirect (param i32 i32) $a $b $c)", { rest: table + callee(1) }, 5 + 2 + 3],
    ["a direct call of a function in the table", twice, { rest: table + callee(1) }, 2 * (3 + 2 + 3)],
    [
      "recursion",
      "(call $f #3)",
      { rest: recursion("(store $a $a)") },
      4 * (3 + 1 + frame) + 3 * (deeper + 1) + bottom,
    ],
    [
      "a tail call is a loop",
      "(call $f #3)",
      { rest: recursion("") },
      3 + 1 + frame + 3 * (deeper + 4) + bottom,
    ],
  ]);
});
