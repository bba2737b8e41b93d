import { useLayoutEffect, useState } from "preact/hooks";
import { formatCount } from "../../../../base/numbers.js";
import { MAX_MEMBERS, type TreeRow, type VariablesView } from "../../../debug-replies.js";
import { Button, Section } from "../../controls.js";
import type { Send } from "../../view.js";
import { SourceLink } from "./links.js";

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

function Rows({ label, rows, send }: { label: string; rows: TreeRow[]; send: Send }) {
  const expand = (name: string, members: number) => () => send({ type: "expand", name, members });
  const items = rows.map((row) => {
    const { name, shown, members } = row;
    return (
      <li key={`${row.depth} ${name}`} aria-label={name} style={{ "--depth": row.depth }}>
        {members > 0 && (
          <Button
            label={shown > 0 ? "Collapse" : "Expand"}
            icon={shown > 0 ? "down" : "right"}
            look="quiet bare twisty"
            onClick={expand(name, shown > 0 ? 0 : PAGE)}
          />
        )}
        <SourceLink place={row.place}>{row.label}</SourceLink>
        <output class={row.isChanged ? "changed" : ""} aria-live="off" title={`${row.type}: ${row.text}`}>
          {row.text}
        </output>
        {shown > 0 && shown < Math.min(members, MAX_MEMBERS) && (
          <Button
            label={`${formatCount(members - shown)} more`}
            look="link"
            onClick={expand(name, Math.min(shown + PAGE, MAX_MEMBERS))}
          />
        )}
        <Actions row={row} send={send} />
      </li>
    );
  });
  return <ol aria-label={label}>{items}</ol>;
}

export function VariablesPanel({ view, send }: { view: VariablesView | null; send: Send }) {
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
        {view && view.pinned.length > 0 && <Rows label="Pinned" rows={view.pinned} send={send} />}
        {view && (
          <Rows label="All variables" rows={[...view.locals, ...view.ofFile, ...view.found]} send={send} />
        )}
        {view?.isCut && <p class="hint">More rows follow; search, or collapse some.</p>}
        {view && view.locals.length + view.ofFile.length + view.found.length === 0 && (
          <p class="hint">{view.hasAny ? "No such variable." : "This ROM names no variables."}</p>
        )}
      </div>
    </Section>
  );
}
