import { MAX_MEMORY_BYTES, RAM_START } from "../../../rom/layout.js";
import { type Meters, RAM_VIEW_BYTES } from "../../replies.js";
import { button } from "../buttons.js";
import { el, onChange, section, setText } from "../dom.js";
import type { Part } from "../part.js";

const ROW_BYTES = 8;

const hex = (value: number, digits: number) => value.toString(16).toUpperCase().padStart(digits, "0");
const ascii = (byte: number) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : "·");

/** A hex dump that follows the machine, and marks the bytes that changed last. */
export function ramViewer(onMove: () => void): Part & { address(): number } {
  let address = RAM_START;
  let size = MAX_MEMORY_BYTES;
  const input = el("input", { value: hex(address, 5), "aria-label": "Address in hex", spellcheck: "false" });
  const goTo = (wanted: number) => {
    const inRange = Math.max(0, Math.min(Number.isNaN(wanted) ? address : wanted, size - RAM_VIEW_BYTES));
    address = inRange - (inRange % ROW_BYTES);
    input.value = hex(address, 5);
    onMove();
  };
  input.addEventListener("change", () => goTo(Number(`0x${input.value.trim().replace(/^0x/i, "")}`)));
  input.addEventListener("keydown", ({ key }) => key === "Enter" && input.blur());

  const rows = Array.from({ length: RAM_VIEW_BYTES / ROW_BYTES }, () => ({
    label: el("i"),
    cells: Array.from({ length: ROW_BYTES }, () => el("span")),
    text: el("i"),
  }));
  const dump = el(
    "div",
    { class: "dump" },
    ...rows.flatMap(({ label, cells, text }) => [label, ...cells, text]),
  );

  let before: Meters["memory"] | undefined;
  const render = onChange((memory: Meters["memory"]) => {
    if (memory.size !== size) {
      size = memory.size;
      goTo(address);
    }
    const old = before?.address === memory.address ? before.values : memory.values;
    for (const [y, { label, cells, text }] of rows.entries()) {
      const values = memory.values.slice(y * ROW_BYTES, (y + 1) * ROW_BYTES);
      setText(label, hex(memory.address + y * ROW_BYTES, 5));
      setText(text, values.map(ascii).join(""));
      for (const [x, value] of values.entries()) {
        setText(cells[x], hex(value, 2));
        cells[x].className = value !== old[y * ROW_BYTES + x] ? "changed" : value === 0 ? "zero" : "";
      }
    }
    before = memory;
  });
  const controls = el(
    "div",
    { class: "row address" },
    button("Lower addresses", "up", () => goTo(address - RAM_VIEW_BYTES), "quiet bare"),
    button("Higher addresses", "down", () => goTo(address + RAM_VIEW_BYTES), "quiet bare"),
    input,
  );
  return {
    element: section("RAM viewer", controls, dump),
    address: () => address,
    show: ({ meters }) => meters && render(meters.memory),
  };
}
