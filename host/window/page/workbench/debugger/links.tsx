// Whatever has a line in the source leads to it.
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { formatPlace, type Place } from "../../../../debug/place.js";

/** Only the workbench provides it. Elsewhere a place is plain text. */
export const ShowPlace = createContext<((place: Place) => void) | null>(null);

/** Without children it reads `main.ts:12`. */
export function SourceLink({ place, children }: { place: Place | null; children?: ComponentChildren }) {
  const show = useContext(ShowPlace);
  const full = formatPlace(place);
  if (!place || !show) return <span class="place">{children ?? full}</span>;
  return (
    <button type="button" class="place" title={`Show ${full}`} onClick={() => show(place)}>
      {children ?? full?.replace(/.*\//, "")}
    </button>
  );
}
