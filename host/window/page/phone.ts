import { keyCode } from "../../machine/keys.js";
import { lcdPicture } from "../../machine/screen.js";
import { LCD_HEIGHT, LCD_WIDTH } from "../../rom/layout.js";
import { SKIN, skinSvg } from "../../skin/skin.js";
import { el } from "./dom.js";

/** Around the LCD in the close-up, in LCD pixels. */
const CLOSE_UP_MARGIN = 4;

/** The phone on its stage, as large as fits with a whole number of device pixels to each LCD pixel. */
export class Phone {
  readonly lcd = el("canvas", { width: LCD_WIDTH, height: LCD_HEIGHT, role: "img", "aria-label": "LCD" });
  readonly body = el("div", { class: "phone", role: "group", "aria-label": "Phone" });
  readonly stage = el("div", { class: "stage" }, this.body);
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
    this.lcd.getContext("2d")?.putImageData(pixels, 0, 0);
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
    const margin = 2 * CLOSE_UP_MARGIN;
    const subject = this.#closeUp ? { width: LCD_WIDTH + margin, height: LCD_HEIGHT + margin } : SKIN;
    const scale = Math.max(1, Math.floor(Math.min(width / subject.width, height / subject.height)));

    const spare = height - SKIN.height * scale;
    const aboveLcd = (SKIN.lcd.y - CLOSE_UP_MARGIN) * scale;
    const x = Math.round(left + (width - SKIN.width * scale) / 2) - left;
    const y = Math.round(top + (spare >= 0 ? spare / 2 : Math.max(spare, -aboveLcd))) - top;

    const place = (element: HTMLElement, ...sides: number[]) => {
      const [left, top, width, height] = sides.map((pixels) => `${pixels / density}px`);
      Object.assign(element.style, { left, top, width, height });
    };
    place(this.body, x, y, SKIN.width * scale, SKIN.height * scale);
    place(this.lcd, SKIN.lcd.x * scale, SKIN.lcd.y * scale, LCD_WIDTH * scale, LCD_HEIGHT * scale);
  }
}
