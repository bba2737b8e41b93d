import { useState } from "preact/hooks";
import { formatCount } from "../../../base/numbers.js";
import { SPEEDS } from "../../replies.js";
import type { Request } from "../../requests.js";
import { Button, Choice, type Icon, Section, TextInput } from "../controls.js";
import type { StatusProps } from "../view.js";

function formatTime(millis: number): string {
  const seconds = ((millis % 60_000) / 1000).toFixed(2).padStart(5, "0");
  return `${Math.floor(millis / 60_000)}:${seconds}`;
}

function Scrubber({ status, send }: StatusProps) {
  // While the thumb is dragged, it follows the pointer and not the session.
  const [dragging, setDragging] = useState(false);
  const grab = () => {
    setDragging(true);
    send({ type: "pause", paused: true });
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => setDragging(false), { once: true });
  };
  return (
    <input
      type="range"
      aria-label="Rewind"
      min={status.earliest}
      max={status.latest}
      value={dragging ? undefined : String(status.replayingTo ?? status.frame)}
      onPointerDown={grab}
      onInput={(event) => send({ type: "seek", frame: event.currentTarget.valueAsNumber })}
    />
  );
}

/** Pause, step, rewind, speed, clock and reset. */
export function Transport({ status, send }: StatusProps) {
  const { paused, frame, build, fault } = status;
  const isStill = paused || fault !== null;
  const behind = status.latest - frame;
  const setClock = (text: string) => {
    if (text && Number.isFinite(Number(text))) send({ type: "clock", mhz: Number(text) });
  };
  const button = (label: string, icon: Icon, request: Request) => (
    <Button label={label} icon={icon} look="bare" onClick={() => send(request)} />
  );
  const elapsed = (
    <span>
      <output aria-label="Frames run" aria-live="off">
        {formatCount(frame)}
      </output>
      {` ${frame === 1 ? "frame" : "frames"} · ${formatTime(status.millis)}`}
    </span>
  );
  return (
    <Section title="Run" aside={elapsed}>
      <div class="row">
        <Button
          label={isStill ? "Play" : "Pause"}
          icon={isStill ? "play" : "pause"}
          look="primary bare"
          disabled={fault !== null}
          onClick={() => send({ type: "pause", paused: !paused })}
        />
        {button("Step back one frame", "back", { type: "step", by: -1 })}
        {button("Step one frame", "forward", { type: "step", by: 1 })}
        {button("Reset", "reset", { type: "reset" })}
        <Choice
          label="Speed"
          values={SPEEDS}
          unit="×"
          value={status.speed as (typeof SPEEDS)[number]}
          onChoose={(speed) => send({ type: "speed", speed })}
        />
        {/* biome-ignore lint/a11y/noLabelWithoutControl: a TextInput is an input */}
        <label class="field row">
          <span>MHz</span>
          <TextInput
            aria-label="Clock in MHz"
            inputMode="decimal"
            value={String(status.clock)}
            onEnter={setClock}
          />
        </label>
      </div>
      <Scrubber status={status} send={send} />
      <div class="caption">
        <span>Seed {status.seed}</span>
        <span>
          {behind > 0 ? `${formatCount(behind)} back; playing on cuts here` : "Drag back to rewind"}
        </span>
      </div>
      {build && (
        <label class="check row">
          <input
            type="checkbox"
            checked={build.replay}
            onInput={(event) => send({ type: "replay-after-build", replay: event.currentTarget.checked })}
          />
          Replay the keys so far after a rebuild
        </label>
      )}
    </Section>
  );
}
