// The fonts of one ROM. A font goes into flash when the compiler first meets a use of it. By then all the
// project's text is known, and so which glyphs beyond ASCII it needs.
import { decodeText } from "../../base/decode-text.js";
import { withErrorPrefix } from "../../base/errors.js";
import { KIB, MIB } from "../../base/numbers.js";
import { quote } from "../../base/printable.js";
import { shownPath } from "../../files/paths.js";
import type { Inputs } from "../cache.js";
import { parseBdf } from "./bdf.js";
import { parseDrawnFont } from "./drawn.js";
import { encodeFont } from "./encode.js";
import { type Typeface, UNKNOWN } from "./typeface.js";

const MAX_DRAWN_BYTES = 256 * KIB;
const MAX_BDF_BYTES = 32 * MIB;

/** Matches text for which the ASCII that every font has is not enough. */
export const BEYOND_ASCII = /\P{ASCII}/u;

interface Font {
  name: string;
  shownPath: string;
  typeface: Typeface;
  /** What the manifest asks it to have. */
  characters: string;
  /** Set once the font is in flash. */
  address?: number;
}

export class Fonts {
  private readonly fonts: Font[] = [];
  private readonly used = new Set<number>();
  private readonly textFiles = new Map<string, string>();
  /** What the manifest asks every font to have. */
  characters = "";
  /** Only a BDF font has ink outside its glyphs' cells. In a ROM with none, the SDK does not look for any. */
  hasBdf = false;

  /** `store` puts bytes in flash, and gives their address. */
  constructor(private readonly store: (name: string, bytes: Uint8Array) => number) {}

  /** Reads a font's file. Returns a function that puts the font in flash, once, and gives its address. */
  add(name: string, path: string, inputs: Inputs, characters = ""): () => number {
    const isBdf = /\.bdf$/i.test(path);
    this.hasBdf ||= isBdf;
    const text = decodeText(inputs.read(path, isBdf ? MAX_BDF_BYTES : MAX_DRAWN_BYTES, "a font"));
    const typeface = withErrorPrefix(shownPath(path), () => (isBdf ? parseBdf(text) : parseDrawnFont(text)));
    const font: Font = { name, shownPath: shownPath(path), typeface, characters };
    this.fonts.push(font);
    return () => {
      font.address ??= withErrorPrefix(font.shownPath, () =>
        encodeFont(typeface, this.codesFor(font), (bytes) => this.store(name, bytes)),
      );
      return font.address;
    };
  }

  /** Every font will get the glyphs that it has for `text`. */
  use(text: string): void {
    for (const character of text) this.used.add(character.codePointAt(0) as number);
  }

  /** Like `use`, with a warning of the first line that no font can draw. */
  useFile(path: string, text: string): void {
    this.use(text);
    this.textFiles.set(path, text);
  }

  /** Why no one font can draw all of `text`, or null if one can. */
  problemWith(text: string): string | null {
    if (!BEYOND_ASCII.test(text)) return null;
    const codes = codesOf(text);
    const [fewest] = this.fonts
      .map(({ name, typeface }) => ({ name, missing: codes.filter((code) => !typeface.glyphs.has(code)) }))
      .sort((a, b) => a.missing.length - b.missing.length);
    if (fewest.missing.length === 0) return null;
    return `no font of the project can draw this text: ${fewest.name} lacks ${listed(fewest.missing)}. Add a BDF font to "flash" in handset.json`;
  }

  /** Says which characters are asked for and missing, or may be the wrong ones. */
  warnings(): string[] {
    const warnings = this.fonts.flatMap((font) => this.charsetWarning(font) ?? []);
    const warnOfMissing = (text: string, fonts: Font[], who: string): void => {
      const missing = codesOf(text).filter(
        (code) => code > UNKNOWN && !fonts.some(({ typeface }) => typeface.glyphs.has(code)),
      );
      if (missing.length > 0) warnings.push(`handset.json: warning: "characters": ${who} ${listed(missing)}`);
    };
    // A range may have gaps, so only the characters that are named one by one must be there.
    warnOfMissing(this.characters.replace(RANGE, ""), this.fonts, "no font has");
    for (const font of this.fonts)
      warnOfMissing(font.characters.replace(RANGE, ""), [font], `${font.name} lacks`);
    for (const [path, text] of this.textFiles) {
      const lines = text.split("\n");
      const line = lines.findIndex((each) => this.problemWith(each));
      if (line >= 0)
        warnings.push(`${shownPath(path)}:${line + 1}: warning: ${this.problemWith(lines[line])}`);
    }
    return warnings;
  }

  private codesFor(font: Font): number[] {
    return [...this.used, ...expandRanges(this.characters), ...expandRanges(font.characters)];
  }

  private charsetWarning(font: Font): string | undefined {
    const { unknownCharset, glyphs } = font.typeface;
    if (unknownCharset === undefined || font.address === undefined) return undefined;
    const doubtful = this.codesFor(font).filter((code) => code > UNKNOWN && glyphs.has(code));
    if (doubtful.length === 0) return undefined;
    return `${font.shownPath}: warning: the character set ${quote(unknownCharset)} is not known, so ${listed(doubtful)} may be drawn wrongly; if the font's codes are Unicode's, give it CHARSET_REGISTRY "ISO10646"`;
  }
}

/** Two characters beyond ASCII with a hyphen between them. */
const RANGE = /(\P{ASCII})-(\P{ASCII})/gu;

function expandRanges(characters: string): number[] {
  const ranges = [...characters.matchAll(RANGE)].flatMap(([, ...ends]) => {
    const [first, last] = ends.map((end) => end.codePointAt(0) as number).sort((a, b) => a - b);
    return Array.from({ length: last - first }, (_, index) => first + index);
  });
  return [...codesOf(characters), ...ranges];
}

/** Gives each code once, and leaves out control characters such as the line break. */
function codesOf(text: string): number[] {
  return [...new Set(text.replace(/\p{Cc}/gu, ""))].map((character) => character.codePointAt(0) as number);
}

/** The first has its code too, since it may be invisible. */
function listed(codes: number[]): string {
  const shown = quote(String.fromCodePoint(...codes.slice(0, 100)));
  const first = `U+${codes[0].toString(16).toUpperCase().padStart(4, "0")}`;
  return `${shown} (${first}${codes.length > 1 ? ` and ${codes.length - 1} more` : ""})`;
}
