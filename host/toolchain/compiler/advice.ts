// What the build says when a program asks for something that the handset or the compiler lacks.
import type { ProgramKind } from "./settings.js";

const TEXT = 'use format("Score {}", score), drawNumber or a TextBuffer';

export const ADVICE = {
  float: "the handset has no floating point; use i32, with fixed point for fractions (256 for 1.0, say)",
  number: '"number" is a float, and the handset has no floating point; use i32',
  math: "Math works in floating point, which the handset lacks; use the built-in min, max and abs, or the SDK's Random",
  new: 'there is no allocator for "new"; mark the class @unmanaged and use reserve<T>(), or for many a RecordArray or a Pool',
  object:
    "an object literal needs an allocator; mark the class @unmanaged, use reserve<T>() and set its fields",
  arrayLiteral:
    'this array would be allocated each time it is reached; move it to the top of the file as "const NAME: StaticArray<i32> = [...]" of constants',
  restArguments:
    'a "..." parameter needs an allocator; give the function parameters with defaults, or pass it an IntArray',
  growingArray:
    "an Array can grow, and there is no allocator; use a StaticArray constant, or the SDK's IntArray, Stack or Queue",
  string: `strings cannot be joined or built, as there is no allocator; ${TEXT}`,
  stringMethod: `a string has only length, charCodeAt and ==, as there is no allocator; ${TEXT}`,
  notText: `a number is not text; ${TEXT}`,
  closure:
    "a function cannot capture local variables, as there is no allocator; pass them as parameters, or keep them at the top of the file",
  allocation:
    "this needs an allocator, and the handset has none; reserve RAM with the SDK's containers or reserve<T>()",
  memoryGrow:
    'the handset\'s memory never grows; reserve RAM with reserveBytes, and see "memory" in handset.json',
  foreignImport:
    "the handset has no such device; the SDK has all that there are, such as log for printing and millis for time",
  module:
    'firmware imports from "handset-sim/sdk" and "handset-sim/flash", and a generator only from "handset-sim/sdk"',
  extension: 'firmware imports a file with no extension, like "./game"',
  type: 'a type is needed here, such as ": i32", or ": void" for a function that returns nothing',
  forOf: 'there is no "for...of"; write for (let i = 0; i < items.length; i++)',
  items:
    "this container holds integers; for many objects, use a RecordArray or a Pool of an @unmanaged class, and for texts a StaticArray<string> constant",
  savedReference:
    'this field of a Saved record is an address, and what it points to would not be saved; put that inside the record, as in "scores: IntArray<u16> = IntArray.reserve<u16>(10)", with a TextBuffer for a text',
  embeddedAssigned:
    "this field lies inside its record, so it cannot be made to point elsewhere; set its items or fields",
  embeddedInItself: "a record cannot lie inside itself; leave out the reserve, and the field is an address",
  embeddedAgain: "the base class has this field already, so its size cannot change; give this one a new name",
  reservedAgain:
    "this reserves one block, but is reached more than once, so every result is the same object; for many, use a RecordArray or a Pool, and for one, reserve it at the top of the file",
  readFile: 'only a generator can read files; list the file under "flash" in handset.json',
  override:
    "an @unmanaged object does not know its class, so it has no overridden methods, interfaces or instanceof; switch on a field of your own",
  notConstant:
    "RAM is reserved at build time, so this must be a constant; reserve the most that you will need",
  badSize:
    "this cannot be reserved: a size is negative or far too large, or a Grid's bits are not 1, 2, 4 or 8",
  managed: "reserve<T>(), a RecordArray or a Pool needs a class that is marked @unmanaged",
  initialiser:
    "reserve<T>() gives zeroed RAM, and runs no constructor or field initialiser; set the fields in boot()",
  parseInt: "parseInt and parseFloat give floats, which the handset lacks; use i32.parse(text)",
  sort: "sort needs an allocator; push the items into the SDK's Heap and pop them, or write an insertion sort",
  resultType:
    "this function's result is narrower than the type asks for; declare it with the wider result type",
  mixedSigns: "a signed and an unsigned integer cannot be ordered; cast one of them, as in <i32>value",
  syntax:
    'an expression is expected here; for "?.", "??", "||=" or "&&=" use "if", and for a label use a flag, or "return" from a function',
  name: "a name is expected here; note that there is no destructuring, so declare each variable by itself",
  destructuring: "there is no destructuring; assign one value at a time, and swap two by way of a third",
  untypedObject:
    "an object literal needs a class for its type; for named constants, use an enum or a namespace",
  numberAsText: "a number is not text; put it in a template, or write n.toString()",
  stepOfCast: 'only a variable, a field or an item can take "++" or "--"; after a cast, write <i32>(n++)',
  shiftedOut:
    "this shifts every bit out of a narrow integer, and leaves 0; widen the value first, as in <i32>value << 8",
  declaredElsewhere:
    "this is declared further down, or in another case of the switch; move a variable above this line and out of the switch, or a function to the top of the file",
  deviceInGenerator:
    "a generator has no devices, clock or console; the SDK gives it log, readFile and Random with a seed of your own",
  utf16: "a string is bytes of UTF-8, and this needs UTF-16; use String.UTF8, or charCodeAt for each byte",
};

/** What to write for TypeScript that AssemblyScript has not implemented, by its own name for each feature. */
const MISSING_FEATURES = new Map([
  ["Closures", ADVICE.closure],
  ["Iterators", ADVICE.forOf],
  ["Exceptions", 'there is no "try", and "throw" stops the program; return a code that says what went wrong'],
  ["Spread operator", 'there is no "..."; pass the array itself, or copy its items in a loop'],
  ["Regular expressions", "there are no regular expressions; go through the text with charCodeAt"],
  ["'in' operator", 'there is no "in"; a class always has the same fields'],
  ["union types", 'the only union is "| null"; use an enum'],
  ["Const assertion", 'there is no "as const"; give the constant a type, such as StaticArray<i32>'],
]);

/** The advice to give in place of each of the compiler's own complaints. */
const COMPLAINTS: [RegExp, string][] = [
  [/^File '~lib\/handset-sim(\/\w+)?\.ts' not found/, ADVICE.module],
  [/^File '.*\.js\.ts' not found/, ADVICE.extension],
  [/^Expression expected/, ADVICE.syntax],
  [/^Identifier expected/, ADVICE.name],
  [/^Type expected/, ADVICE.type],
  [/^The operand of an increment/, ADVICE.stepOfCast],
  [/^Cannot assign to '~lib\/array\/Array<.+>' because/, ADVICE.destructuring],
  [/^Type '<object>' is not assignable to type 'auto'/, ADVICE.untypedObject],
  [/^Unmanaged classes cannot implement|^Operator 'instanceof'/, ADVICE.override],
  [/^Operator '[<>]=?' cannot be applied to types '[iu]\w+' and '[iu]\w+'/, ADVICE.mixedSigns],
];
const NUMBER_AS_TEXT = /^Type '[iuf]\d+' is not assignable to type '~lib\/string\/String'/;
const COMPLAINTS_OF_STRINGS: Record<ProgramKind, [RegExp, string][]> = {
  firmware: [
    [/^(Property|Index signature).* type '~lib\/string\/String'/, ADVICE.stringMethod],
    [/^Operator '.+' cannot be applied to types '~lib\/string\/String'/, ADVICE.stringMethod],
    [NUMBER_AS_TEXT, ADVICE.notText],
    [/^Cannot find name 'parse(Int|Float)'/, ADVICE.parseInt],
  ],
  generator: [[NUMBER_AS_TEXT, ADVICE.numberAsText]],
};

/** Our words for those of the compiler's complaints that come from its limits or the handset's. */
export function adviceOn(message: string, kind: ProgramKind): string | undefined {
  const known = [...COMPLAINTS, ...COMPLAINTS_OF_STRINGS[kind]].find(([pattern]) => pattern.test(message));
  if (known) return known[1];
  const [, library] = /^File '~lib\/(.+)\.ts' not found/.exec(message) ?? [];
  if (library)
    return `node_modules has no AssemblyScript file for "${library}"; install the package in the project`;
  const [, narrow] = /^Conversion from type '[iu]\d+' to '([iu]\d+)' requires/.exec(message) ?? [];
  if (narrow) return `this value may not fit in ${narrow}; cast it, as in <${narrow}>(value)`;
  return MISSING_FEATURES.get(message.replace("Not implemented: ", ""));
}
