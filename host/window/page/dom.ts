type Attributes = Record<string, string | number | boolean>;
type Child = Node | string;

/** Makes an element. Strings become text nodes, so nothing that passes through here is read as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a selection in it survives the next update. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Wraps `render` so that it runs only when its value differs from the last. */
export function onChange<Value>(render: (value: Value) => void): (value: Value) => void {
  let last: string | undefined;
  return (value) => {
    const json = JSON.stringify(value);
    if (json !== last) render(value);
    last = json;
  };
}

export function section(title: string, aside: Child, ...children: Child[]): HTMLElement {
  const head = el("header", {}, el("h2", {}, title), aside);
  return el("section", { "aria-label": title }, head, ...children);
}

export function labelled(label: string, ...controls: Child[]): HTMLElement {
  return el("label", { class: "field" }, el("span", {}, label), ...controls);
}

export function numberChoice(values: readonly number[], unit: string, chosen: number): HTMLSelectElement {
  const options = values.map((value) =>
    el("option", { value, selected: value === chosen }, `${value}${unit}`),
  );
  return el("select", {}, ...options);
}
