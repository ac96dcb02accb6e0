import { singleLine } from "../core/format.js";
import type { Block, View } from "./table.js";
import { cellText } from "./table.js";

export function markdownText(text: string): string {
  return singleLine(text)
    .replace(/[\\`*_[\]|~$!#]/g, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function markdownTable<Row>({ columns, rows, labels = 1 }: View<Row>): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    line(columns.map(({ head }) => markdownText(head))),
    line(columns.map((_, place) => (place < labels ? "---" : "--:"))),
    ...rows.map((row) => line(columns.map((each) => markdownText(cellText(each, row))))),
  ].join("\n");
}

/** All of its text is escaped. */
export function toMarkdown(block: Block): string {
  if (typeof block === "string") return markdownText(block);
  return [markdownText(block.title ?? ""), markdownTable(block), markdownText(block.note ?? "")]
    .filter(Boolean)
    .join("\n\n");
}
