import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Section } from "./controls.js";
import { PC_KEYS, SHORTCUTS } from "./input/bindings.js";

const PUNCTUATION: Record<string, string> = { Comma: ",", Period: "." };

/** Chromium alone can say what the user's layout prints on a key. */
type LayoutAware = Navigator & { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };

function Table({ rows }: { rows: Record<string, ComponentChildren> }) {
  return (
    <dl>
      {Object.entries(rows).map(([what, how]) => [<dt key="what">{what}</dt>, <dd key="how">{how}</dd>])}
    </dl>
  );
}

const caps = (...labels: string[]) => labels.map((label) => <kbd key={label}>{label}</kbd>);

export function KeyMap() {
  const [layout, setLayout] = useState<ReadonlyMap<string, string>>();
  useEffect(() => {
    (navigator as LayoutAware).keyboard?.getLayoutMap().then(setLayout, () => {});
  }, []);
  const printed = (code: string) =>
    layout?.get(code)?.trim().toUpperCase() || (PUNCTUATION[code] ?? code.replace(/^Key/, ""));
  const pcKeys = (...codes: string[]) => caps(...codes.map(printed));
  const keysFor = (...names: string[]) =>
    pcKeys(
      ...[...PC_KEYS].flatMap(([code, key]) =>
        names.includes(key) && !code.startsWith("Numpad") ? code : [],
      ),
    );

  const keyboard = {
    "D-pad": caps("←", "↑", "↓", "→"),
    Select: keysFor("select"),
    "Left soft key": keysFor("soft1"),
    "Right soft key": keysFor("soft2"),
    "Send, end": keysFor("send", "end"),
    Clear: keysFor("clear"),
    Digits: [caps("0"), "–", caps("9")],
    "Star, hash": keysFor("star", "hash"),
  };
  const gamepad = {
    "D-pad": "D-pad or left stick",
    "Select, clear": caps("A", "B"),
    "Soft keys": caps("LB", "RB"),
    "Star, hash": caps("X", "Y"),
    "Send, end": caps("Start", "Back"),
  };
  const shortcuts = {
    Pause: pcKeys(SHORTCUTS.pause),
    "Step back, on": pcKeys(SHORTCUTS.back, SHORTCUTS.forward),
    "Next line, into calls": pcKeys(SHORTCUTS.over, SHORTCUTS.into),
    Continue: pcKeys(SHORTCUTS.continue),
    Mute: pcKeys(SHORTCUTS.mute),
    Workbench: pcKeys(SHORTCUTS.workbench),
  };
  return (
    <aside class="key-map" aria-label="Key map">
      <Section title="Keyboard">
        <Table rows={keyboard} />
        <p>
          The numpad is laid out as the phone: its top row presses 1, 2 and 3. Its * and − are star and hash.
        </p>
      </Section>
      <Section title="Gamepad">
        <Table rows={gamepad} />
      </Section>
      <Section title="Shortcuts">
        <Table rows={shortcuts} />
        <p>With Shift, the debugger's keys go backwards.</p>
      </Section>
    </aside>
  );
}
