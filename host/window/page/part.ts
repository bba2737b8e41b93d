import type { Update } from "../replies.js";
import type { Request } from "../requests.js";

export type Send = (request: Request) => void;

/** A piece of the page that redraws itself from each update. */
export interface Part {
  element: HTMLElement;
  show(update: Update): void;
}
