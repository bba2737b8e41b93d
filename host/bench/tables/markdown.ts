import { printable } from "../../base/printable.js";
import { capitalised, layOut, type Table } from "./table.js";

export function markdownTable(table: Table): string {
  const { columns, shown, rest } = layOut(table);
  const lines = [
    columns.map(({ heading }) => capitalised(heading)),
    columns.map(({ kind = "number" }) => (kind === "number" ? "--:" : "---")),
    ...shown.map(({ cells }) =>
      cells.map(({ text, tone }) => (tone === "bad" ? `**${markdownText(text)}**` : markdownText(text))),
    ),
    ...(rest ? [[rest]] : []),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Text from a ROM must not become markup, a link, or a mention of someone. */
export function markdownText(text: string): string {
  return (
    printable(text)
      .trim()
      .replace(/[\\`*_[\]<>|~&$#]|^[-+](?!\d)|(?<=^\d+)[.)](?!\d)/g, "\\$&")
      // GitHub finds mentions and addresses after it has undone escapes. An invisible word joiner breaks them up.
      .replace(/[@#]|:(?=\/\/)|www(?=\.)/gi, "$&&#8288;")
  );
}
