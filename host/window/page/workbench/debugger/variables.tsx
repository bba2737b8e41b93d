import { useLayoutEffect, useState } from "preact/hooks";
import { formatCount } from "../../../../base/numbers.js";
import { OPTIMISED_OUT } from "../../../../debug/variables/display.js";
import { MAX_MEMBERS, type TreeRow, type VariablesView } from "../../../debug-replies.js";
import { Button, Section } from "../../controls.js";
import { List } from "../../list.js";
import type { Send } from "../../view.js";
import { SourceLink } from "./links.js";
import { typeAndHex } from "./pointed-value.js";

/** A container opens this many items at a time. */
const PAGE = 50;

function Actions({ row: { name, isStored, isPinned, breaks }, send }: { row: TreeRow; send: Send }) {
  const look = "quiet bare";
  return (
    <span class="actions">
      {isStored && (
        <>
          <Button
            label="Who wrote this?"
            icon="writer"
            look={look}
            onClick={() => send({ type: "who-wrote", name })}
          />
          <Button
            label="Stop when it changes"
            icon="breakpoint"
            look={look}
            pressed={breaks}
            onClick={() => send({ type: "break-on-change", name, on: !breaks })}
          />
        </>
      )}
      <Button
        label="Pin"
        icon="pin"
        look={look}
        pressed={isPinned}
        onClick={() => send({ type: "pin", name, on: !isPinned })}
      />
    </span>
  );
}

function Row({ row, send }: { row: TreeRow; send: Send }) {
  const { name, shown, members } = row;
  const expand = (count: number) => () => send({ type: "expand", name, members: count });
  return (
    <li aria-label={name} style={{ "--depth": row.depth }}>
      {members > 0 && (
        <Button
          label={shown > 0 ? "Collapse" : "Expand"}
          icon={shown > 0 ? "down" : "right"}
          look="quiet bare twisty"
          onClick={expand(shown > 0 ? 0 : PAGE)}
        />
      )}
      <SourceLink place={row.place}>{row.label}</SourceLink>
      <output class={lookOf(row)} aria-live="off" title={`${row.text} (${typeAndHex(row)})`}>
        {row.text}
      </output>
      {shown > 0 && shown < Math.min(members, MAX_MEMBERS) && (
        <Button
          label={`${formatCount(members - shown)} more`}
          look="link"
          onClick={expand(Math.min(shown + PAGE, MAX_MEMBERS))}
        />
      )}
      <Actions row={row} send={send} />
    </li>
  );
}

function lookOf({ text, isChanged }: TreeRow): string {
  if (text === OPTIMISED_OUT) return "unknown";
  return isChanged ? "changed" : "";
}

/** A group of rows under its heading, or nothing if it has none. */
function group(heading: string | null, rows: TreeRow[], send: Send) {
  if (rows.length === 0) return null;
  return [
    heading && (
      <li key="heading" class="heading">
        {heading}
      </li>
    ),
    ...rows.map((row) => <Row key={`${row.depth} ${row.name}`} row={row} send={send} />),
  ];
}

interface VariablesProps {
  view: VariablesView | null;
  /** The function whose locals are shown, and the file that is. */
  call: string | undefined;
  file: string | undefined;
  send: Send;
}

export function VariablesPanel({ view, call, file, send }: VariablesProps) {
  const [search, setSearch] = useState("");
  useLayoutEffect(() => send({ type: "show-variables", search: search.trim() }), [search]);
  useLayoutEffect(() => () => send({ type: "show-variables", search: null }), []);
  const field = (
    <input
      aria-label="Search the variables"
      placeholder="Search, or type a[3]"
      maxLength={255}
      spellcheck={false}
      value={search}
      onInput={(event) => setSearch(event.currentTarget.value)}
    />
  );
  return (
    <Section title="Variables" aside={field}>
      <div class="variables">
        {view && view.pinned.length > 0 && (
          <List class="pinned" aria-label="Pinned">
            {group(null, view.pinned, send)}
          </List>
        )}
        {view && (
          <List aria-label="All variables">
            {group(`Locals of ${call}`, view.locals, send)}
            {group(file?.replace(/.*\//, "") ?? null, view.ofFile, send)}
            {group(view.locals.length + view.ofFile.length > 0 ? "Other files" : null, view.found, send)}
          </List>
        )}
        {view?.isCut && <p class="hint">More rows follow; search, or collapse some.</p>}
        {view && view.locals.length + view.ofFile.length + view.found.length === 0 && (
          <p class="hint">{view.hasAny ? "No such variable." : "This ROM names no variables."}</p>
        )}
      </div>
    </Section>
  );
}
