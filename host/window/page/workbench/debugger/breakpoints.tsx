import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatPlace } from "../../../../debug/place.js";
import type { BreakpointState, DebugView } from "../../../debug-replies.js";
import { Button, Section } from "../../controls.js";
import { List } from "../../list.js";
import type { Send } from "../../view.js";
import { SourceLink } from "./links.js";

interface RowProps {
  state: BreakpointState;
  /** Sets the breakpoint with a condition, which may be empty, or with null removes it. */
  set(condition: string | null): void;
  children: ComponentChildren;
}

function Row({ state: { active, condition, problem }, set, children }: RowProps) {
  // A condition that is refused stays in its field, to be mended.
  const [draft, setDraft] = useState(condition ?? "");
  useLayoutEffect(() => setDraft(condition ?? ""), [condition]);
  const isInForce = (text: string): boolean => text.trim() === (condition ?? "");
  const submit = (text: string): void => {
    setDraft(text);
    if (!isInForce(text)) set(text);
  };
  return (
    <li class={active ? "" : "inactive"}>
      <span>{children}</span>
      <input
        aria-label="Condition"
        aria-invalid={!isInForce(draft) || problem !== null}
        placeholder="only if, e.g. x == 3 && y > 0"
        title={problem ?? undefined}
        maxLength={255}
        spellcheck={false}
        autocapitalize="off"
        tabIndex={-1}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") currentTarget.value = condition ?? "";
          if (key === "Enter") currentTarget.blur();
        }}
        onBlur={({ currentTarget }) => submit(currentTarget.value)}
      />
      <Button label="Remove the breakpoint" icon="close" look="quiet bare" onClick={() => set(null)} />
    </li>
  );
}

export function Breakpoints({ debug: { breakpoints, files }, send }: { debug: DebugView; send: Send }) {
  const { lines, changes } = breakpoints;
  if (lines.length + changes.length === 0) return null;
  const setting = (condition: string | null) => ({ on: condition !== null, condition: condition ?? "" });
  const clear = <Button label="Remove all" look="link" onClick={() => send({ type: "clear-breakpoints" })} />;
  return (
    <Section title="Breakpoints" aside={clear}>
      <List class="breakpoints">
        {lines.map(({ place, ...state }) => {
          const file = files.findIndex(({ name }) => name === place.file);
          const set = (condition: string | null) =>
            file >= 0 && send({ type: "break-at", file, line: place.line, ...setting(condition) });
          return (
            <Row key={formatPlace(place)} state={state} set={set}>
              <SourceLink place={place} />
              {!state.active && " has no code"}
            </Row>
          );
        })}
        {changes.map(({ name, ...state }) => (
          <Row
            key={name}
            state={state}
            set={(condition) => send({ type: "break-on-change", name, ...setting(condition) })}
          >
            {state.active ? `${name} changes` : `${name} is not stored in this build`}
          </Row>
        ))}
      </List>
    </Section>
  );
}
