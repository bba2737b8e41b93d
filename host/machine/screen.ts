import type { Picture } from "../base/picture.js";
import { LCD_HEIGHT, LCD_WIDTH } from "../rom/layout.js";

/** The LCD's RGB565, widened to 8 bits a channel by repeating the top bits. */
export function lcdPicture(lcd: Uint8Array): Picture {
  const data = new Uint8Array(LCD_WIDTH * LCD_HEIGHT * 4);
  for (let from = 0, to = 0; to < data.length; from += 2, to += 4) {
    const pixel = lcd[from] | (lcd[from + 1] << 8);
    data[to] = ((pixel >> 8) & 0xf8) | (pixel >> 13);
    data[to + 1] = ((pixel >> 3) & 0xfc) | ((pixel >> 9) & 0x03);
    data[to + 2] = ((pixel << 3) & 0xf8) | ((pixel >> 2) & 0x07);
    data[to + 3] = 0xff;
  }
  return { width: LCD_WIDTH, height: LCD_HEIGHT, data };
}
