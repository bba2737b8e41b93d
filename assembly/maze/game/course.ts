// The course is the maze that is being played or watched: a level, the custom maze, or the card's.
import { seed } from "handset-sim/sdk";
import { beginMaze } from "../generate/generate";
import { cardHoldsMaze, loadCard } from "../rules/card";
import { loadTextbook } from "../rules/textbook";
import { beginLevel, isDarkLevel, levelName, worldOf } from "./campaign";
import { LEVEL_COUNT, Setting, setting } from "./saved";

/** A course is the number of a level, or one of these two. */
export const CUSTOM_COURSE = LEVEL_COUNT;
export const CARD_COURSE = LEVEL_COUNT + 1;
const NO_COURSE = -1;

const SIDES: StaticArray<u8> = [7, 11, 15, 21, 31, 43, 63, 87, 127, 191, 255];
const BRAID_STEP = 25;

export let course = 0;
let customsMade = 0;
/** The course that is in the grid with an unfinished walk, while the player is in the menus. */
let leftCourse = NO_COURSE;
/** A bit for each course on which a search has been watched since it was last won. */
let watchedCourses = 0;

/** The custom course stays the same maze until `chooseNewCustomMaze`, so that searches can be compared on it. */
export function chooseCourse(chosen: i32): void {
  course = chosen;
  if (chosen === CUSTOM_COURSE) customsMade = max(customsMade, 1);
}

export function chooseNewCustomMaze(): void {
  course = CUSTOM_COURSE;
  customsMade++;
  setWatched(false);
}

/** A search shows the way out, so whoever has watched one has had a hint. */
export function wasWatched(): bool {
  return (watchedCourses & (1 << course)) !== 0;
}

export function setWatched(isWatched: bool): void {
  watchedCourses = (watchedCourses & ~(1 << course)) | (i32(isWatched) << course);
}

export function leaveCourse(): void {
  leftCourse = course;
}

export function canReturnToCourse(): bool {
  return leftCourse !== NO_COURSE;
}

export function returnToCourse(): void {
  course = leftCourse;
  leftCourse = NO_COURSE;
}

export function isLevel(): bool {
  return course < LEVEL_COUNT;
}

export function isDark(): bool {
  return isLevel() && isDarkLevel(course);
}

export function courseName(which: i32): string {
  if (which === CUSTOM_COURSE) return "Custom maze";
  return which === CARD_COURSE ? "Your maze" : levelName(which);
}

/** The world whose tiles and colours the course is drawn in. For a custom maze, the generator decides. */
export function courseWorld(): i32 {
  if (isLevel()) return worldOf(course);
  return course === CUSTOM_COURSE ? setting(Setting.GENERATOR) : 0;
}

export function customSide(which: Setting): i32 {
  return SIDES[setting(which)];
}

export function customBraid(): i32 {
  return setting(Setting.BRAID) * BRAID_STEP;
}

/** Puts the course in the grid. Returns true if a generator has still to dig it. */
export function beginCourse(): bool {
  leftCourse = NO_COURSE;
  // The card may have been changed since it was chosen.
  if (course === CARD_COURSE && !cardHoldsMaze()) course = 0;
  if (course === 0) loadTextbook();
  else if (course === CARD_COURSE) loadCard();
  else if (isLevel()) beginLevel(course);
  else {
    const width = customSide(Setting.WIDTH);
    const height = customSide(Setting.HEIGHT);
    const mazeSeed = seed() + customsMade - 1;
    beginMaze(setting(Setting.GENERATOR), width, height, setting(Setting.MOVES), customBraid(), mazeSeed);
  }
  return course !== 0 && course !== CARD_COURSE;
}
