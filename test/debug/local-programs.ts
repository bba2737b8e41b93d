// Generates a program twice over: in AssemblyScript, and in JavaScript that notes its locals before each line.
// The JavaScript is the oracle. It shares nothing with the compiler or the debugger.
import { seeded } from "../support/random.js";

/** How JavaScript brings a number into the range of each type. An i64 stays small enough to be a plain number. */
const WRAP = {
  i32: (js) => `((${js}) | 0)`,
  u8: (js) => `((${js}) & 255)`,
  i16: (js) => `((${js}) << 16 >> 16)`,
  i64: (js) => `((${js}) | 0)`,
};
const OPERATORS = ["+", "-", "^", "&", "|", "*"];
const PRELUDE = [
  'import { IntArray, reserve } from "handset-sim/sdk";',
  "const cells = IntArray.reserve<i32>(8);",
  "let total = 1;",
  "export function result(): i32 { return total; }",
];

class Writer {
  source = [...PRELUDE];
  oracle = [];
  /** The functions that may be called: those before the one that is being written. */
  callable = [];
  /** The locals in scope, the innermost last. */
  scope = [];
  names = 0;

  constructor(seed) {
    this.below = seeded(seed);
  }

  pick = (list) => list[this.below(list.length)];
  visible = () => [...new Map(this.scope.map((local) => [local.name, local])).values()];

  /** JavaScript that notes the locals at the line that is written next. */
  note() {
    const values = this.visible().map(({ name }) => (name === "this" ? "this: { ...this }" : name));
    return `at(${this.source.length + 1}, () => ({ ${values} }))`;
  }

  line(as, js, isNoted = true) {
    this.oracle.push(isNoted ? `${this.note()}; ${js}` : js);
    this.source.push(as);
  }

  operand() {
    const local = this.pick(this.visible());
    const kind = this.below(10);
    if (kind === 0) return ["total", "total"];
    if (kind === 1 || !local) return Array(2).fill(`${this.below(90)}`);
    if (local.name === "this") return Array(2).fill(this.pick(["this.hp", "this.age"]));
    if (kind === 2) return [`cells[<i32>${local.name} & 7]`, `cells[${local.name} & 7]`];
    return [local.type === "i32" ? local.name : `<i32>${local.name}`, local.name];
  }

  expression(depth = 2) {
    if (depth === 0 || this.below(4) === 0) return this.operand();
    const [[a, jsA], [b, jsB], operator] = [
      this.expression(depth - 1),
      this.expression(depth - 1),
      this.pick(OPERATORS),
    ];
    return [
      `(${a} ${operator} ${b})`,
      operator === "*" ? `Math.imul(${jsA}, ${jsB})` : WRAP.i32(`${jsA} ${operator} ${jsB}`),
    ];
  }

  condition() {
    const [as, js] = this.expression(1);
    const test = this.pick(["& 1) == 0", "& 3) != 1", "& 7) > 2"]);
    return [`(${as} ${test}`, `(${js} ${test}`];
  }

  call() {
    const { name, params, optional } = this.pick(this.callable);
    const args = Array.from({ length: params - this.below(optional + 1) }, () => this.expression(1));
    return [0, 1].map((side) => `${name}(${args.map((arg) => arg[side]).join(", ")})`);
  }

  value() {
    if (this.callable.length === 0 || this.below(3) > 0) return this.expression();
    if (this.below(5) > 0) return this.call();
    const [[a, jsA], [b, jsB]] = [this.call(), this.call()];
    return [`(${a} ^ ${b})`, `(${jsA} ^ ${jsB})`];
  }

  declare() {
    const [type, isConstant] = [this.pick(["i32", "i32", "i32", "u8", "i16", "i64"]), this.below(2) === 0];
    const [[as, js], name, word] = [this.value(), `v${this.names++}`, isConstant ? "const" : "let"];
    this.line(`${word} ${name} = <${type}>(<i32>${as});`, `${word} ${name} = ${WRAP[type](js)};`);
    this.scope.push({ name, type, isConstant });
  }

  assign() {
    const local = this.pick(this.visible().filter(({ isConstant }) => !isConstant));
    if (!local) return this.declare();
    const [as, js] = this.value();
    this.line(`${local.name} = <${local.type}>(<i32>${as});`, `${local.name} = ${WRAP[local.type](js)};`);
  }

  store() {
    const [as, js] = this.expression();
    const isMethod = this.scope[0]?.name === "this";
    const target = this.pick([
      "total",
      `cells[${this.below(8)}]`,
      ...(isMethod ? ["this.hp", "this.age"] : []),
    ]);
    this.line(`${target} += ${as};`, `${target} = ${WRAP.i32(`${target} + ${js}`)};`);
  }

  branch(depth, jump = null) {
    const [as, js] = this.condition();
    this.line(`if (${as}) {`, `if (${js}) {`);
    if (jump) this.line(...jump);
    else this.block(depth, 1 + this.below(2));
    if (!jump && this.below(2) === 0) {
      this.line("} else {", "} else {", false);
      this.block(depth, 1 + this.below(2));
    }
    this.line("}", "}", false);
  }

  /** An inner counter hides the outer one. */
  forLoop(depth) {
    const [outer, turns] = [this.scope.length, 2 + this.below(2)];
    const start = this.note();
    this.scope.push({ name: "i", type: "i32", isConstant: true });
    this.line(
      `for (let i = 0; i < ${turns}; i++) {`,
      `${start}; for (let i = 0; ${this.note()}, i < ${turns}; i++) {`,
      false,
    );
    if (this.below(3) === 0) this.branch(depth, Array(2).fill(this.pick(["break;", "continue;"])));
    this.block(depth, 1 + this.below(3));
    this.line("}", "}", false);
    this.scope.length = outer;
  }

  whileLoop(depth) {
    const [name, [as, js]] = [`left${this.names++}`, this.operand()];
    this.line(`let ${name} = <i32>${as} & 3;`, `let ${name} = ${js} & 3;`);
    this.scope.push({ name, type: "i32", isConstant: true });
    const isEndless = this.below(2) === 0;
    const test = isEndless ? "true" : `${name} > 0`;
    this.line(`while (${test}) {`, `while (${this.note()}, ${test}) {`, false);
    if (isEndless) this.line(...Array(2).fill(`if (${name} == 0) break;`));
    this.line(`${name}--;`, `${name}--;`);
    this.block(depth, 1 + this.below(2));
    this.line("}", "}", false);
  }

  statement(depth, hasLoops) {
    const simple = [this.declare, this.declare, this.assign, this.store];
    const nested = hasLoops ? [this.branch, this.forLoop, this.whileLoop] : [this.branch];
    this.pick(depth > 0 ? [...simple, ...nested] : simple).call(this, depth - 1);
  }

  block(depth, statements) {
    const outer = this.scope.length;
    for (let nth = 0; nth < statements; nth++) this.statement(depth, this.hasLoops);
    this.scope.length = outer;
  }

  /** Small ones are inlined by the toolchain, and `@inline` ones by the compiler. */
  function(name, { isMethod = false, statements, hasLoops = false, prefix = "" }) {
    const [params, optional] = [["a", "b", "c"].slice(0, 1 + this.below(3)), this.below(2)];
    const defaults = params.map((_, nth) => (nth > 0 && nth === params.length - optional ? " = 7" : ""));
    const list = (type) => params.map((param, nth) => param + type + defaults[nth]).join(", ");
    const head = isMethod ? name : `function ${name}`;
    this.scope = [
      ...(isMethod ? [{ name: "this", isConstant: true }] : []),
      ...params.map((name) => ({ name, type: "i32" })),
    ];
    this.hasLoops = hasLoops;
    // The only code on the first line of an `@inline` function is its default value, which has yet to be set there.
    const unset = prefix && defaults.at(-1) ? [this.scope.pop()] : [];
    this.line(
      `${prefix}${head}(${list(": i32")}): i32 {`,
      `${head}(${list("")}) { enter(); try { ${this.note()};`,
      false,
    );
    this.scope.push(...unset);
    for (let nth = 0; nth < statements; nth++) this.statement(statements > 2 ? 2 : 1, hasLoops);
    const [as, js] = this.expression();
    this.line(`return ${as};`, `return ${js};`);
    this.line("}", "} finally { leave(); } }", false);
    return { params: params.length, optional: params.length > 1 ? optional : 0 };
  }

  /** Writes the functions of one frame, and gives the name of the outermost. */
  program(prefix) {
    this.callable = [];
    const add = (name, traits) => this.callable.push({ name, ...this.function(name, traits) });
    add(`${prefix}tiny`, { statements: 1 });
    add(`${prefix}small`, { statements: 2 });
    add(`${prefix}forced`, { statements: 3, hasLoops: true, prefix: "@inline " });
    const Type = `${prefix}Bug`;
    this.line(`@unmanaged class ${Type} { hp: i32; age: i32;`, `class ${Type} { hp = 0; age = 0;`, false);
    const method = this.function("hit", { isMethod: true, statements: 2 + this.below(3), hasLoops: true });
    this.line(`} const ${prefix}bug = reserve<${Type}>();`, `} const ${prefix}bug = new ${Type}();`, false);
    this.callable.push({ name: `${prefix}bug.hit`, ...method });
    add(`${prefix}outer`, { statements: 7, hasLoops: true });
    return this.callable.at(-1);
  }
}

/** Each frame runs a program of its own. `visits` has the stack before each line, with the innermost call first. */
export function localPrograms(seed, frames) {
  const writer = new Writer(seed);
  const programs = Array.from({ length: frames }, (_, frame) => writer.program(`p${frame}`));
  writer.line("let frame = 0;", "let frame = 0;", false);
  writer.scope = [];
  writer.line("export function tick(): void {", `function tick() { enter(); ${writer.note()};`, false);
  programs.forEach(({ name, params }, frame) => {
    const call = `if (frame == ${frame}) total = ${name}(${["total", "frame + 5", "total >> 3"].slice(0, params)}) | 1;`;
    writer.line(call, call);
  });
  writer.line("frame++;", "frame++;");
  writer.line("}", "leave(); }", false);

  const [stack, visits] = [[], []];
  const at = (line, read) => {
    stack[0] = { line, read };
    visits.at(-1).push(stack.map(({ line, read }) => ({ line, locals: read() })));
  };
  const body = `const cells = Array(8).fill(0); let total = 1; ${writer.oracle.join("\n")}; return [tick, () => total];`;
  const [tick, result] = new Function("at", "enter", "leave", body)(
    at,
    () => stack.unshift(null),
    () => stack.shift(),
  );
  for (let frame = 0; frame < frames; frame++) {
    visits.push([]);
    tick();
  }
  return { source: writer.source.join("\n"), visits, result: result() };
}
