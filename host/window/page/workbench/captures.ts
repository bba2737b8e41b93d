import type { Status } from "../../replies.js";
import { captureName } from "../../replies.js";
import { button } from "../buttons.js";
import { el, labelled, numberChoice, section } from "../dom.js";
import { download } from "../files.js";
import type { Part, Send } from "../part.js";

function saveScreenshot(lcd: HTMLCanvasElement, scale: number, name: string): void {
  const canvas = el("canvas", { width: lcd.width * scale, height: lcd.height * scale });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(lcd, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && download(name, png));
}

export function captures(send: Send, lcd: HTMLCanvasElement): Part {
  let status: Status | undefined;
  const scale = numberChoice([1, 2, 3, 4], "×", 1);
  const seconds = numberChoice([5, 10, 30], " s", 10);
  const screenshot = () => status && saveScreenshot(lcd, Number(scale.value), captureName(status, "png"));
  const gif = () => send({ type: "gif", seconds: Number(seconds.value), scale: Number(scale.value) });
  const element = section(
    "Capture",
    el("div", { class: "row" }, labelled("Scale", scale), labelled("GIF of", seconds)),
    el(
      "div",
      { class: "row even" },
      button("Screenshot", "camera", screenshot),
      button("GIF", "film", gif),
      button("Recording", "save", () => send({ type: "recording" })),
    ),
  );
  return {
    element,
    show(update) {
      status = update.status;
    },
  };
}
