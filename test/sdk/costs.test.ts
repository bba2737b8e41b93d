import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatCount } from "../../host/base/numbers.js";
import { packagePath } from "../../host/files/package.js";
import { firmware } from "./firmware.js";

const OPTIONS = { costModel: "arm9-2" };
const drawing = (await firmware("drawing"))(OPTIONS).machine;
const widgets = (await firmware("widgets"))(OPTIONS).machine;
const text = (await firmware("text"))(OPTIONS).machine;
widgets.call("openMenu", [9, 1]);
widgets.call("openPage");

const ROWS = [
  ["`fillScreen`", drawing, "fillScreen", 0],
  ["`fillRect`, 8 by 8", drawing, "fillRect", 8, 8, 8, 8, 0],
  ["`fillGradient`, the whole screen", drawing, "fillGradient", 0, 0, 176, 208, 0, 255],
  ["`dimRect`, the whole screen", drawing, "dimRect", 0, 0, 176, 208],
  ["`drawLine`, 100 pixels", drawing, "drawLine", 0, 0, 99, 50, 0],
  ["`drawText`, 11 small characters", drawing, "text", 0, 0, 0, 0, 0],
  ["`drawText`, 11 small characters, 4 of them accented", text, "drawAccented"],
  ["`drawText`, 11 Chinese characters of 12 pixels", text, "drawChinese"],
  ["`drawSprite`, 13 by 7, opaque", drawing, "sprite", 0, 0, 0, 0, 0],
  ["`drawSprite`, 90 by 6, with transparency", drawing, "sprite", 1, 0, 0, 0, 0],
  ["A full menu with both bars", widgets, "showMenu"],
  ["A full text page with both bars", widgets, "showPage"],
];

test("the manual gives what drawing really costs", () => {
  const table = ROWS.map(
    ([label, machine, name, ...args]) => `| ${label} | ${formatCount(machine.call(name, args).cycles)} |`,
  );
  const manual = readFileSync(packagePath("assembly/sdk/README.md"), "utf8");
  expect(manual).toContain(`|---|---|\n${table.join("\n")}\n\n`);
});
