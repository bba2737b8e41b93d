import { readFileSync } from "node:fs";
import { test } from "vitest";
import { decodeText } from "../../host/base/decode-text.js";
import { packagePath } from "../../host/files/package.js";
import { parseBdf } from "../../host/toolchain/fonts/bdf.js";
import { parseDrawnFont } from "../../host/toolchain/fonts/drawn.js";
import { encodeFont } from "../../host/toolchain/fonts/encode.js";
import { fuzz } from "../support/fuzz.js";

function packWhole(font) {
  encodeFont(font, [...font.glyphs.keys()], () => 4);
}

test("a damaged BDF font is read or refused", () => {
  const sample = readFileSync(packagePath("test/sdk/firmware/text/sample.bdf"), "utf8");
  fuzz([sample, sample.replace('"ISO10646"', '"GB2312.1980"')], (bytes) =>
    packWhole(parseBdf(decodeText(bytes))),
  );
});

test("a damaged font is read or refused", () => {
  const samples = [
    readFileSync(packagePath("assembly/sdk/fonts/small.font")),
    "height 1\nbaseline 1\nglyphs a space\n#. .\n",
  ];
  fuzz(samples, (bytes) => packWhole(parseDrawnFont(decodeText(bytes))));
});
