import { eventually } from "../host.js";
import { click } from "./tab.js";

export const LAPTOP = { viewport: { width: 1366, height: 768 } };

export const openDebugger = (page) => page.getByRole("tab", { name: "Debugger" }).click();
export const variable = (page, name) => page.getByRole("listitem", { name, exact: true });
export const shownValue = (page, name) => variable(page, name).first().locator("output").textContent();
export const stopLine = (page) => page.locator(".listing [aria-current=step] code").textContent();
export const visitedLine = (page) => page.locator(".listing .visited code").textContent();

export async function act(page, name, button) {
  await variable(page, name).hover();
  await variable(page, name).getByRole("button", { name: button }).click();
}

/** Clicks a button that moves to another stop, and waits until that is shown. */
export async function move(page, button) {
  const stop = page.getByRole("region", { name: "Stop" });
  const before = await stop.textContent();
  await click(page, button);
  await eventually(() => stop.textContent()).not.toBe(before);
}
