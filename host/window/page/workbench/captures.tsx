import { useState } from "preact/hooks";
import { LCD_HEIGHT, LCD_WIDTH } from "../../../base/layout.js";
import { captureName } from "../../replies.js";
import { Button, Choice, Section } from "../controls.js";
import { download } from "../files.js";
import { drawLcd } from "../phone.js";
import type { PanelProps } from "../view.js";

function saveScreenshot(lcd: Uint8Array, scale: number, name: string): void {
  const [small, large] = [1, scale].map((times) =>
    Object.assign(document.createElement("canvas"), { width: LCD_WIDTH * times, height: LCD_HEIGHT * times }),
  );
  const pen = large.getContext("2d");
  if (!pen) return;
  drawLcd(small, lcd);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(small, 0, 0, large.width, large.height);
  large.toBlob((png) => png && download(name, png));
}

export function Captures({ status, lcd, send }: PanelProps) {
  const [scale, setScale] = useState(1);
  const [seconds, setSeconds] = useState(10);
  const choices = (
    <div class="row">
      <Choice label="Scale" values={[1, 2, 3, 4]} unit="×" value={scale} onChoose={setScale} />
      <Choice label="GIF of" values={[5, 10, 30]} unit=" s" value={seconds} onChoose={setSeconds} />
    </div>
  );
  return (
    <Section title="Capture" aside={choices}>
      <div class="row even">
        <Button
          label="Screenshot"
          icon="camera"
          onClick={() => lcd && saveScreenshot(lcd, scale, captureName(status, "png", status.stop?.cycles))}
        />
        <Button
          label="GIF"
          icon="film"
          disabled={status.gifProgress !== null}
          onClick={() => send({ type: "gif", seconds, scale })}
        />
        <Button label="Recording" icon="save" onClick={() => send({ type: "recording" })} />
      </div>
      {status.stop && (
        <p class="hint">
          A screenshot shows the stop, inside its frame. A GIF and a recording go to the end of that frame.
        </p>
      )}
    </Section>
  );
}
