import { useState } from "preact/hooks";

const PREFIX = "handset-sim/preference/";

// A browser may block storage altogether. A preference then lasts as long as the page.
const ofThisPage = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + name) ?? ofThisPage.get(name);
  } catch {
    return ofThisPage.get(name);
  }
}

export function remember(name: string, value: string): void {
  ofThisPage.set(name, value);
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {}
}

/** Something that the user switches on and off, and that the browser remembers. */
export function usePreference(name: string, initial: boolean): [boolean, (on: boolean) => void] {
  const [on, setOn] = useState(() => (recall(name) ?? (initial ? "on" : "off")) === "on");
  const set = (wanted: boolean) => {
    remember(name, wanted ? "on" : "off");
    setOn(wanted);
  };
  return [on, set];
}
