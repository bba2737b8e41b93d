import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Place } from "../../../../debug/place.js";
import type { DebugView, SourceName } from "../../../debug-replies.js";
import { Button, Section } from "../../controls.js";
import type { PixelPicker } from "../../pixel-picker.js";
import { usePreference } from "../../preferences.js";
import type { StatusProps } from "../../view.js";
import { SourceListing } from "./listing.js";
import { Moves } from "./moves.js";

interface SourceProps extends StatusProps {
  debug: DebugView;
  place: Place | null;
  picker: PixelPicker;
  goTo(place: Place): void;
}

/** A file's name comes before its folder, so that it shows on a narrow screen and can be chosen by typing it. */
function fileOptions(files: SourceName[]) {
  return files
    .toSorted((a, b) => Number(a.isLibrary) - Number(b.isLibrary) || a.name.localeCompare(b.name))
    .map(({ name }) => (
      <option key={name} value={name}>
        {name.replace(/^(.+)\/(.+)$/, "$2 in $1")}
      </option>
    ));
}

/** One file, under the buttons that step through it. */
export function SourcePanel({ status, debug, place, picker, goTo, send }: SourceProps) {
  const { files, listing } = debug;
  const wanted = files.findIndex(({ name }) => name === place?.file);
  useLayoutEffect(() => {
    send({ type: "show-source", file: wanted < 0 ? null : wanted });
    return () => send({ type: "show-source", file: null });
  }, [wanted]);

  // In a narrow window the panel may be scrolled out of sight.
  const moves = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (place !== debug.home) moves.current?.parentElement?.scrollIntoView({ block: "start" });
  }, [place]);

  const [isWrapped, setWrapped] = usePreference("Wrap", true);
  const options = useMemo(() => fileOptions(files), [files]);
  const chooser = files.length > 0 && (
    <div class="row">
      <select
        aria-label="Source file"
        value={place?.file}
        onInput={(event) => goTo({ file: event.currentTarget.value, line: 0 })}
      >
        {options}
      </select>
      <Button
        label="Wrap long lines"
        icon="wrap"
        look="quiet bare"
        pressed={isWrapped}
        onClick={() => setWrapped(!isWrapped)}
      />
    </div>
  );
  return (
    <Section title="Source" aside={chooser}>
      <div ref={moves}>
        <Moves send={send} picker={picker} />
      </div>
      {listing && "text" in listing ? (
        <SourceListing {...{ status, debug, listing, place, isWrapped, send }} />
      ) : (
        <div class="listing">
          {files.length === 0 && (
            <p class="hint">
              This ROM has no source here. Run its project's folder, or export it with <code>--source</code>.
            </p>
          )}
          {listing && <p class="hint">{`${listing.name} ${listing.problem}.`}</p>}
        </div>
      )}
    </Section>
  );
}
