import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { Flash } from "../../host/toolchain/assets/flash.js";
import { buildProject } from "../../host/toolchain/build.js";
import { Inputs } from "../../host/toolchain/cache.js";
import { parseBdf } from "../../host/toolchain/fonts/bdf.js";
import { parseDrawnFont } from "../../host/toolchain/fonts/drawn.js";
import { handset } from "../support/cli.js";
import { tempDir } from "../support/temp.js";
import { failure, machineFor, project, TICK } from "./project.js";

const FONT = "height 2\nbaseline 2\nglyphs A   unknown\n       #.# ##\n       .#. ##\n";
const BDF = readFileSync(packagePath("test/sdk/firmware/text/sample.bdf"), "utf8");

const glyphsOf = ({ glyphs }) => new Map([...glyphs].map(([code, glyph]) => [code, glyph()]));

describe("a drawn font", () => {
  test.each(["small", "large"])(
    "%s has a glyph of its own for each printable character of Latin-1",
    (name) => {
      const glyphs = glyphsOf(
        parseDrawnFont(readFileSync(packagePath("assembly/sdk/fonts", `${name}.font`), "utf8")),
      );
      const latin1 = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)).join("");
      const characters = [...`${latin1.replace(/[\p{C}\xa0]/gu, "")}\x7fŒœŠšŸŽž–—‘’“”„…€`];
      const shapes = characters.map((character) => glyphs.get(character.charCodeAt(0)).rows.join());
      expect(characters.filter((_, index) => shapes.indexOf(shapes[index]) < index)).toEqual([]);
    },
  );

  test.each([
    ["", "a font starts with"],
    [BDF, "end its name in .bdf"],
    [FONT.replace("height 2", "height 99"), "line 1:"],
    [FONT.replace("glyphs A", "glyphs AB"), "line 3:"],
    [FONT.replace("glyphs A", "glyphs \ufffd"), "save the file as UTF-8"],
    [FONT.replace("unknown", "U+0041"), "drawn twice"],
    [FONT.replace("#.#", "#".repeat(33)), "wider than 32"],
    [FONT.replace(".#. ##", ".#."), "line 5:"],
    [FONT.replace(".#. ##", ""), "1 of their 2 rows"],
  ])("mistake %# is explained", (text, message) => expect(() => parseDrawnFont(text)).toThrow(message));
});

describe("a BDF font", () => {
  test("gives each glyph's place from the pen and the baseline", () => {
    const font = parseBdf(BDF);
    expect(font).toMatchObject({ height: 13, baseline: 11 });
    expect(font.glyphs.get(0x3002)()).toEqual({
      advance: 12,
      left: 1,
      top: 3,
      rows: [".##.", "#..#", "#..#", ".##."],
    });
  });

  test.each([
    ["blank lines, comments and indents", BDF.replaceAll("\n", " \n\nCOMMENT ENDCHAR\n\t")],
    [
      "small hexadecimal digits and more padding",
      BDF.replace(/^(?:[\dA-F]{2})+$/gm, (row) => `${row.toLowerCase()}00`),
    ],
    ["no ENDFONT", BDF.replace("ENDFONT", "")],
    ["neither ENDFONT nor a count of glyphs", BDF.replace(/^(ENDFONT|CHARS .*)/gm, "")],
    ["a character set of its own", BDF.replace('"ISO10646"', '"FontSpecific"')],
    ["no properties", BDF.replace(/STARTPROPERTIES.*ENDPROPERTIES/s, "")],
    [
      "one DWIDTH for most glyphs",
      BDF.replaceAll("DWIDTH 12 0\n", "").replace("CHARS ", "DWIDTH 12 0\nCHARS "),
    ],
    ["a glyph with no code", BDF.replace("ENDFONT", "STARTCHAR x\nENCODING -1 65\nENDCHAR\nENDFONT")],
  ])("reads the same with %s", (_, text) =>
    expect(glyphsOf(parseBdf(text))).toEqual(glyphsOf(parseBdf(BDF))),
  );

  test.each([
    ["GB2312.1980", "0", 0x5650, "中"],
    ["BIG5", "0", 0xa4a4, "中"],
    ["JISX0208.1983", "0", 0x4366, "中"],
    ["KSC5601.1987", "0", 0x3021, "가"],
    ["KOI8", "R", 0xc4, "д"],
    ["ISO8859", "2", 0xb3, "ł"],
    ["ISO8859", "16", 0xba, "ș"],
    ["MICROSOFT", "CP1251", 0xe4, "д"],
    ["microsoft", "cp1252", 0x80, "€"],
    ["RAWIN", "R", 0xe4, "д"],
    ["tis620", "0", 0xa1, "ก"],
    ["JISX0201.1976", "0", 0xb1, "ｱ"],
    ["JISX0208.1983", "0", 0x2141, "\u301c"],
    ["JISX0208.1983", "0", 0x2141, "\uff5e"],
  ])("in %s-%s has its codes turned into Unicode's", (registry, encoding, code, character) => {
    const text = BDF.replace('"ISO10646"', `"${registry}"`)
      .replace('"1"', `"${encoding}"`)
      .replace(/^ENCODING (\d{3,})/gm, (_, old) => `ENCODING ${Number(old) === 0x4e2d ? code : -1}`);
    expect(parseBdf(text).glyphs.get(character.charCodeAt(0))()).toEqual(parseBdf(BDF).glyphs.get(0x4e2d)());
  });

  test.each([
    ["\x01fcp", "not a BDF font"],
    [BDF.slice(0, BDF.lastIndexOf("STARTCHAR")), "cut short"],
    [BDF.replace("ENDCHAR\n", ""), "line 13: this glyph has no ENDCHAR"],
    [BDF.replace("DWIDTH 8 0\n", ""), "has no DWIDTH"],
    [BDF.replace("BBX 7 8", "BBX 7 9"), "promises 9 rows, and there are 8"],
    [BDF.replace("BBX 7 8", "BBX 9 8"), "expected 9 pixels"],
    [BDF.replace("BBX 7 8", "BBX 7 900000000"), "BBX goes beyond 127"],
    [BDF.replace("FONT_ASCENT 11", "FONT_ASCENT 160"), "162 pixels high"],
    [BDF.replace("SIZE 12 75 75", "SIZE 12 75 75 4"), "shades of grey"],
  ])("mistake %# is explained", (text, message) => expect(() => parseBdf(text)).toThrow(message));
});

describe("packing", () => {
  function pack({ used = "", own, all = "", bdf = BDF }) {
    const dir = tempDir({ "a.bdf": bdf });
    const flash = new Flash();
    const place = flash.fonts.add("SONG", join(dir, "a.bdf"), new Inputs(dir), own);
    flash.fonts.characters = all;
    flash.fonts.use(used);
    // The glyphs beyond ASCII lie before the font's address, after the four bytes with which flash starts.
    return { added: place() - 4, warnings: flash.fonts.warnings() };
  }
  // A glyph of 13 rows and its entry in the index, with up to 6 bytes of padding in all.
  const glyphsIn = ({ added }) => Math.floor(added / (3 + 2 * 13 + 6));

  test("adds only the glyphs that are used or asked for", () => {
    expect(pack({ used: "plain ASCII" }).added).toBe(0);
    expect(glyphsIn(pack({ used: "一一二开" }))).toBe(2);
    expect(glyphsIn(pack({ used: "一", own: "一口", all: "。" }))).toBe(3);
    expect(pack({ own: "一-二" })).toEqual(pack({ used: "一三中二" }));
  });

  test("warns of a character that is asked for and missing, or in a set that is not known", () => {
    expect(pack({ own: "开", all: "始" }).warnings).toEqual([
      'handset.json: warning: "characters": no font has "始" (U+59CB)',
      'handset.json: warning: "characters": SONG lacks "开" (U+5F00)',
    ]);
    const bdf = BDF.replace('"ISO10646"', '"Adobe"');
    expect(pack({ bdf, used: "ASCII" }).warnings).toEqual([]);
    expect(pack({ bdf, used: "中" }).warnings).toEqual([
      expect.stringContaining('"Adobe-1" is not known, so "中"'),
    ]);
  });
});

describe("a project's text", () => {
  test("that no font can draw gets a warning, in every command, unless it is for the console", async () => {
    const main = `import { drawText, format, log } from "handset-sim/sdk"; import { halt as stop, panic } from "./own";
const NOTE = "日";
const BOTH = "月";
const TITLES: StaticArray<string> = ["Déjà joué", "一二三", \`\\u5f00\`];
export function tick(): void {
  log(NOTE); log(format("水 {}", 1)); log(BOTH); assert(TITLES.length > 0, "火");
  if (TITLES.length > 5) stop("木");
  drawText(BOTH, 0, 0, 0);
  drawText("é中", 0, 0, 0);
  panic("金");
}`;
    const own =
      'export { panic as halt } from "handset-sim/sdk"; export function panic(text: string): void {}';
    const files = { "main.ts": main, "own.ts": own, "a.bdf": BDF, "help.txt": "Ça va\n\t口\n始\n" };
    const dir = project(files, { flash: { HELP: { text: "help.txt" }, SONG: { font: "a.bdf" } } });
    const { stderr, status } = handset(["shot", ".", "--frames", "0", "-o", "a.png"], { cwd: dir });
    expect(status).toBe(0);
    const warnings = [...stderr.matchAll(/^(\S+): warning: no font .* lacks "(.)"/gm)];
    expect(warnings.map(([, place, lacking]) => `${place} ${lacking}`)).toEqual([
      "main.ts:3:14 月",
      "main.ts:4:58 开",
      "main.ts:9:12 é",
      "main.ts:10:9 金",
      "help.txt:3 始",
    ]);
    expect(handset(["build"], { cwd: dir })).toMatchObject({
      stderr,
      stdout: expect.stringMatching(/^Up to date/),
    });
  });

  test("in a text asset or a literal is in the fonts, and other text is not", async () => {
    const main = `import { HELP } from "handset-sim/flash"; import { SMALL_FONT, TextBuffer } from "handset-sim/sdk";
      export function width(code: i32): i32 { return SMALL_FONT.widthOf(TextBuffer.reserve(4).clear().addCodePoint(code).text); }
      export function lengths(): i32 { return HELP.length * 10 + "Æ".length; }\n${TICK}`;
    const dir = project({ "main.ts": main, "help.txt": "—" }, { flash: { HELP: { text: "help.txt" } } });
    const machine = await machineFor(dir);
    const call = (name, ...args) => machine.call(name, args).results[0];
    // The box is 4 pixels wide.
    expect([..."—ÆŒ"].map((character) => call("width", character.charCodeAt(0)))).toEqual([8, 7, 4]);
    expect(call("lengths")).toBe(32);
  });

  test("is refused if it is not UTF-8, though a comment may be anything", async () => {
    const source = (text) => `import { log } from "handset-sim/sdk"; // déjà\nlog("${text}");\n${TICK}`;
    const latin1 = (text) => project({ "main.ts": Buffer.from(source(text), "latin1") });
    expect(await failure(latin1("joué"))).toMatch(/^main.ts:2:5: error: this text is not UTF-8/);
    expect((await buildProject(latin1("jou\\u00e9"))).warnings).toEqual([]);
    expect((await buildProject(project({ "main.ts": source("\ufffd") }))).warnings).toEqual([]);
  });
});
