import { formatCount } from "../../../base/numbers.js";
import { HOTTEST_FUNCTIONS } from "../../replies.js";
import { Section } from "../controls.js";
import { List } from "../list.js";
import type { PanelProps } from "../view.js";
import { SourceLink } from "./debugger/links.js";

/** A function's name begins with its path. This drops the folders that are not needed to tell it from `all` the others. */
function shortName(name: string, all: string[]): string {
  const tail = (path: string, parts: number) => path.split("/").slice(-parts).join("/");
  let parts = 2;
  while (all.some((other) => other !== name && tail(other, parts) === tail(name, parts))) parts++;
  return tail(name, parts);
}

export function HottestFunctions({ meters: { hottest } }: PanelProps) {
  const names = hottest.map(({ name }) => name);
  return (
    <Section title="Hottest functions" aside="own cycles a frame">
      <List class="hottest" style={{ "--rows": HOTTEST_FUNCTIONS }}>
        {hottest.map(({ name, cycles, share, place, isImport }, rank) => {
          const percent = `${Math.round(100 * share)}%`;
          const short = shortName(name, names);
          const split = short.lastIndexOf("/") + 1;
          return (
            <li key={rank} class="row" title={name} style={{ "--fill": percent }}>
              <code>
                <SourceLink place={isImport ? { import: name } : place}>
                  <span class="path">{short.slice(0, split)}</span>
                  {short.slice(split)}
                </SourceLink>
              </code>
              <span>{formatCount(cycles)}</span>
              <b>{percent}</b>
            </li>
          );
        })}
      </List>
    </Section>
  );
}
