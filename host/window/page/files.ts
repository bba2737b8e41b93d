// Files into the page, by drop or by the picker, and out of it.
import { el } from "./dom.js";

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function filePicker(open: (file: File) => void): HTMLInputElement {
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) open(input.files[0]);
    // So that picking the same file again, once it is edited, counts as a change.
    input.value = "";
  });
  return input;
}

/** Makes the whole page a drop target, and returns the cover that says so during a drag. */
export function dropTarget(open: (file: File) => void): HTMLElement {
  const cover = el(
    "div",
    { class: "drop", hidden: true },
    "Drop a ROM, a maze, a board, a picture or a recording",
  );
  const accept = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    cover.hidden = false;
  };
  addEventListener("dragenter", accept);
  addEventListener("dragover", accept);
  cover.addEventListener("dragleave", () => (cover.hidden = true));
  addEventListener("drop", (event) => {
    cover.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
  return cover;
}
