import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Meters, RAM_ROW_BYTES, RAM_VIEW_BYTES } from "../../replies.js";
import { Button, Section, TextInput } from "../controls.js";
import type { PanelProps } from "../view.js";

const hex = (value: number, digits: number) => value.toString(16).toUpperCase().padStart(digits, "0");
const ascii = (byte: number) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : "·");

/** `shots[0]` and `shots[1]` are both in `shots`. */
const blockOf = (name?: string | null) => name?.replace(/[.[].*/, "");

function dump(
  { address, values, names }: Meters["memory"],
  old: number[],
  selected: number | null,
  select: (address: number) => void,
) {
  const look = (at: number): string =>
    [
      values[at] !== old[at] ? "changed" : values[at] === 0 && "zero",
      names[at] && blockOf(names[at]) !== blockOf(names[at - 1]) && "named",
      address + at === selected && "selected",
    ]
      .filter(Boolean)
      .join(" ");
  return Array.from({ length: RAM_VIEW_BYTES / RAM_ROW_BYTES }, (_, y) => {
    const start = y * RAM_ROW_BYTES;
    const row = values.slice(start, start + RAM_ROW_BYTES);
    return [
      <i key="address">{hex(address + start, 5)}</i>,
      row.map((value, x) => (
        <span
          key={x}
          class={look(start + x)}
          title={names[start + x] ?? undefined}
          onPointerDown={() => select(address + start + x)}
        >
          {hex(value, 2)}
        </span>
      )),
      <i key="text">{row.map(ascii).join("")}</i>,
    ];
  });
}

/** A hex dump that follows the machine, and marks the bytes that changed last. */
export function RamViewer({ meters: { memory }, send }: PanelProps) {
  const { address, wanted, size, values, names } = memory;
  const [selected, select] = useState<number | null>(null);
  const before = useRef(memory);
  const old = useMemo(() => {
    const old = before.current.address === address ? before.current.values : values;
    before.current = memory;
    return old;
  }, [address, values.join()]);
  const rows = useMemo(
    () => dump(memory, old, selected, select),
    [address, values.join(), selected, names.join()],
  );

  // The byte that was typed for is selected once the session has found it.
  const [isTyped, setTyped] = useState(false);
  useLayoutEffect(() => {
    if (isTyped) select(wanted);
  }, [wanted, isTyped]);
  const turnPage = (by: number) => () => {
    setTyped(false);
    send({
      type: "inspect",
      address: Math.max(0, Math.min(address + by * RAM_VIEW_BYTES, size - RAM_VIEW_BYTES)),
    });
  };
  const controls = (
    <div class="row address">
      <Button label="Lower addresses" icon="up" look="quiet bare" onClick={turnPage(-1)} />
      <Button label="Higher addresses" icon="down" look="quiet bare" onClick={turnPage(1)} />
      <TextInput
        aria-label="Address in hex, or a name"
        maxLength={255}
        value={hex(address, 5)}
        onEnter={(text) => {
          setTyped(true);
          send({ type: "inspect-at", text });
        }}
      />
    </div>
  );
  return (
    <Section title="RAM viewer" aside={controls}>
      <div class="dump">{rows}</div>
      <div class="caption byte">
        {selected !== null && selected >= address && selected < address + RAM_VIEW_BYTES ? (
          <>
            <span>{`${hex(selected, 5)} ${names[selected - address] ?? ""}`}</span>
            <Button
              label="Who wrote this?"
              look="link"
              onClick={() => send({ type: "who-wrote-byte", address: selected })}
            />
          </>
        ) : (
          <span>
            {[...new Set(names.map(blockOf))].filter(Boolean).join(", ") ||
              "Click a byte to ask who wrote it"}
          </span>
        )}
      </div>
    </Section>
  );
}
