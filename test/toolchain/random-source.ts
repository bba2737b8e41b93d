// Writes random programs twice over: as AssemblyScript, and as JavaScript with the same statements and operators.
// The JavaScript computes with BigInts and wraps each result, and its engine alone decides what runs when.

export const TYPES = {
  bool: { bits: 1, signed: false },
  u8: { bits: 8, signed: false },
  i8: { bits: 8, signed: true },
  u16: { bits: 16, signed: false },
  i16: { bits: 16, signed: true },
  u32: { bits: 32, signed: false },
  i32: { bits: 32, signed: true },
  i64: { bits: 64, signed: true },
};
export const INTEGERS = Object.keys(TYPES).filter((type) => type !== "bool");

const EDGES = [
  0, 1, 2, 3, 7, 8, 100, 127, 128, 200, 255, 256, 32767, 65535, 0x7fffffff, -1, -2, -128, -32768,
];

/** Source in both languages. Parts that are plain strings are the same in each. */
function both(strings, ...parts) {
  const join = (language) =>
    strings.reduce((text, next, i) => text + (parts[i - 1][language] ?? parts[i - 1]) + next);
  return { as: join("as"), js: join("js") };
}

function joined(parts, separator) {
  return { as: parts.map(({ as }) => as).join(separator), js: parts.map(({ js }) => js).join(separator) };
}

const typed = (type, source) => ({ ...source, type });
const number = (value) => ({ as: `${value}`, js: `${value}n` });
/** The result of an operator, which only JavaScript has to be told to wrap. */
const wrapped = (type, { as, js }) => ({ type, as: `(${as})`, js: `${type}(${js})` });
const cast = (type, { as, js }) => ({ type, as: `(<${type}>(${as}))`, js: `${type}((${js}))` });

function fits(value, type) {
  const { bits, signed } = TYPES[type];
  return (signed ? BigInt.asIntN : BigInt.asUintN)(bits, BigInt(value)) === BigInt(value);
}

class Writer {
  /** The variables in scope, innermost last. */
  variables = [];
  /** The functions that may be called. Each calls only earlier ones, so none recurses. */
  helpers = [];
  place = { inLoop: false, canBreak: false, result: "i32" };
  names = 0;

  constructor(below) {
    this.below = below;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  oneOf(...makers) {
    return this.pick(makers)();
  }

  times(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  anyType() {
    return this.pick(Object.keys(TYPES));
  }

  literal(type) {
    return typed(type, number(this.pick(EDGES.filter((value) => fits(value, type)))));
  }

  /** Most are locals, of which the compiler believes the most. */
  variable(isWanted) {
    const wanted = this.variables.filter(isWanted);
    return this.pick(this.below(4) === 0 ? wanted : wanted.slice(-4));
  }

  index(depth) {
    if (depth <= 0) return number(this.below(4));
    return this.oneOf(
      () => both`${this.value("i32", depth - 1)} & ${number(3)}`,
      () => both`turn()`,
      () => both`cursor.at++ & ${number(3)}`,
    );
  }

  record(depth) {
    return this.oneOf(
      () => both`one`,
      () => both`current`,
      () => both`nextRecord()`,
      () => both`current.link`,
      () => both`records[${this.index(depth)}]`,
      () => both`spawn()`,
    );
  }

  /** Something that can be assigned to. */
  target(depth) {
    const type = this.anyType();
    const integer = this.pick(INTEGERS);
    const local = () => {
      const { name, type } = this.variable(({ isConstant }) => !isConstant);
      return { type, as: name, js: `${name}.value` };
    };
    return this.oneOf(
      ...Array(6).fill(local),
      () => typed(type, both`Statics.${type}Field`),
      () => typed(type, both`${this.record(depth)}.${type}Field`),
      () => typed("u8", both`${this.record(depth)}.noisy`),
      () => typed("u8", both`${this.record(depth)}.inside[${this.index(depth)}]`),
      () => typed(integer, both`${integer}Items[${this.index(depth)}]`),
      () => typed("i16", both`table[${this.index(depth)}]`),
      () => typed("i32", both`noisyItems[${this.index(depth)}]`),
    );
  }

  /** An assignment, a compound assignment or a step, with no parentheses around it. */
  effect(depth) {
    const target = this.target(depth);
    const { type } = target;
    const assign = () => both`${target} = ${this.value(type, depth - 1)}`;
    if (type === "bool") return typed(type, assign());
    const update = this.oneOf(
      assign,
      () =>
        both`${target} ${this.pick(["+=", "-=", "*=", "&=", "|=", "^="])} ${this.operand(type, depth - 1)}`,
      () => both`${target} ${this.pick(["+=", "-="])} ${this.operand(type, depth - 1)}`,
      () => both`${target} ${this.pick(["/=", "%="])} ${this.divisor(type, depth - 1)}`,
      () => both`${target} ${this.pick(["<<=", ">>="])} ${this.shiftCount(type, depth - 1)}`,
      () => both`${target}${this.pick(["++", "--"])}`,
      () => both`${this.pick(["++", "--"])}${target}`,
    );
    return typed(type, update);
  }

  /** A right operand, which takes its type from the left one if it is a literal. */
  operand(type, depth) {
    return this.below(3) === 0 ? this.literal(type) : this.value(type, depth);
  }

  divisor(type, depth) {
    if (TYPES[type].signed && this.below(4) === 0) return number(-3);
    return both`((${this.value(type, depth)} & ${number(7)}) + ${number(1)})`;
  }

  /** It may be wider than a narrow type. The build refuses such a count if it is a constant, so this one never is. */
  shiftCount(type, depth) {
    if (this.below(2) === 0) return number(this.below(Math.min(TYPES[type].bits, 32)));
    return both`((${this.value(type, depth)} ^ Statics.${type}Field) & ${number(31)})`;
  }

  value(type, depth) {
    const value = this.expression(depth, this.below(2) === 0 ? type : this.anyType());
    return value.type === type ? value : cast(type, value);
  }

  /** An expression that is likely to have `type`. */
  expression(depth, type = this.anyType()) {
    if (depth <= 0) return this.leaf(type);
    const inner = depth - 1;
    const common = [
      () => this.leaf(type),
      () => this.target(inner),
      () => this.call(inner),
      () => {
        const effect = this.effect(inner);
        return wrapped(effect.type, effect);
      },
      () =>
        typed(
          type,
          both`(${this.condition(inner)} ? ${this.value(type, inner)} : ${this.value(type, inner)})`,
        ),
      () =>
        typed(type, both`(${this.value(type, inner)} ${this.pick(["&&", "||"])} ${this.value(type, inner)})`),
      () => typed(type, both`(${this.effect(inner)}, ${this.value(type, inner)})`),
    ];
    if (type === "bool")
      return this.oneOf(...common, ...Array(5).fill(() => wrapped(type, this.test(inner))));
    return this.oneOf(...common, ...Array(6).fill(() => this.arithmetic(type, inner)));
  }

  leaf(type) {
    if (this.below(4) === 0) return cast(type, this.literal(type));
    const variable = this.variable(() => true);
    return { type: variable.type, as: variable.name, js: `${variable.name}.value` };
  }

  arithmetic(type, depth) {
    const left = this.value(type, depth);
    const operator = this.pick(["+", "-", "*", "&", "|", "^"]);
    return this.oneOf(
      () => wrapped(type, both`${left} ${operator} ${this.operand(type, depth)}`),
      () => wrapped(type, both`${left} & ${this.literal(type)}`),
      () => wrapped(type, both`${left} ${this.pick(["/", "%"])} ${this.divisor(type, depth)}`),
      () => wrapped(type, both`${left} ${this.pick(["<<", ">>"])} ${this.shiftCount(type, depth)}`),
      () => wrapped(type, both`${this.pick(["-", "~"])}(${left})`),
      () => typed(type, both`${this.pick(["min", "max"])}(${left}, ${this.value(type, depth)})`),
      () => {
        const count = this.shiftCount(type, depth);
        const bits = Math.max(32, TYPES[type].bits);
        const js = `BigInt.asUintN(${bits}, ${left.js}) >> ${count.js}`;
        return wrapped(type, { as: `${left.as} >>> ${count.as}`, js });
      },
      () => {
        // Both operands are converted to the wider type, or to the left one's if they are equally wide.
        const right = this.value(this.pick(INTEGERS), depth);
        const wider = TYPES[right.type].bits > TYPES[type].bits ? right.type : type;
        return wrapped(wider, both`${left} ${operator} ${right}`);
      },
    );
  }

  test(depth) {
    const type = this.pick(INTEGERS);
    const comparison = this.pick(["<", "<=", ">", ">=", "===", "!=="]);
    const compare = () => both`${this.value(type, depth)} ${comparison} ${this.operand(type, depth)}`;
    const point = () => both`(${this.condition(depth - 1)} ? ${number(1)} : ${number(0)})`;
    return this.oneOf(
      compare,
      compare,
      () => both`!${this.expression(depth)}`,
      () => both`${point()} ${this.pick(["+", "-"])} ${point()} ${comparison} ${number(this.below(3))}`,
    );
  }

  condition(depth) {
    if (depth < 0) return this.leaf("bool");
    return this.oneOf(
      () => both`(${this.test(depth)})`,
      () => this.expression(depth),
      () => both`(${this.condition(depth - 1)} ${this.pick(["&&", "||"])} ${this.condition(depth - 1)})`,
    );
  }

  call(depth) {
    const helper = () => {
      const { name, parameters, required, result } = this.pick(this.helpers);
      const given = parameters.slice(0, required + this.below(parameters.length - required + 1));
      const args = given.map(({ type }) => this.value(type, depth));
      return typed(result, both`Helpers.${name}(${joined(args, ", ")})`);
    };
    return this.oneOf(
      ...(this.helpers.length > 0 ? [helper, helper, helper] : []),
      () => typed("i32", both`note(${this.value("i32", depth)})`),
      () => typed("i32", both`handlers[${this.index(depth)}](${this.value("i32", depth)})`),
      () => typed("u8", both`${this.record(depth)}.add(${this.value("u8", depth)})`),
      () => typed("i16", both`${this.pick(["throughStack", "throughQueue"])}(${this.value("i16", depth)})`),
    );
  }

  /** A block. Its variables are declared at its top, and one may hide a variable of an outer block or of the file. */
  statements(depth, first = [], last = [], mayHide = true) {
    const outer = this.variables;
    const names = mayHide && this.below(3) === 0 ? [this.pick(outer).name] : [];
    names.push(...this.times(mayHide ? 1 : 3, () => `v${this.names++}`));
    this.variables = outer.filter(({ name }) => !names.includes(name));
    const declarations = names.map((name) => this.declare(name, this.below(4) === 0));
    const rest = [...this.times(2, () => this.statement(depth)), this.statement(depth)];
    const ending = last.map((make) => make());
    this.variables = outer;
    return both`{\n${joined([...first, ...declarations, ...rest, ...ending], "\n")}\n}`;
  }

  declare(name, isConstant, type = this.anyType()) {
    const { as, js } = this.value(type, 2);
    this.variables = [...this.variables, { name, type, isConstant }];
    const keyword = isConstant ? "const" : "let";
    return {
      as: `${keyword} ${name}: ${type} = ${as};`,
      js: `${keyword} ${name} = variable(${type}, ${js});`,
    };
  }

  block(depth, first = []) {
    return this.statements(depth, first, this.below(3) === 0 ? [() => this.jump()] : []);
  }

  jump() {
    const { inLoop, canBreak } = this.place;
    return this.oneOf(
      () => this.leave(),
      ...(canBreak ? [() => both`break;`, () => both`break;`] : []),
      ...(inLoop ? [() => both`continue;`] : []),
    );
  }

  leave() {
    return both`return ${this.value(this.place.result, 2)};`;
  }

  within(place, make) {
    const [outerPlace, outerVariables] = [this.place, this.variables];
    this.place = { ...outerPlace, ...place };
    const made = make();
    [this.place, this.variables] = [outerPlace, outerVariables];
    return made;
  }

  statement(depth) {
    const simple = [
      () => both`${this.effect(2)};`,
      () => both`${this.effect(3)};`,
      () => both`note(${this.value("i32", 3)});`,
      () => both`if (${this.condition(1)}) ${this.jump()}`,
      () => both`${this.condition(1)} ? ${this.effect(1)} : ${this.effect(1)}, ${this.effect(1)};`,
    ];
    if (depth <= 0) return this.oneOf(...simple);
    const inner = depth - 1;
    return this.oneOf(
      ...simple,
      () => both`if (${this.condition(2)}) ${this.block(inner)}`,
      () => both`if (${this.condition(2)}) ${this.block(inner)} else ${this.block(inner)}`,
      () => this.within({ inLoop: true, canBreak: true }, () => this.loop(inner)),
      () => this.within({ inLoop: true, canBreak: true }, () => this.loop(inner)),
      () => this.within({ canBreak: true }, () => this.choice(inner)),
    );
  }

  /** Every loop burns fuel, so every program ends. */
  loop(depth) {
    const goesOn = () => both`hasFuel() && ${this.condition(1)}`;
    const stop = () =>
      both`if (!hasFuel()) ${this.oneOf(
        () => both`break;`,
        () => both`return ${cast(this.place.result, number(0))};`,
      )}`;
    return this.oneOf(
      () => both`while (${goesOn()}) ${this.block(depth)}`,
      () => both`do ${this.block(depth)} while (${goesOn()});`,
      () => both`while (true) ${this.block(depth, [stop()])}`,
      () => both`for (;; ${this.effect(1)}) ${this.block(depth, [stop()])}`,
      () => {
        const [name, type] = [`v${this.names++}`, this.pick(INTEGERS)];
        const start = this.declare(name, false, type);
        const counter = { as: name, js: `${name}.value` };
        const step = this.oneOf(
          () => both`${counter}${this.pick(["++", "--"])}`,
          () => both`${counter} ${this.pick(["+=", "-="])} ${this.literal(type)}`,
        );
        const test = both`${counter} ${this.pick(["<", "<=", ">", ">=", "!=="])} ${this.operand(type, 0)}`;
        return both`for (${start} hasFuel() && ${test}; ${step}) ${this.block(depth)}`;
      },
    );
  }

  choice(depth) {
    const labels = [0, 1, 2, 3].map((value) => both`case ${number(value)}:`).filter(() => this.below(3) > 0);
    if (this.below(3) > 0) labels.splice(this.below(labels.length + 1), 0, both`default:`);
    const cases = labels.map((label) => {
      if (this.below(5) === 0) return label;
      return both`${label} ${this.statements(depth, [], this.below(4) > 0 ? [() => this.jump()] : [])}`;
    });
    return both`switch (${this.value(this.pick(INTEGERS), 1)} & ${number(3)}) {\n${joined(cases, "\n")}\n}`;
  }

  /** The parameter list and body of a function. JavaScript moves each parameter into a variable of its type. */
  definition(parameters, required, result, depth) {
    return this.within({ result }, () => {
      const declared = parameters.map(({ name, type }, i) => {
        // A default uses no other parameter, since JavaScript has yet to move those into their variables.
        const { as, js } = i < required ? { as: "", js: "" } : both` = ${this.value(type, 1)}`;
        return { as: `${name}: ${type}${as}`, js: `${name}${js}` };
      });
      const moves = parameters.map(({ name, type }) => ({
        as: "",
        js: `${name} = variable(${type}, ${name});`,
      }));
      this.variables = [...this.variables, ...parameters];
      const body = this.statements(depth, moves, [() => this.leave()], false);
      return both`(${joined(declared, ", ")})${{ as: `: ${result}`, js: "" }} ${body}`;
    });
  }

  parameters(count) {
    return Array.from({ length: count }, (_, i) => ({ name: `p${i}`, type: this.anyType() }));
  }

  /** Helpers call only the first few others, or inlining would make programs huge. */
  helper(name) {
    const parameters = this.parameters(1 + this.below(3));
    const [required, result] = [this.below(parameters.length + 1), this.anyType()];
    const all = this.helpers;
    this.helpers = all.length < 4 ? [] : all.slice(0, 2);
    const definition = this.definition(parameters, required, result, this.below(2));
    this.helpers = [...all, { name, parameters, required, result }];
    return both`${{ as: this.below(2) === 0 ? "@inline " : "", js: "" }}static ${name}${definition}`;
  }
}

/** A program with `count` functions, f0, f1 and so on, which each take two i32. It needs the world of random-world.ts. */
export function randomSource(below, count) {
  const writer = new Writer(below);
  const globals = Object.keys(TYPES).map((type) => ({ name: `${type}Global`, type }));
  writer.variables = globals;
  const helpers = Array.from({ length: 8 }, (_, i) => writer.helper(`h${i}`));
  const parameters = ["a", "b"].map((name) => ({ name, type: "i32" }));
  const functions = Array.from({ length: count }, (_, i) => {
    const result = writer.pick(Object.keys(TYPES).filter((type) => type !== "i64" && type !== "u32"));
    return both`${{ as: "export ", js: "" }}function f${i}${writer.definition(parameters, 2, result, 2)}`;
  });
  return both`class Helpers {\n${joined(helpers, "\n")}\n}\n${joined(functions, "\n")}\n`;
}
