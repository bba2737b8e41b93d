// The two modules of the SDK that the build writes. A .d.ts file in the SDK declares each for editors.
import type * as as from "assemblyscript";
import { IN_FLASH, LCD_HEIGHT, LCD_WIDTH } from "../../base/layout.js";
import { packagePath } from "../../files/package.js";
import type { Flash } from "../assets/flash.js";
import { LAZY_PRELUDE } from "../assets/lazy-constants.js";
import { canPlayRingtone } from "../assets/ringtones.js";
import type { Inputs } from "../cache.js";
import type { ProgramKind } from "./settings.js";

/** Returns their text by module name. The built-in fonts are offered to `flash`. */
export function sdkModules(
  program: as.Program,
  flash: Flash,
  inputs: Inputs,
  kind: ProgramKind,
): Record<string, string> {
  const { lazyConstants } = flash;
  const fonts = ["small", "large"].map((name) => {
    const constant = `${name.toUpperCase()}_FONT`;
    const path = packagePath("assembly/sdk/fonts", `${name}.font`);
    return lazyConstants.declare(constant, "Font", flash.fonts.add(constant, path, inputs));
  });
  const hasRingtones = () => Number(canPlayRingtone(program, flash.allTexts()));
  return {
    "handset-sim/sdk/fonts/index": `
      import { Font } from "../graphics/font";
      ${LAZY_PRELUDE}
      ${fonts.join("\n")}`,
    "handset-sim/sdk/runtime/constants": `
      ${LAZY_PRELUDE}
      export const SCREEN_WIDTH = ${LCD_WIDTH};
      export const SCREEN_HEIGHT = ${LCD_HEIGHT};
      export const HAS_PALETTES = ${flash.hasPalettes};
      export const HAS_BDF_FONTS = ${flash.fonts.hasBdf};
      export const IS_GENERATOR = ${kind === "generator"};
      export const IN_FLASH: usize = ${IN_FLASH};
      ${lazyConstants.declare("HAS_RINGTONES", "i32", hasRingtones)}`,
  };
}
