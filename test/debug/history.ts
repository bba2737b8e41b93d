import { Machine } from "../../host/machine/machine.js";
import { writtenProbe } from "../../host/machine/probes/written.js";
import { parseScript, playFrames } from "../../host/machine/script.js";

/** Plays a run as the window does, with a checkpoint every `spacing` frames. */
export function record(
  rom,
  { options = {}, keys = "", frames, spacing = 3, indexed = true, afterFrame = (_) => {} },
) {
  const machine = new Machine(rom, options, { probes: indexed ? [writtenProbe] : [] });
  const history = { checkpoints: [], events: parseScript(keys).events, length: 0 };
  const checkpoint = () =>
    history.checkpoints.push({
      frame: machine.frame,
      snapshot: machine.snapshot(),
      written: indexed ? machine.probe(writtenProbe).take() : undefined,
    });
  checkpoint();
  for (const _ of playFrames(machine, history.events, frames)) {
    history.length++;
    if (!machine.fault && machine.frame % spacing === 0) checkpoint();
    afterFrame(history);
  }
  return { machine, history };
}
