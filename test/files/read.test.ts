import { join } from "node:path";
import { expect, it } from "vitest";
import { readBytes } from "../../host/files/read.js";
import { replaceInFs } from "../support/fs.js";
import { tempDir } from "../support/temp.js";

it("a crash while reading is not blamed on the file", () => {
  const path = join(tempDir({ file: "text" }), "file");
  replaceInFs("readSync", () => null.length);
  expect(() => readBytes(path, 100, "a file")).toThrow(TypeError);
});
