// Each folder of fixtures was made by one release, and is never made again: it stands for what users have on
// their disks. A test that fails on one is a broken promise, so mend the product and not the fixture.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodePng } from "../../host/files/png.js";
import { tempDir } from "../support/temp.js";

export const pixels = (picture) => Buffer.from(picture.data).toString("base64");
export const pixelsOf = (path) => pixels(decodePng(readFileSync(path)));

export function fixtures(folder) {
  const dir = fileURLToPath(new URL(folder, import.meta.url));
  const read = (name) => readFileSync(join(dir, name));
  const copy = () => {
    const copied = tempDir();
    cpSync(dir, copied, { recursive: true });
    return copied;
  };
  return { dir, read, readJson: (name) => JSON.parse(read(name).toString()), copy };
}
