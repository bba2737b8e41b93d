import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../host/files/package.js";

/** A folder of host/ may import from itself and from those before it. */
const LAYERS = "base rom machine files skin capture toolchain apps bench report window library cli".split(
  " ",
);
const ALSO_FOR_BROWSERS = ["base", "rom", "machine", "skin"];

const imports = LAYERS.flatMap((layer) =>
  readdirSync(packagePath("host", layer), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => {
      const file = posix.join(layer, name.replaceAll("\\", "/"));
      const text = readFileSync(packagePath("host", file), "utf8");
      return [...text.matchAll(/(?:^(?:import|export|}).* from |import\()"([^"]+)"/gm)].map(([, target]) => ({
        layer,
        file,
        target,
      }));
    }),
);

it("every folder of the host is a known layer", () => {
  const folders = readdirSync(packagePath("host"), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(folders.map(({ name }) => name).sort()).toEqual([...LAYERS].sort());
});

it("imports point one way", () => {
  const upwards = imports.filter(({ layer, file, target }) => {
    const [reached] = posix.join(posix.dirname(file), target).split("/");
    return target.startsWith(".") && !LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(reached);
  });
  expect(upwards).toEqual([]);
});

it("the machine needs nothing from Node", () => {
  const fromNode = ({ layer, target }) =>
    ALSO_FOR_BROWSERS.includes(layer) && /^node:|\/files\//.test(target);
  expect(imports.filter(fromNode)).toEqual([]);
});
