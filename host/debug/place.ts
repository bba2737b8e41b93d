/** A line of the source. */
export interface Place {
  /** The name of a `SourceFile`. */
  file: string;
  /** Lines count from 1. */
  line: number;
}

/** `game.ts:12`. */
export function formatPlace(place: Place | null): string | null {
  return place && `${place.file}:${place.line}`;
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}
