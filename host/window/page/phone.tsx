import type { CSSProperties, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LCD_HEIGHT, LCD_WIDTH } from "../../base/layout.js";
import { keyCode } from "../../devices/keys.js";
import { lcdPicture } from "../../machine/screen.js";
import { SKIN, skinSvg } from "../../skin/skin.js";
import type { Keypad } from "./input/keypad.js";
import { listenToPointers } from "./input/pointers.js";
import { useMedia } from "./media.js";
import { layOut, type Stage, styleAt } from "./phone-layout.js";
import { onScreen, type Pixel, type PixelPicker } from "./pixel-picker.js";

const SKIN_MARKUP = { __html: skinSvg().replaceAll("<g data-key", '<g tabindex="0" data-key') };

const units = (count: number) => `calc(${count} * var(--unit))`;
const IN_SKIN = {
  translate: `${units(SKIN.lcd.x)} ${units(SKIN.lcd.y)}`,
  width: units(LCD_WIDTH),
  height: units(LCD_HEIGHT),
};

export function drawLcd(canvas: HTMLCanvasElement, lcd: Uint8Array): void {
  const pixels = new ImageData(LCD_WIDTH, LCD_HEIGHT);
  pixels.data.set(lcdPicture(lcd).data);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
}

function useStage(element: RefObject<HTMLElement | null>): Stage {
  const [box, setBox] = useState(new DOMRect());
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setBox(target.getBoundingClientRect()));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  // The window may move to another display, which changes the density but not the size.
  const density = devicePixelRatio;
  useMedia(`(resolution: ${density}dppx)`);
  const [left, top, width, height] = [box.left, box.top, box.width, box.height].map((n) => n * density);
  return { left, top, width, height, density, touch: useMedia("(pointer: coarse)") };
}

/** Marks a pixel without covering it. `style` lays it over an LCD. */
function Crosshair({ pixel, style }: { pixel: Pixel | null; style: CSSProperties }) {
  if (!pixel) return null;
  const arms = `M${pixel.x + 0.5} ${pixel.y + 0.5}m-9 0h6m6 0h6m-9-9v6m0 6v6`;
  return (
    <svg
      class="crosshair"
      viewBox={`0 0 ${LCD_WIDTH} ${LCD_HEIGHT}`}
      style={style}
      role="img"
      aria-label={`Pixel ${pixel.x}, ${pixel.y}`}
    >
      <path d={arms} stroke="#000" stroke-width="3" />
      <path d={arms} stroke="#fff" />
    </svg>
  );
}

interface PhoneProps {
  lcd: Uint8Array | null;
  keypad: Keypad;
  /** The codes of the keys to light. */
  held: number[];
  shaking: boolean;
  closeUp: boolean;
  online: boolean;
  picker: PixelPicker;
}

/** The phone on its stage. The skin is made once; a frame only paints the canvases. */
export function Phone({ lcd, keypad, held, shaking, closeUp, online, picker }: PhoneProps) {
  const element = useRef<HTMLDivElement>(null);
  const stage = useStage(element);
  const { phone, enlarged, keypadOnly } = layOut(stage, closeUp);

  useLayoutEffect(() => {
    if (element.current) listenToPointers(element.current, keypad);
  }, [keypad]);
  useLayoutEffect(() => {
    for (const canvas of element.current?.querySelectorAll("canvas") ?? []) if (lcd) drawLcd(canvas, lcd);
  }, [lcd, !enlarged]);
  useLayoutEffect(() => {
    for (const key of element.current?.querySelectorAll<SVGElement>("[data-key]") ?? []) {
      key.classList.toggle("down", held.includes(keyCode(key.dataset.key ?? "") ?? 0));
    }
  }, [held.join()]);

  const onPointerDown = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const box = (currentTarget as HTMLElement).getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * LCD_WIDTH);
    const y = Math.floor(((clientY - box.top) / box.height) * LCD_HEIGHT);
    if (picker.picking) picker.pick(onScreen({ x, y }));
  };
  const lcdProps = { width: LCD_WIDTH, height: LCD_HEIGHT, onPointerDown };
  const named = { role: "img", "aria-label": "LCD" } as const;
  return (
    <div ref={element} class={picker.picking ? "stage picking" : "stage"} inert={!online}>
      <section
        class={`phone ${shaking ? "shaking" : ""} ${keypadOnly ? "keypad-only" : ""}`}
        aria-label="Phone"
        style={styleAt(stage, SKIN, phone)}
      >
        <div class="skin" dangerouslySetInnerHTML={SKIN_MARKUP} />
        <canvas {...lcdProps} {...(!keypadOnly && named)} style={IN_SKIN} />
        {!keypadOnly && <Crosshair pixel={picker.marked} style={IN_SKIN} />}
      </section>
      {enlarged && (
        <canvas
          {...lcdProps}
          {...(keypadOnly && named)}
          class="enlarged"
          style={styleAt(stage, SKIN.lcd, enlarged)}
        />
      )}
      {enlarged && <Crosshair pixel={picker.marked} style={styleAt(stage, SKIN.lcd, enlarged)} />}
    </div>
  );
}
