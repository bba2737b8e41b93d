// What the programs of random-source.ts work on, in AssemblyScript and in JavaScript. Nearly all of it has side
// effects, which go into one running hash, so that anything done twice, never or out of order shows.
import { INTEGERS, TYPES } from "./random-source.js";

const ALL = Object.keys(TYPES);
const each = (types, line) => types.map(line).join("\n");

/** Every variable, field and item, by its name in both languages. */
const STATE = [
  "cursor.at",
  ...ALL.map((type) => `Statics.${type}Field`),
  ...["one", "records[0]", "records[1]", "records[2]", "records[3]", "spawned[0]"].flatMap((record) => [
    ...ALL.map((type) => `${record}.${type}Field`),
    ...[0, 1, 2, 3].map((i) => `${record}.inside[${i}]`),
  ]),
  ...["table", ...INTEGERS.map((type) => `${type}Items`)].flatMap((items) =>
    [0, 1, 2, 3].map((i) => `${items}[${i}]`),
  ),
];

export const FIRMWARE_WORLD = `
import { IntArray, Pool, Queue, RecordArray, reserve, Stack } from "handset-sim/sdk";
let hash = 0;
let fuel = 0;
let turns = 0;
function note(value: i32): i32 { hash = hash * 31 + value + 1; return value; }
function hasFuel(): bool { return fuel-- > 0; }
function turn(): i32 { current = current.link; return note(turns++) & 3; }
function nextRecord(): Thing { return records[turn()]; }
function spawn(): Thing {
  if (spawned.isFull) spawned.remove(spawned[0]);
  note(spawned.length);
  return spawned.add();
}
function throughStack(value: i16): i16 { stack.push(value); return stack.isFull ? stack.pop() + stack.pop() : stack[0]; }
function throughQueue(value: i16): i16 { queue.push(value); return queue.isFull ? queue.shift() : queue.peek(); }

@unmanaged class Thing {
  ${each(ALL, (type) => `${type}Field: ${type};`)}
  link: Thing;
  inside: IntArray<u8> = IntArray.reserve<u8>(4);
  get noisy(): u8 { note(1); return this.u8Field; }
  set noisy(value: u8) { this.u8Field = <u8>note(value) >> 1; }
  @inline add(value: u8): u8 { return this.u8Field += value; }
}
@unmanaged class NoisyItems {
  @operator("[]") get(index: i32): i32 { return i32Items[note(index)]; }
  @operator("[]=") set(index: i32, value: i32): void { i32Items[note(index)] = note(value) >> 1; }
}
@unmanaged class Cursor { at: i32; }
class Statics { ${each(ALL, (type) => `static ${type}Field: ${type} = 0;`)} }

${each(ALL, (type) => `let ${type}Global: ${type} = 1;`)}
${each(INTEGERS, (type) => `const ${type}Items = IntArray.reserve<${type}>(4);`)}
const table: StaticArray<i16> = [0, 0, 0, 0];
const noisyItems = reserve<NoisyItems>();
const cursor = reserve<Cursor>();
const records = RecordArray.reserve<Thing>(4);
const spawned = Pool.reserve<Thing>(3);
const stack = Stack.reserve<i16>(3);
const queue = Queue.reserve<i16>(3);
const one = reserve<Thing>();
let current = one;
const handlers: StaticArray<(value: i32) => i32> = [
  (value: i32): i32 => note(value), (value: i32): i32 => value + turn(), (value: i32): i32 => -value, (value: i32): i32 => i32Global += value,
];
one.link = records[0];
for (let i = 0; i < 4; i++) records[i].link = i < 3 ? records[i + 1] : one;
spawn();

export function tick(): void {}
/** Gives the hash of all that has happened, and fuel for the next call. */
export function digest(): i32 {
  ${each([...STATE, ...ALL.map((type) => `${type}Global`)], (name) => `note(<i32>(<i64>${name} ^ (<i64>${name} >> 32)));`)}
  fuel = 12;
  return hash;
}
`;

export const JAVASCRIPT_WORLD = `
const bool = (value) => (value ? 1n : 0n);
${each(INTEGERS, (type) => `const ${type} = (value) => BigInt.as${TYPES[type].signed ? "Int" : "Uint"}N(${TYPES[type].bits}, value);`)}
const min = (a, b) => (a < b ? a : b);
const max = (a, b) => (a > b ? a : b);
function define(object, name, type, value = 0n) {
  return Object.defineProperty(object, name, { get: () => value, set(given) { value = type(given); } });
}
const variable = (type, value) => define({}, "value", type, value);
const items = (type) => [0, 1, 2, 3].reduce((object, i) => define(object, i, type), {});
function withFields(object) { ${each(ALL, (type) => `define(object, "${type}Field", ${type});`)} return object; }

let hash = 0n;
let fuel = 0;
let turns = 0n;
function note(value) { hash = i32(hash * 31n + value + 1n); return value; }
function hasFuel() { return fuel-- > 0; }
function turn() { current = current.link; return note(turns++) & 3n; }
function nextRecord() { return records[turn()]; }
function spawn() {
  // A pool that is full hands out the record that was just removed, zeroed, and old references still point to it.
  const thing = spawned.length === 3 ? spawned.shift().clear() : new Thing();
  note(BigInt(spawned.length));
  spawned.push(thing);
  return thing;
}
function throughStack(value) { stack.push(value); return stack.length === 3 ? i16(stack.pop() + stack.pop()) : stack[0]; }
function throughQueue(value) { queue.push(value); return queue.length === 3 ? queue.shift() : queue[0]; }

class Thing {
  inside = items(u8);
  constructor() { withFields(this); }
  get noisy() { note(1n); return this.u8Field; }
  set noisy(value) { this.u8Field = note(u8(value)) >> 1n; }
  add(value) { return u8(this.u8Field += value); }
  clear() {
    ${each(ALL, (type) => `this.${type}Field = 0n;`)}
    for (const i of [0, 1, 2, 3]) this.inside[i] = 0n;
    return this;
  }
}
const Statics = withFields({});

${each(ALL, (type) => `const ${type}Global = variable(${type}, 1n);`)}
${each(INTEGERS, (type) => `const ${type}Items = items(${type});`)}
const table = items(i16);
const noisyItems = new Proxy({}, {
  get: (_, index) => i32Items[note(BigInt(index))],
  set(_, index, value) { i32Items[note(BigInt(index))] = note(i32(value)) >> 1n; return true; },
});
const cursor = define({}, "at", i32);
const records = [0, 1, 2, 3].map(() => new Thing());
const [spawned, stack, queue] = [[], [], []];
const one = new Thing();
let current = one;
const handlers = [note, (value) => i32(value + turn()), (value) => i32(-value), (value) => i32(i32Global.value += value)];
one.link = records[0];
for (let i = 0; i < 4; i++) records[i].link = i < 3 ? records[i + 1] : one;
spawn();

function digest() {
  ${each([...STATE, ...ALL.map((type) => `${type}Global.value`)], (name) => `note(i32(${name} ^ (${name} >> 32n)));`)}
  fuel = 12;
  return hash;
}
`;
