import { keyCode } from "../../machine/keys.js";
import { lcdPicture } from "../../machine/screen.js";
import { LCD_HEIGHT, LCD_WIDTH } from "../../rom/layout.js";
import { SKIN, skinSvg } from "../../skin/skin.js";
import { el } from "./dom.js";

/** What must be in view, in LCD pixels. The phone's rim is given up if that allows the next larger scale. */
const MARGIN = 4;
const LCD_ALONE = { width: LCD_WIDTH + 2 * MARGIN, height: LCD_HEIGHT + 2 * MARGIN };
const LCD_AND_KEYS = { width: SKIN.width - 16, height: SKIN.height - 48 };
/** The share of what does not fit that is cut from the top, where there is only the earpiece. */
const CUT_FROM_TOP = 0.75;
/** Below this many CSS pixels to an LCD pixel, the LCD is shown again, larger, if there is room beside the phone. */
const COMFORTABLE = 1.5;

function lcdCanvas(attributes: Record<string, string>): HTMLCanvasElement {
  return el("canvas", { width: LCD_WIDTH, height: LCD_HEIGHT, ...attributes });
}

/** The phone on its stage, as large as fits with a whole number of device pixels to each LCD pixel. */
export class Phone {
  readonly lcd = lcdCanvas({ role: "img", "aria-label": "LCD" });
  readonly #enlarged = lcdCanvas({ class: "enlarged", "aria-hidden": "true" });
  readonly body = el("div", { class: "phone", role: "group", "aria-label": "Phone" });
  readonly stage = el("div", { class: "stage" }, this.body, this.#enlarged);
  readonly #keys: SVGElement[];
  #closeUp = false;
  #shaking: number | undefined;

  constructor() {
    this.body.innerHTML = skinSvg();
    this.body.append(this.lcd);
    this.#keys = [...this.body.querySelectorAll<SVGElement>("[data-key]")];
    for (const key of this.#keys) key.tabIndex = 0;
    new ResizeObserver(() => this.#fit()).observe(this.stage);
    this.#followDensity();
  }

  show(lcd: Uint8Array): void {
    const pixels = new ImageData(LCD_WIDTH, LCD_HEIGHT);
    pixels.data.set(lcdPicture(lcd).data);
    for (const canvas of [this.lcd, this.#enlarged]) canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  light(codes: number[]): void {
    for (const key of this.#keys) {
      key.classList.toggle("down", codes.includes(keyCode(key.dataset.key ?? "") ?? 0));
    }
  }

  /** As with the motor, a new time replaces the old one, and 0 stops it. */
  shake(ms: number): void {
    clearTimeout(this.#shaking);
    this.body.classList.toggle("shaking", ms > 0);
    if (ms > 0) this.#shaking = window.setTimeout(() => this.shake(0), ms);
  }

  /** A close-up fits the LCD alone to the stage; the keypad is then reached by scrolling. */
  closeUp(on: boolean): void {
    this.#closeUp = on;
    this.#fit();
  }

  /** The window may move to another display, which changes the density but not the size. */
  #followDensity(): void {
    const changed = () => {
      this.#fit();
      this.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  // All in device pixels until the styles are set.
  #fit(): void {
    const density = devicePixelRatio;
    const box = this.stage.getBoundingClientRect();
    const [left, top, width, height] = [box.left, box.top, box.width, box.height].map((n) => n * density);
    const subject = this.#closeUp ? LCD_ALONE : LCD_AND_KEYS;
    const scale = Math.max(1, Math.floor(Math.min(width / subject.width, height / subject.height)));

    const beside = Math.floor(
      Math.min((width - SKIN.width * scale) / LCD_ALONE.width, height / LCD_ALONE.height),
    );
    const enlarge = !this.#closeUp && scale < COMFORTABLE * density && beside > scale;
    const enlargedWidth = enlarge ? LCD_WIDTH * beside : 0;
    const free = width - SKIN.width * scale - enlargedWidth;
    const gap = enlarge ? Math.min(free / 3, 12 * MARGIN * density) : 0;
    const margin = (free - gap) / 2;

    // Layout rounds boxes, to CSS pixels or to device pixels by browser. So each part is laid out at a size
    // that is whole in both, and a transform, which is not rounded, does the rest.
    const place = (part: HTMLElement, size: typeof LCD_ALONE, times: number, x: number, y: number) => {
      const unit = wholeUnit(times / density, density);
      Object.assign(part.style, {
        translate: `${(Math.round(left + x) - left) / density}px ${(Math.round(top + y) - top) / density}px`,
        scale: String(times / density / unit),
        width: `${size.width * unit}px`,
        height: `${size.height * unit}px`,
      });
      return unit;
    };
    this.#enlarged.hidden = !enlarge;
    if (enlarge) place(this.#enlarged, SKIN.lcd, beside, margin, (height - LCD_HEIGHT * beside) / 2);

    const spare = height - SKIN.height * scale;
    const aboveLcd = (SKIN.lcd.y - MARGIN) * scale;
    const y = spare >= 0 ? spare / 2 : Math.max(spare * CUT_FROM_TOP, -aboveLcd);
    const unit = place(this.body, SKIN, scale, margin + enlargedWidth + gap, y);
    const lcd = [SKIN.lcd.x, SKIN.lcd.y].map((at) => `${at * unit}px`);
    Object.assign(this.lcd.style, {
      translate: lcd.join(" "),
      width: `${LCD_WIDTH * unit}px`,
      height: `${LCD_HEIGHT * unit}px`,
    });
  }
}

/** CSS pixels to an LCD pixel, near `wanted`, at which the LCD's sides are whole device pixels too. */
function wholeUnit(wanted: number, density: number): number {
  const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 0.01;
  const units = Array.from({ length: 15 }, (_, i) => Math.max(1, Math.floor(wanted)) + i);
  return (
    units.find((unit) => isWhole(unit * density * LCD_WIDTH) && isWhole(unit * density * LCD_HEIGHT)) ??
    units[0]
  );
}
