// Finds the place of a blank that is written as nothing: as spaces, or as an empty field.
const SEPARATOR = /[\t,;|\u2502\u2503\u2551]/;

/** Where a number lies in its line: in which field, or else from which character to which. */
type Extent = [first: number, last: number];

function placesIn(line: string): Extent[] {
  if (SEPARATOR.test(line)) {
    return line.split(SEPARATOR).flatMap((field, i): Extent[] => (/\d/.test(field) ? [[i, i]] : []));
  }
  return [...line.matchAll(/[\d.]+/g)].map(({ 0: digits, index }) => [index, index + digits.length - 1]);
}

/** `short` has one number fewer than each of the `full` lines. Returns null unless all of them line up. */
export function missingColumn(short: string, full: string[]): number | null {
  const [columns, ...others] = full.map(placesIn);
  const lineUp = (places: Extent[], under: Extent[]) =>
    places.length === under.length &&
    places.every(([first, last], i) => first <= under[i][1] && last >= under[i][0]);
  if (!others.every((places) => lineUp(places, columns))) return null;
  const column = columns.findIndex((_, i) => lineUp(placesIn(short), columns.toSpliced(i, 1)));
  return column < 0 ? null : column;
}
