import { formatCount } from "../../../base/numbers.js";
import { SPEEDS } from "../../replies.js";
import { button, relabel } from "../buttons.js";
import { el, labelled, numberChoice, onChange, section, setText } from "../dom.js";
import type { Part, Send } from "../part.js";

function formatTime(millis: number): string {
  const seconds = ((millis % 60_000) / 1000).toFixed(2).padStart(5, "0");
  return `${Math.floor(millis / 60_000)}:${seconds}`;
}

/** Pause, step, rewind, speed, clock and reset. */
export function transport(send: Send): Part {
  let paused = false;
  const pause = button("Pause", "pause", () => send({ type: "pause", paused: !paused }), "primary bare");
  const back = button("Step back one frame", "back", () => send({ type: "step", by: -1 }), "bare");
  const forward = button("Step one frame", "forward", () => send({ type: "step", by: 1 }), "bare");
  const reset = button("Reset", "reset", () => send({ type: "reset" }), "bare");

  const speed = numberChoice(SPEEDS, "×", 1);
  speed.addEventListener("change", () => {
    send({ type: "speed", speed: SPEEDS[speed.selectedIndex] });
  });
  const clock = el("input", { type: "number", step: "any", "aria-label": "Clock in MHz" });
  let clockInForce = 0;
  clock.addEventListener("change", () => {
    if (Number.isFinite(clock.valueAsNumber)) send({ type: "clock", mhz: clock.valueAsNumber });
  });
  clock.addEventListener("keydown", ({ key }) => key === "Enter" && clock.blur());

  const scrubber = el("input", { type: "range", "aria-label": "Rewind" });
  let dragging = false;
  scrubber.addEventListener("pointerdown", () => {
    dragging = true;
    send({ type: "pause", paused: true });
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (dragging = false));
  scrubber.addEventListener("input", () => send({ type: "seek", frame: scrubber.valueAsNumber }));

  const replay = el("input", { type: "checkbox" });
  replay.addEventListener("change", () => send({ type: "replay-after-build", replay: replay.checked }));
  const watching = el(
    "label",
    { class: "check", hidden: true },
    replay,
    "Replay the keys so far after a rebuild",
  );

  const unit = el("span", {});
  const frame = el("output", { "aria-label": "Frames run", "aria-live": "off" });
  const time = el("span");
  const seed = el("span");
  const place = el("span");
  const element = section(
    "Run",
    el("span", {}, frame, unit, time),
    el(
      "div",
      { class: "row" },
      pause,
      back,
      forward,
      reset,
      labelled("Speed", speed),
      labelled("MHz", clock),
    ),
    scrubber,
    el("div", { class: "caption" }, seed, place),
    watching,
  );

  const showPaused = onChange((on: boolean) => relabel(pause, on ? "Play" : "Pause", on ? "play" : "pause"));
  const showSpeed = onChange((value: number) => (speed.value = String(value)));
  const showReplay = onChange((on: boolean) => (replay.checked = on));
  return {
    element,
    show({ status }) {
      paused = status.paused;
      showPaused(paused);
      showSpeed(status.speed);
      showReplay(status.build?.replay ?? false);
      watching.hidden = !status.build;
      if (document.activeElement !== clock || clockInForce !== status.clock)
        clock.value = String(status.clock);
      clockInForce = status.clock;
      if (!dragging) {
        const value = status.replayingTo ?? status.frame;
        Object.assign(scrubber, { min: status.earliest, max: status.latest, value });
      }
      const behind = status.latest - status.frame;
      setText(frame, formatCount(status.frame));
      setText(unit, status.frame === 1 ? " frame · " : " frames · ");
      setText(time, formatTime(status.millis));
      setText(seed, `Seed ${status.seed}`);
      setText(
        place,
        behind > 0 ? `${formatCount(behind)} back; playing on cuts here` : "Drag back to rewind",
      );
    },
  };
}
