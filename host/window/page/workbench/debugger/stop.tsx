import { formatCount } from "../../../../base/numbers.js";
import { Section } from "../../controls.js";
import type { PixelPicker } from "../../pixel-picker.js";
import type { StatusProps } from "../../view.js";
import { CallStack } from "./call-stack.js";

interface StopProps extends StatusProps {
  picker: PixelPicker;
  /** The index of the call whose locals are shown. */
  call: number | null;
}

/** Where the run is stopped, and why. */
export function StopPanel({ status: { stop }, send, picker: { picking, marked }, call }: StopProps) {
  const moment =
    stop &&
    `${stop.frame === null ? "boot" : `frame ${formatCount(stop.frame)}`} · cycle ${formatCount(stop.cycles)}`;
  const hint = picking
    ? `Click a pixel, or use the arrows and Enter: ${marked?.x}, ${marked?.y}. Esc cancels.`
    : "Click a line's number to stop there.";
  return (
    <Section title="Stop" aside={moment}>
      <p class={stop && !picking ? "reason" : "hint"}>{stop && !picking ? stop.reason : hint}</p>
      {stop && (
        <CallStack
          stack={stop.calls}
          selected={call}
          select={(call) => send({ type: "select-call", call })}
        />
      )}
    </Section>
  );
}
