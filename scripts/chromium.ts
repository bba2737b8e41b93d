import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./find-program.js";

/** The headless shell comes first. It builds no browser window, so a page costs it a third of the time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  join(process.env.PROGRAMFILES ?? "", "Google", "Chrome", "Application", "chrome.exe"),
];

/** Keeps the browser off the network and off the graphics card. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** The system's Chromium, or the one that `CHROMIUM` names. */
export const findChromium = (): string | undefined => findProgram(process.env.CHROMIUM, NAMES, USUAL_PLACES);

export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Chromium was not found; install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: FLAGS });
}
