import { formatPlace } from "../../../../debug/place.js";
import type { DebugView } from "../../../debug-replies.js";
import type { Request } from "../../../requests.js";
import { Button, Section } from "../../controls.js";
import type { Send } from "../../view.js";
import { SourceLink } from "./links.js";

export function Breakpoints({ debug: { breakpoints, files }, send }: { debug: DebugView; send: Send }) {
  const { lines, changes } = breakpoints;
  if (lines.length + changes.length === 0) return null;
  const remove = (request: Request) => (
    <Button label="Remove the breakpoint" icon="close" look="quiet bare" onClick={() => send(request)} />
  );
  const clear = <Button label="Remove all" look="link" onClick={() => send({ type: "clear-breakpoints" })} />;
  return (
    <Section title="Breakpoints" aside={clear}>
      <ol class="breakpoints">
        {lines.map(({ place, active }) => {
          const file = files.findIndex(({ name }) => name === place.file);
          return (
            <li key={formatPlace(place)} class={active ? "" : "inactive"}>
              <SourceLink place={place} />
              {!active && " has no code"}
              {file >= 0 && remove({ type: "break-at", file, line: place.line, on: false })}
            </li>
          );
        })}
        {changes.map(({ name, active }) => (
          <li key={name} class={active ? "" : "inactive"}>
            {active ? `${name} changes` : `${name} is not stored in this build`}
            {remove({ type: "break-on-change", name, on: false })}
          </li>
        ))}
      </ol>
    </Section>
  );
}
