// A list of rows with buttons in them. It is one Tab stop however long it is, and the arrow keys move within it.
import { createContext, type OlHTMLAttributes, type Ref } from "preact";
import { useContext, useRef } from "preact/hooks";

const InList = createContext(false);

/** A button's `tabIndex`, which keeps it out of the Tab order if it is in a list. */
export const useTabIndex = (): number | undefined => (useContext(InList) ? -1 : undefined);

const ROWS_A_PAGE = 15;
const ROW_MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -ROWS_A_PAGE,
  PageDown: ROWS_A_PAGE,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};
const BUTTON_MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export const isListKey = (key: string): boolean => key in ROW_MOVES || key in BUTTON_MOVES;

const controlsIn = (row: Element): HTMLElement[] => [...row.querySelectorAll<HTMLElement>("button, input")];
const rowsOf = (list: Element): Element[] =>
  [...list.children].filter((row) => row.querySelector("button, input"));

function moved<Item>(items: Item[], from: Item, by: number): Item {
  return items[Math.max(0, Math.min(items.length - 1, items.indexOf(from) + by))];
}

/** Where a key takes the focus. Left and right are left to scroll a row that has one button, and to edit a field. */
function nextFocus(list: Element, focused: HTMLElement, key: string): HTMLElement | null {
  const row = [...list.children].find((each) => each.contains(focused));
  if (!row) return null;
  if (focused instanceof HTMLInputElement && belongsToField(focused, key)) return null;
  if (key in ROW_MOVES) return controlsIn(moved(rowsOf(list), row, ROW_MOVES[key]))[0];
  const controls = controlsIn(row);
  return key in BUTTON_MOVES && controls.length > 1 ? moved(controls, focused, BUTTON_MOVES[key]) : null;
}

function belongsToField({ selectionStart, selectionEnd, value }: HTMLInputElement, key: string): boolean {
  if (key === "ArrowLeft") return selectionEnd !== 0;
  return key === "ArrowRight" ? selectionStart !== value.length : key === "Home" || key === "End";
}

/** The first row at or after the one that is marked, or else the first that is scrolled into view. */
function entryRow(list: HTMLElement): Element | undefined {
  const marked = list.querySelector(":scope > .visited, :scope > [aria-current=true]");
  const top = (marked ?? list).getBoundingClientRect().top;
  const rows = rowsOf(list);
  return rows.find((row) => row.getBoundingClientRect().top >= top) ?? rows.at(-1);
}

type ListProps = Omit<OlHTMLAttributes<HTMLOListElement>, "ref"> & { listRef?: Ref<HTMLOListElement> };

export function List({ children, listRef, ...rest }: ListProps) {
  const isClicked = useRef(false);
  return (
    <ol
      {...rest}
      ref={listRef}
      data-list
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the list takes the focus, and hands it to a row
      tabIndex={0}
      onPointerDown={() => {
        isClicked.current = true;
      }}
      onFocusIn={({ currentTarget: list, target }) => {
        // Shift and Tab must leave the list, and not come back to it.
        list.tabIndex = -1;
        const row = target === list && list.matches(":focus-visible") && entryRow(list);
        // A field comes first, since nothing would show that the arrow keys lead to it.
        if (row) (row.querySelector("input") ?? controlsIn(row)[0]).focus();
      }}
      onFocusOut={({ currentTarget: list, relatedTarget }) => {
        if (list.contains(relatedTarget as Node | null)) return;
        list.tabIndex = 0;
        isClicked.current = false;
      }}
      onKeyDown={(event) => {
        // After a click, the arrow keys belong to the phone.
        if (isClicked.current) return;
        const next = nextFocus(event.currentTarget, event.target as HTMLElement, event.key);
        if (!next) return;
        event.preventDefault();
        next.focus();
      }}
    >
      <InList.Provider value={true}>{children}</InList.Provider>
    </ol>
  );
}
