import { cardRead8, cardSize, loopMelody, playMelody, TextBuffer, updateMelody } from "handset-sim/sdk";

const tune = TextBuffer.reserve(8000);

function tuneOnCard(): string {
  tune.clear();
  for (let i = 0; i < cardSize(); i++) tune.addChar(cardRead8(i));
  return tune.text;
}

export function play(beatMs: i32): void {
  playMelody(tuneOnCard(), beatMs);
}

export function loop(beatMs: i32, times: i32): void {
  loopMelody(tuneOnCard(), beatMs, 60, times);
}

export function effect(isRingtone: bool): void {
  if (isRingtone) playMelody("Ping:d=4,o=8,b=150:c");
  else playMelody("C7", 80);
}

export function tick(): void {
  updateMelody();
}
