// Whatever has a line in the source leads to it.
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { formatPlace, type Place } from "../../../../debug/place.js";
import { useTabIndex } from "../../list.js";

/** A line, or an import, which stands for the line that spends the most cycles in calling it. */
export type Destination = Place | { import: string };

/** Only the workbench provides it. Elsewhere a place is plain text. */
export const ShowSource = createContext<((destination: Destination) => void) | null>(null);

interface SourceLinkProps {
  place: Destination | null;
  onFollow?(): void;
  children?: ComponentChildren;
}

/** Without children it reads `main.ts:12`. */
export function SourceLink({ place, onFollow, children }: SourceLinkProps) {
  const show = useContext(ShowSource);
  const tabIndex = useTabIndex();
  const full = place && "import" in place ? "its hottest caller" : formatPlace(place);
  if (!place || !show) return <span class="place">{children ?? full}</span>;
  const follow = (): void => {
    show(place);
    onFollow?.();
  };
  return (
    <button type="button" class="place" title={`Show ${full}`} tabIndex={tabIndex} onClick={follow}>
      {children ?? full?.replace(/.*\//, "")}
    </button>
  );
}
