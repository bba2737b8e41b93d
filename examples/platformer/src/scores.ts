// The best scores, which outlive power-off.
import {
  Anchor,
  drawDialog,
  drawText,
  format,
  loadSaved,
  RecordArray,
  reserve,
  Saved,
  SMALL_FONT,
  TextBuffer,
  writeSaved,
} from "handset-sim/sdk";

export const NAME_BYTES = 10;
export const INK = 0x38182c;
const SAVE_VERSION = 1;
const PLACES = 5;
const ROW_HEIGHT = 13;
const SPACE = 32;

@unmanaged
class Entry {
  score: i32;
  name: TextBuffer = TextBuffer.reserve(NAME_BYTES);
}

@unmanaged
class Records extends Saved {
  best: RecordArray<Entry> = RecordArray.reserve<Entry>(PLACES);
}

const records = reserve<Records>();

export function loadScores(): void {
  loadSaved(records, SAVE_VERSION);
}

export function isAmongBest(score: i32): bool {
  return score > records.best[PLACES - 1].score;
}

export function addScore(score: i32, name: string): void {
  let place = 0;
  while (records.best[place].score >= score) place++;
  const entry = records.best.insertAt(place);
  entry.score = score;
  entry.name.add(isBlank(name) ? "Fox" : name);
  writeSaved(records, SAVE_VERSION);
}

function isBlank(name: string): bool {
  for (let i = 0; i < name.length; i++) {
    if (name.charCodeAt(i) !== SPACE) return false;
  }
  return true;
}

export function drawScores(): void {
  const top = drawDialog("Best foxes", "", PLACES * ROW_HEIGHT);
  for (let place = 0; place < PLACES; place++) {
    const entry = records.best[place];
    const y = top + place * ROW_HEIGHT;
    drawText(format("{}.", place + 1), 28, y, INK);
    drawText(entry.score > 0 ? entry.name.text : "-", 42, y, INK);
    if (entry.score > 0) drawText(format("{,}", entry.score), 148, y, INK, SMALL_FONT, Anchor.RIGHT);
  }
}
