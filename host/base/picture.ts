/** Pixels row by row, four bytes each: red, green, blue, alpha. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

/** In a picture of the user's. */
export const MAX_PIXELS = 32_000_000;
