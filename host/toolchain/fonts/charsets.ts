// A BDF font numbers its glyphs in the character set that it names, which in older fonts is not Unicode.
// Node 20's own decoder takes Windows-1252 for Latin-1, and lacks ISO 8859-16.
import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";

/** Gives the code points that a glyph's code stands for: none if the set has no such character. */
type Charset = (code: number) => number[];

/** A font of symbols is "font specific". Its codes mean nothing more than they say, so they serve as they are. */
const SAME_CODES = /^(-?$|ISO10646|UNICODE|ISO-?8859-1$|ISO646|(US-)?ASCII)|FONTSPECIFIC/i;
const LAST_ASCII = 0x7f;

/** X's name for a set, `TextDecoder`'s name for it, and the bits to set in a code of two bytes. */
const CHARSETS: [RegExp, string, number][] = [
  [/^ISO-?8859-(\d+)$/i, "iso-8859-$1", 0],
  [/^KOI8-([RU])$/i, "koi8-$1", 0],
  [/^(?:MICROSOFT|WINDOWS|IBM)-(?:CP)?(125\d|866)$/i, "cp$1", 0],
  [/^RAWIN-R$/i, "cp1251", 0],
  [/^TIS620.*/i, "tis-620", 0],
  [/^GB2312.*/i, "gbk", 0x8080],
  [/^GBK.*/i, "gbk", 0],
  [/^BIG5.*/i, "big5", 0],
  [/^JISX0201.*/i, "shift_jis", 0],
  [/^JISX0208.*/i, "euc-jp", 0x8080],
  [/^KSC5601.*/i, "euc-kr", 0x8080],
];

/**
 * Windows and the JIS standard map these characters of JIS X 0208 to different code points, and text has
 * either. The decoder gives the first of each pair.
 */
const JIS_TWINS = new Map([
  [0xff5e, 0x301c],
  [0x2225, 0x2016],
  [0xff0d, 0x2212],
  [0x2015, 0x2014],
  [0xffe0, 0xa2],
  [0xffe1, 0xa3],
  [0xffe2, 0xac],
]);

export const UNICODE: Charset = (code) => [code];

/** Null for a set that is not known. */
export function charsetNamed(name: string): Charset | null {
  if (SAME_CODES.test(name)) return UNICODE;
  const known = CHARSETS.find(([pattern]) => pattern.test(name));
  const encoding = known && normalizeEncoding(name.replace(known[0], known[1]));
  if (!encoding) return null;
  const decoder = new TextDecoder(encoding);
  return (code) => {
    if (code <= LAST_ASCII) return [code];
    const wide = code | known[2];
    const text = decoder.decode(code > 0xff ? Uint8Array.of(wide >> 8, wide) : Uint8Array.of(code));
    if (code > 0xffff || text.includes("\ufffd")) return [];
    const point = text.codePointAt(0) as number;
    const twin = encoding === "euc-jp" && JIS_TWINS.get(point);
    return twin ? [point, twin] : [point];
  };
}
