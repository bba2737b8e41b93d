import { tempDir } from "../support/temp.js";

/** Frame 3 is the slow one, by its loop at line 9. */
export const MAIN = `import { fillRect, IntArray, seed } from "handset-sim/sdk";
import { mix } from "./mix";
const trail = IntArray.reserve<u8>(5000);
const shots = IntArray.reserve<i32>(300);
let frame = 0;
let sum = 1; // </script><img src=x onerror="document.title='broken'">

function churn(turns: i32): void {
  for (let i = 0; i < turns; i++) sum = (sum * sum + i) / (i | 1);
}

export function tick(): void {
  trail[frame] = 1;
  shots[0] = mix(seed(), sum);
  churn(frame === 3 ? 4000 : 1);
  churn(frame);
  fillRect(0, 0, 100, 100, frame++);
}
`;

export function project({ main = MAIN, table = 9000, costModel = "arm920t-1" } = {}) {
  const flash = { TABLE: "table.bin" };
  return tempDir({
    "handset.json": JSON.stringify({
      format: 1,
      id: "demo",
      title: "Demo",
      entry: "src/main.ts",
      costModel,
      flash,
    }),
    "table.bin": new Uint8Array(table),
    "src/main.ts": main,
    "src/mix.ts": "@inline export function mix(a: i32, b: i32): i32 {\n  return (a * b) / (b | 1);\n}\n",
  });
}
