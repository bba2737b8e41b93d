import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../host/files/package.js";
import { anchorsIn, linksIn, readPage } from "./markdown.js";

const pagesIn = (folder) =>
  readdirSync(packagePath(folder), { recursive: true })
    .filter((name) => name.endsWith(".md") && !name.includes("node_modules"))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`);

const MANUAL = pagesIn("docs");
const BESIDE_CODE = ["assembly", "examples", "host", "roms", "scripts", "test"].flatMap(pagesIn);

function brokenLinks(page, text = readPage(page)) {
  return linksIn(text).filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [path, anchor] = decodeURI(link).split("#");
    const target = path ? posix.join(posix.dirname(page), path) : page;
    if (!existsSync(packagePath(target))) return true;
    return anchor !== undefined && !anchorsIn(readPage(target)).includes(anchor);
  });
}

test.each(["README.md", ...MANUAL, ...BESIDE_CODE])("the links of %s lead somewhere", (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

test("a missing file, picture or heading is found", () => {
  const text = '[a](gone.md) [`b`](sdk.md#gone) [c](#gone) <img src="gone.png"> [d](sdk.md#memory) `[e](f)`';
  expect(brokenLinks("docs/reference/cli.md", text)).toEqual(["gone.md", "sdk.md#gone", "#gone", "gone.png"]);
});

test("every page of the manual is at most two clicks from the README", () => {
  const reference = linksIn(readPage("docs/reference/README.md")).map((link) => `docs/reference/${link}`);
  expect([...linksIn(readPage("README.md")), ...reference]).toEqual(expect.arrayContaining(MANUAL));
});
