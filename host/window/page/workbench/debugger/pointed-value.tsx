// Shows the value of the name in the source that the pointer is on.
import { useLayoutEffect, useState } from "preact/hooks";
import type { DebugView, TreeRow } from "../../../debug-replies.js";
import type { Send } from "../../view.js";

interface Pointed {
  name: string;
  line: number;
  box: DOMRect;
}

/** Packed fields and sets of bits are easier to read in hex: `i32, 0x305`. */
export function typeAndHex({ type, text }: Pick<TreeRow, "type" | "text">): string {
  return /^\d{2,}$/.test(text) ? `${type}, 0x${BigInt(text).toString(16).toUpperCase()}` : type;
}

function pointedAt(target: EventTarget | null): Pointed | null {
  if (!(target instanceof HTMLElement)) return null;
  const [{ name }, row] = [target.dataset, target.closest("li")];
  return name && row ? { name, line: row.value, box: target.getBoundingClientRect() } : null;
}

/** Gives the handlers for the list of lines, whose items have their numbers as `value`, and the tip to draw. */
export function usePointedValue(value: DebugView["pointed"], send: Send) {
  const [pointed, setPointed] = useState<Pointed | null>(null);
  const [name, line] = [pointed?.name ?? null, pointed?.line ?? 0];
  useLayoutEffect(() => send({ type: "point-at", name, line }), [name, line]);
  const handlers = {
    onPointerOver: ({ target }: PointerEvent) => setPointed(pointedAt(target)),
    // A finger leaves as soon as it is lifted, and its tip must stay to be read.
    onPointerLeave: ({ pointerType }: PointerEvent) => pointerType !== "touch" && setPointed(null),
    onScroll: () => setPointed(null),
  };
  const tip = pointed && value?.name === pointed.name && (
    <div
      class="tip"
      role="tooltip"
      style={{ "--left": `${pointed.box.left}px`, top: `${pointed.box.bottom}px` }}
    >
      {value.name} = <b>{value.text}</b> <span>{typeAndHex(value)}</span>
    </div>
  );
  return { handlers, tip };
}
