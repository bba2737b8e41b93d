// A linker's defaults put data and the stack at low addresses, where the handset has its screen.
import { RAM_START } from "../base/layout.js";
import type { Rom } from "./rom.js";

export function layoutWarnings({ module, memoryBytes }: Rom): string[] {
  const hasData = module.data.some(({ offset, bytes }) => offset < RAM_START && bytes.length > 0);
  const hasStack = module.memoryStack !== null && module.memoryStack.top <= RAM_START;
  if (!hasData && !hasStack) return [];
  const what = hasData && hasStack ? "data and stack lie" : hasData ? "data lies" : "stack lies";
  return [
    `the ROM's ${what} in the LCD, below address ${RAM_START}, where drawing overwrites ${hasData && hasStack ? "them" : "it"}. ` +
      `Link with --global-base=${RAM_START} -z stack-size=4096 --initial-memory=${memoryBytes} ` +
      `--max-memory=${memoryBytes}, and --no-stack-first if the linker has it; see docs/reference/other-compilers.md`,
  ];
}
