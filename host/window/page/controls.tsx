import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { useTabIndex } from "./list.js";

/** Strokes on a 16 by 16 grid. */
const ICONS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  forward: "M4 3.5v9L10 8zM12.5 3.5v9",
  back: "M12 3.5v9L6 8zM3.5 3.5v9",
  reset: "M3.2 6.2A5.2 5.2 0 1 1 3 9.3M2.8 2.8v3.6h3.6",
  sound: "M2 6v4h2.5L8 13V3L4.5 6zM10.5 6a3 3 0 0 1 0 4M12.5 4a6 6 0 0 1 0 8",
  muted: "M2 6v4h2.5L8 13V3L4.5 6zM11 6.2l3.6 3.6M14.6 6.2L11 9.8",
  open: "M2 12.5v-9h4L7.5 5H13v2M2 12.5L4 7h10.5l-2 5.5z",
  keys: "M1.5 4h13v8.5h-13zM4 6.7h.1M6.7 6.7h.1M9.3 6.7h.1M12 6.7h.1M5 10h6",
  zoom: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  workbench: "M1.5 8.5h3L6.5 3l3 10 2-4.5h3",
  camera: "M1.5 5h3l1-2h5l1 2h3v8h-13zM8 6.5a2.2 2.2 0 1 0 .01 0",
  film: "M2 3h12v10H2zM5 3v10M11 3v10M2 8h3M11 8h3",
  save: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  right: "M6 4l4 4-4 4",
  continue: "M3 3.5v9M6.5 3.5v9l7-4.5z",
  continueBack: "M13 3.5v9M9.5 3.5v9L2.5 8z",
  over: "M2 9a6.2 6.2 0 0 1 11.5-1.5M13.8 3.8v4h-4M8 11.5a.8.8 0 1 0 .01 0",
  overBack: "M14 9A6.2 6.2 0 0 0 2.5 7.5M2.2 3.8v4h4M8 11.5a.8.8 0 1 0 .01 0",
  into: "M3 2.5h2.5a4 4 0 0 1 4 4v3M6.5 6.8l3 3 3-3M9.5 12.5a.8.8 0 1 0 .01 0",
  intoBack: "M13 2.5h-2.5a4 4 0 0 0-4 4v3M9.5 6.8l-3 3-3-3M6.5 12.5a.8.8 0 1 0 .01 0",
  writer: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3L14 14",
  breakpoint: "M8 3.5a4.5 4.5 0 1 0 .01 0M8 7a1 1 0 1 0 .01 0",
  pin: "M5.5 2h5M6.5 2v4.5L4 10h8L9.5 6.5V2M8 10v4.5",
  pixel: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M6.5 6.5h3v3h-3z",
  wrap: "M2 4h12M2 8h9.5a2.2 2.2 0 0 1 0 4.4H8M9.6 10.8L8 12.4 9.6 14M2 12.4h3",
  close: "M4 4l8 8M12 4l-8 8",
};

export type Icon = keyof typeof ICONS;

interface ButtonProps {
  label: string;
  icon?: Icon;
  /** Classes from base.css: `primary`, `quiet`, `link`, and `bare` for the icon alone. */
  look?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** As `aria-keyshortcuts` has it: `Shift+N`. */
  shortcut?: string;
  onClick(): void;
}

/** Style sheets may hide the label, so it is also the button's name and tooltip. */
export function Button({ label, icon, look, pressed, shortcut, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      tabIndex={useTabIndex()}
      {...rest}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      <span>{label}</span>
    </button>
  );
}

export function Toggle({
  on,
  set,
  ...rest
}: {
  label: string;
  icon: Icon;
  on: boolean;
  set(on: boolean): void;
}) {
  return <Button {...rest} look="quiet" pressed={on} onClick={() => set(!on)} />;
}

export function Section(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

interface ChoiceProps<Value> {
  label: string;
  values: readonly Value[];
  unit: string;
  value: Value;
  onChoose(value: Value): void;
}

export function Choice<Value extends number>({ label, values, unit, value, onChoose }: ChoiceProps<Value>) {
  return (
    <label class="field row">
      <span>{label}</span>
      <select value={String(value)} onInput={(event) => onChoose(values[event.currentTarget.selectedIndex])}>
        {values.map((each) => (
          <option key={each} value={String(each)}>{`${each}${unit}`}</option>
        ))}
      </select>
    </label>
  );
}

type TextInputProps = Pick<InputHTMLAttributes, "aria-label" | "inputMode" | "maxLength"> & {
  value: string;
  onEnter(text: string): void;
};

/** A text field that shows the value in force, except while the user is typing another. */
export function TextInput({ value, onEnter, ...rest }: TextInputProps) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      {...rest}
      spellcheck={false}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = value;
        if (key === "Enter") currentTarget.blur();
      }}
      onBlur={({ currentTarget }) => {
        if (draft !== null && currentTarget.value !== value) onEnter(currentTarget.value.trim());
        setDraft(null);
      }}
    />
  );
}
