// Seeded wasm programs, as flat lists of instructions in the text format.
import { seeded } from "../support/random.js";

const MEMORY_BYTES = 131_072;
const COMMON = "add sub mul and or xor shl shr_s shr_u rotl rotr".split(" ");
const DIVISIONS = "div_s div_u rem_s rem_u".split(" ");
const COMPARISONS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u".split(" ");
const UNARY = "clz ctz popcnt extend8_s extend16_s".split(" ");
const WIDTHS = { i32: ["", "8", "16"], i64: ["", "8", "16", "32"] };
const SHAPES = [[], ["i32"], ["i32"], ["i64"], ["i32", "i64"]];

export const FLASH = Uint8Array.from({ length: 64 }, (_, i) => i * 37);

export function randomProgram(seed) {
  const below = seeded(seed);
  const pick = (list) => list[below(list.length)];
  const times = (count, make) => Array.from({ length: count }, make).flat();
  const anyType = () => pick(["i32", "i32", "i64"]);
  const functions = Array.from({ length: 2 + below(4) }, (_, index) => ({
    params: index === 0 ? ["i32"] : times(below(3), anyType),
    results: index === 0 ? ["i32"] : pick(SHAPES),
    // The last local counts turns of loops, so that most loops end.
    locals: ["i32", "i64", ...times(below(3), anyType), "i32"],
  }));

  functions.forEach((fn, index) => {
    const variables = [...fn.params, ...fn.locals.slice(0, -1)];
    const turns = variables.length;
    const local = (type) => pick(variables.flatMap((its, at) => (its === type ? [at] : [])));
    const labels = [fn.results];
    const values = (types, depth) => types.flatMap((type) => value(type, depth));
    const drops = (types) => types.map(() => "drop");
    const typed = (op, types) => `${op} (result ${types.join(" ")})`;
    const inside = (types, write) => {
      labels.push(types);
      const code = write();
      labels.pop();
      return code;
    };
    const masked = (mask, depth) => [...value("i32", depth), `i32.const ${mask}`, "i32.and"];
    const address = (depth) => {
      if (below(150) === 0) return [`i32.const ${pick([-1, -4, MEMORY_BYTES - 2, MEMORY_BYTES, -65_536])}`];
      return [...masked(0x3ff, depth), `i32.const ${pick([0, 72_900, 130_000])}`, "i32.add"];
    };
    const offset = () => `offset=${below(200) ? below(8) : 2 ** 32 - 1 - below(70_000)}`;

    const call = (depth, wanted) => {
      // Calls mostly lead onwards; the rest may recurse without end.
      const callees = functions.filter((other, at) => (at > index || !below(30)) && wanted(other));
      if (callees.length === 0) return null;
      const callee = pick(callees);
      const at = functions.indexOf(callee);
      const entry = `i32.const ${below(60) ? at : below(8)}`;
      const how = below(3) ? [`call $f${at}`] : [entry, `call_indirect (type $t${at})`];
      return { code: [...values(callee.params, depth), ...how], results: callee.results };
    };

    function value(type, depth) {
      const constant = () => `${type}.const ${pick([0, 1, 2, 7, -1, 100, -(2 ** 31), below(2 ** 31)])}`;
      if (depth <= 0) return [pick([constant(), `local.get ${local(type)}`, `global.get $${type}`])];
      const sub = (its = type) => value(its, depth - 1 - below(2));
      const choices = [
        () => [...sub(), ...sub(), `${type}.${pick(COMMON)}`],
        () => [...sub(), constant(), `${type}.${pick(COMMON)}`],
        () => [
          ...sub(),
          ...sub(),
          ...(below(12) ? [`${type}.const 1`, `${type}.or`] : []),
          `${type}.${pick(DIVISIONS)}`,
        ],
        () => [...sub(), `${type}.const ${below(40) - 1}`, `${type}.${pick(DIVISIONS)}`],
        () => [...sub(), `${type}.${pick(UNARY)}`],
        () => [...sub(), `local.tee ${local(type)}`],
        () => [...sub(), ...sub(), ...sub("i32"), "select"],
        () => {
          const width = pick(WIDTHS[type]);
          return [...address(depth - 1), `${type}.load${width && width + pick(["_s", "_u"])} ${offset()}`];
        },
        () => structure([type], depth - 1),
        () => call(depth - 1, ({ results }) => results.join() === type)?.code ?? sub(),
        () => (type === "i32" ? [...sub("i64"), "i32.wrap_i64"] : [...sub("i32"), "i64.extend_i32_s"]),
      ];
      const compared = anyType();
      const narrow = [
        () => [...sub(compared), ...sub(compared), `${compared}.${pick(COMPARISONS)}`],
        () => [...sub(compared), `${compared}.eqz`],
        () => [...masked(below(30) ? 63 : 127, depth - 1), "call $flash_read8"],
        () => [pick(["memory.size", "call $seed"])],
      ];
      return pick(type === "i32" ? [...choices, ...narrow] : choices)();
    }

    function structure(types, depth) {
      const body = (label) => inside(label, () => ["nop", ...statements(depth), ...values(types, depth)]);
      const again = () => [
        ...[`local.get ${turns}`, "i32.const 1", "i32.add", `local.tee ${turns}`],
        ...["i32.const 3", "i32.and", "br_if 0"],
      ];
      return pick([
        () => [typed("block", types), ...body(types), "end"],
        () => [...value("i32", depth), typed("if", types), ...body(types), "else", ...body(types), "end"],
        () => [
          typed("loop", types),
          ...inside(null, () => [...statements(depth), ...again(), ...values(types, depth)]),
          "end",
        ],
      ])();
    }

    /** A loop's label is null here, and is seldom chosen. */
    function target() {
      const depths = labels.flatMap((types, at) => (types || !below(12) ? [labels.length - 1 - at] : []));
      const carried = (depth) => labels[labels.length - 1 - depth] ?? [];
      const chosen = pick(depths);
      const types = carried(chosen);
      return { chosen, types, alike: depths.filter((depth) => carried(depth).join() === types.join()) };
    }

    function statements(depth) {
      return times(below(4), () => statement(depth - 1));
    }

    function statement(depth) {
      const type = anyType();
      const simple = [
        () => [...value(type, depth), `local.set ${local(type)}`],
        () => [...value(type, depth), `global.set $${type}`],
        () => [...address(depth), ...value(type, depth), `${type}.store${pick(WIDTHS[type])} ${offset()}`],
      ];
      if (depth <= 0) return pick(simple)();
      const { chosen, types, alike } = target();
      const shape = pick(SHAPES);
      const guarded = (write) => [...masked(1, depth), "if", ...inside([], write), "end"];
      return pick([
        ...simple,
        () => [...structure(shape, depth), ...drops(shape)],
        () => structure([], depth),
        () => guarded(() => statements(depth)),
        () => [...values(types, depth), ...masked(1, depth), `br_if ${chosen}`, ...drops(types)],
        () => guarded(() => [...values(types, 0), `br ${chosen + 1}`, ...statements(depth)]),
        () => guarded(() => [...values(fn.results, depth), "return"]),
        () =>
          guarded(() => [
            ...values(types, 0),
            ...masked(3, depth),
            `br_table ${times(1 + below(4), () => pick(alike) + 1).join(" ")}`,
          ]),
        () => {
          const called = call(depth, () => true);
          return called ? [...called.code, ...drops(called.results)] : ["nop"];
        },
        () => [...address(depth), ...address(depth), ...masked(31, depth), "memory.copy"],
        () => [...address(depth), ...value("i32", depth), ...masked(31, depth), "memory.fill"],
        () => (below(12) ? ["nop"] : guarded(() => ["unreachable"])),
        () => [
          ...value(type, 0),
          `block (param ${type}) (result ${type})`,
          ...inside([type], () => statements(depth)),
          "end",
          "drop",
        ],
      ])();
    }

    fn.code = [...statements(5), ...statements(5), ...values(fn.results, 3)];
  });
  return functions;
}

/** The module's text, without imports and memory. `codeOf` gives each function's instructions. */
export function programText(functions, codeOf = (fn) => fn.code) {
  const parts = functions.map((fn, at) => {
    const [params, results, locals] = [fn.params, fn.results, fn.locals].map((types) => types.join(" "));
    return `(type $t${at} (func (param ${params}) (result ${results})))
      (func $f${at} (type $t${at}) (local ${locals})\n${codeOf(fn, at).join("\n")})`;
  });
  return `${parts.join("\n")}
    (global $i32 (export "i32") (mut i32) (i32.const 5)) (global $i64 (export "i64") (mut i64) (i64.const -9))
    (table 7 funcref) (elem (i32.const 0) ${functions.map((_, at) => `$f${at}`).join(" ")})
    (export "main" (func $f0)) (func (export "tick"))`;
}
