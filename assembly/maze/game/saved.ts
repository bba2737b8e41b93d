// The saved data, in 16-bit words: a signature, a version, the settings and the results.
import { IntArray, storeRead, storeWrite } from "handset-sim/sdk";

export const enum Setting {
  WIDTH,
  HEIGHT,
  GENERATOR,
  BRAID,
  MOVES,
  SEARCH,
  SPEED,
}
const SETTING_COUNT = 7;
/** For each setting, how many values it can have, and which it has at first. */
const CHOICES: StaticArray<u8> = [11, 11, 3, 5, 3, 3, 7];
const DEFAULTS: StaticArray<u8> = [3, 3, 0, 1, 1, 0, 1];

export const enum Best {
  STARS,
  STEPS,
  SECONDS,
}

export const LEVEL_COUNT = 12;
export const MAX_STARS = 3;

/** "MZ" */
const SIGNATURE: u16 = 0x5a4d;
const VERSION: u16 = 1;
const SETTINGS_AT = 2;
/** Leaves room for more settings. */
const RESULTS_AT = 16;
const WORDS = RESULTS_AT + LEVEL_COUNT * 3;

const words = IntArray.reserve<u16>(WORDS);
export let hasUnsavedChanges = false;
/** A store written by a later version of the game is left as it is. */
let isFromLaterVersion = false;

export function loadStore(): void {
  const isOurs = storeRead(words.data, WORDS * 2) >= WORDS * 2 && words[0] === SIGNATURE;
  isFromLaterVersion = isOurs && words[1] > VERSION;
  const isUsable = isOurs && words[1] === VERSION;
  if (!isUsable) words.fill(0);
  words[0] = SIGNATURE;
  words[1] = VERSION;
  for (let i = 0; i < SETTING_COUNT; i++) {
    if (!isUsable || setting(i) >= <i32>CHOICES[i]) words[SETTINGS_AT + i] = DEFAULTS[i];
  }
}

export function saveStore(): void {
  if (hasUnsavedChanges && !isFromLaterVersion) storeWrite(words.data, WORDS * 2);
  hasUnsavedChanges = false;
}

export function setting(which: Setting): i32 {
  return words[SETTINGS_AT + which];
}

/** Moves a setting to its next or previous choice, coming round at the ends. */
export function cycleSetting(which: Setting, by: i32): void {
  const choices = <i32>CHOICES[which];
  write(SETTINGS_AT + which, (setting(which) + by + choices) % choices);
}

/** 0 until there is a result. */
export function best(level: i32, kind: Best): i32 {
  const value = <i32>words[RESULTS_AT + level * 3 + kind];
  return kind === Best.STARS ? min(value, MAX_STARS) : value;
}

/** Keeps `value` if it beats the level's best, and says whether it beat an earlier one. */
export function offerBest(level: i32, kind: Best, value: i32): bool {
  const old = best(level, kind);
  value = min(max(value, 1), 0xffff);
  const isBetter = kind === Best.STARS ? value > old : old === 0 || value < old;
  if (isBetter) write(RESULTS_AT + level * 3 + kind, value);
  return isBetter && old !== 0;
}

function write(index: i32, value: i32): void {
  words[index] = <u16>value;
  hasUnsavedChanges = true;
}
