// Choosing a pixel of the LCD for "Who drew this?", by pointer or by keyboard.
import { useLayoutEffect, useState } from "preact/hooks";
import { LCD_HEIGHT, LCD_WIDTH } from "../../base/layout.js";
import type { Send } from "./view.js";

export interface Pixel {
  x: number;
  y: number;
}

export interface PixelPicker {
  /** Whether the next click on the LCD, or Enter, asks who drew a pixel. */
  picking: boolean;
  /** The pixel to mark: the cursor while picking, and then the chosen one for as long as the run is stopped. */
  marked: Pixel | null;
  setPicking(on: boolean): void;
  pick(pixel: Pixel): void;
}

const CENTRE = { x: LCD_WIDTH / 2, y: LCD_HEIGHT / 2 };
const LONG_MOVE = 8;
const ARROWS: Record<string, Pixel> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function onScreen({ x, y }: Pixel): Pixel {
  return { x: Math.max(0, Math.min(LCD_WIDTH - 1, x)), y: Math.max(0, Math.min(LCD_HEIGHT - 1, y)) };
}

export function usePixelPicker(isAvailable: boolean, isStopped: boolean, send: Send): PixelPicker {
  const [isWanted, setPicking] = useState(false);
  const [pixel, setPixel] = useState<Pixel | null>(null);
  const picking = isWanted && isAvailable;
  const pick = (chosen: Pixel): void => {
    setPicking(false);
    setPixel(chosen);
    send({ type: "who-wrote-pixel", ...chosen });
  };
  useLayoutEffect(() => {
    if (!isStopped) setPixel(null);
  }, [isStopped]);

  const cursor = pixel ?? CENTRE;
  useLayoutEffect(() => {
    if (!picking) return;
    const onKey = (event: KeyboardEvent): void => {
      const arrow = ARROWS[event.key];
      const by = event.shiftKey ? LONG_MOVE : 1;
      if (arrow) setPixel(onScreen({ x: cursor.x + by * arrow.x, y: cursor.y + by * arrow.y }));
      else if (event.key === "Enter") pick(cursor);
      else if (event.key === "Escape") setPicking(false);
      else return;
      // The phone must not get these keys too.
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  }, [picking, cursor]);

  return { picking, marked: picking ? cursor : isStopped ? pixel : null, setPicking, pick };
}
