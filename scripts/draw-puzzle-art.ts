// Renders the puzzle's pictures, roms/puzzle/art/*.svg, to the PNG files that its manifest packs into flash.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { packagePath } from "../host/files/package.js";
import { writeWhole } from "../host/files/write.js";

await initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));
const folder = packagePath("roms", "puzzle", "art");
for (const name of readdirSync(folder).filter((file) => file.endsWith(".svg"))) {
  const source = packagePath("roms", "puzzle", "art", name);
  writeWhole(source.replace(/svg$/, "png"), new Resvg(readFileSync(source, "utf8")).render().asPng());
}
