// Rust packs a function's path into its symbol, in one of two schemes. This gives back the path as the source has it.
// Hashes and generic arguments are left out, since they would fill a profile's column.
import punycode from "punycode/punycode.js";

const ESCAPES: Record<string, string> = {
  SP: "@",
  BP: "*",
  RF: "&",
  LT: "<",
  GT: ">",
  LP: "(",
  RP: ")",
  C: ",",
};
const BASIC_TYPES: Record<string, string> = Object.fromEntries(
  "a:i8 b:bool c:char d:f64 e:str f:f32 h:u8 i:isize j:usize l:i32 m:u32 n:i128 o:u128 p:_ s:i16 t:u16 u:() v:... x:i64 y:u64 z:!"
    .split(" ")
    .map((pair) => pair.split(":")),
);
const POINTERS: Record<string, string> = { R: "&", Q: "&mut ", P: "*const ", O: "*mut " };
const BASE_62 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** A short symbol can refer back to its own parts without end. */
const MOST_PARTS = 2000;
const LONGEST_SYMBOL = 4096;

/** Any other name, and a symbol that cannot be read, is returned as it is. */
export function demangle(symbol: string): string {
  if (!symbol.startsWith("_") || symbol.length > LONGEST_SYMBOL) return symbol;
  try {
    if (/^_R[A-Z]/.test(symbol)) return new SymbolReader(symbol.slice(2)).path();
    if (/^_ZN\d/.test(symbol)) return new SymbolReader(symbol.slice(3)).legacyPath();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
  return symbol;
}

class Unreadable extends Error {}

/** A name beyond ASCII is in Punycode, with `_` for the hyphen. */
function fromPunycode(name: string): string {
  try {
    return punycode.decode(name.replace(/_(?=[^_]*$)/, "-"));
  } catch {
    throw new Unreadable();
  }
}

class SymbolReader {
  private at = 0;
  private parts = 0;

  constructor(private readonly text: string) {}

  /** The older scheme: names with their lengths, of which the last is a hash. C++ has no such hash. */
  legacyPath(): string {
    const names: string[] = [];
    while (!this.skip("E")) names.push(this.take(Number(this.match(/[1-9]\d*/y))));
    if (!/^h[\da-f]{16}$/.test(names.pop() ?? "") || names.length === 0) throw new Unreadable();
    const unescaped = (whole: string, code: string): string =>
      code.startsWith("u")
        ? String.fromCodePoint(Number.parseInt(code.slice(1), 16))
        : (ESCAPES[code] ?? whole);
    return names
      .map((name) => name.replace(/^_(?=\$)/, "").replaceAll("..", "::"))
      .join("::")
      .replace(/\$([A-Z]{1,2}|u[\da-f]{1,5})\$/g, unescaped);
  }

  /** The scheme "v0", in which a letter says what kind of part follows. */
  path(): string {
    const tag = this.tag();
    if (tag === "C") return this.identifier();
    if (tag === "B") return this.earlier(() => this.path());
    if (tag === "N") {
      const [namespace, parent, name] = [this.take(1), this.path(), this.identifier()];
      if (namespace === "C") return `${parent}::{{closure}}`;
      return name ? `${parent}::${name}` : parent;
    }
    if (tag === "I") {
      const path = this.path();
      this.list(() => this.genericArgument());
      return path;
    }
    if (tag === "M" || tag === "X") {
      // This passes over the path of the `impl` block.
      this.match(/(s\w*?_)?/y);
      this.path();
    } else if (tag !== "Y") throw new Unreadable();
    return tag === "M" ? this.type() : `<${this.type()} as ${this.path()}>`;
  }

  private type(): string {
    const tag = this.tag();
    if (tag in BASIC_TYPES) return BASIC_TYPES[tag];
    if (tag === "B") return this.earlier(() => this.type());
    if (tag === "T") return `(${this.list(() => this.type()).join(", ")})`;
    if (tag === "S") return `[${this.type()}]`;
    if (tag === "A") return `[${this.type()}; ${this.constant()}]`;
    if (tag in POINTERS) {
      this.match(/(L\w*?_)?/y);
      return POINTERS[tag] + this.type();
    }
    if (tag === "F") {
      this.match(/(G\w*?_)?U?/y);
      if (this.skip("K") && !this.skip("C")) this.identifier();
      return `fn(${this.list(() => this.type()).join(", ")}) -> ${this.type()}`;
    }
    if (tag === "D") {
      this.match(/(G\w*?_)?/y);
      const traits = this.list(() => this.trait());
      this.match(/L\w*?_/y);
      return `dyn ${traits.join(" + ")}`;
    }
    this.at--;
    return this.path();
  }

  private trait(): string {
    const path = this.path();
    while (this.skip("p")) {
      this.identifier();
      this.type();
    }
    return path;
  }

  private genericArgument(): string {
    return this.match(/(L\w*?_)?/y) || (this.skip("K") ? this.constant() : this.type());
  }

  private constant(): string {
    const tag = this.tag();
    if (tag === "B") return this.earlier(() => this.constant());
    return tag === "p" ? "_" : String(Number.parseInt(this.match(/n?[\da-f]*_/y).replace("n", "-"), 16));
  }

  private identifier(): string {
    this.match(/(s\w*?_)?/y);
    const isPunycode = this.skip("u");
    const length = Number(this.match(/0|\d+/y));
    this.skip("_");
    const name = this.take(length);
    return isPunycode ? fromPunycode(name) : name;
  }

  /** Reads the part at a position that is given in base 62. */
  private earlier(read: () => string): string {
    const digits = [...this.match(/\w*?_/y).slice(0, -1)];
    const after = this.at;
    this.at =
      digits.length === 0 ? 0 : digits.reduce((sum, digit) => sum * 62 + BASE_62.indexOf(digit), 0) + 1;
    const part = read();
    this.at = after;
    return part;
  }

  private list(read: () => string): string[] {
    const items: string[] = [];
    while (!this.skip("E")) items.push(read());
    return items;
  }

  private tag(): string {
    if (++this.parts > MOST_PARTS) throw new Unreadable();
    return this.take(1);
  }

  private skip(letter: string): boolean {
    if (this.text[this.at] !== letter) return false;
    this.at++;
    return true;
  }

  private match(sticky: RegExp): string {
    sticky.lastIndex = this.at;
    const found = sticky.exec(this.text);
    if (!found) throw new Unreadable();
    return this.take(found[0].length);
  }

  private take(length: number): string {
    if (this.at + length > this.text.length) throw new Unreadable();
    this.at += length;
    return this.text.slice(this.at - length, this.at);
  }
}
