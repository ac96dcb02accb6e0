import { groupBy } from "../core/collections.js";
import { singleLine } from "../core/format.js";
import type { Column } from "./table.js";
import { cellText } from "./table.js";

export const DAGGER = "†";

const LATEX_NAMES: Record<string, string> = {
  [DAGGER]: "$\\dagger$",
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a line break or a rule, these would start an argument.
  "[": "{[}",
  "*": "{*}",
};

/** pdfLaTeX stops at most characters beyond Latin letters, so those become a question mark. */
export function latexText(text: string): string {
  return singleLine(text)
    .replace(/[^ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ†]/gu, "?")
    .replace(/[\\~^<>|[*&%$#_{}†]/g, (character) => LATEX_NAMES[character] ?? `\\${character}`);
}

export interface LatexTable<Row> {
  label: string;
  caption: string;
  /** The first names the row. Heads are LaTeX, and everything else is text. */
  columns: Column<Row>[];
  /** Each is set under a rule of its own. */
  blocks: { title?: string; rows: Row[] }[];
  footnotes: string[];
  /** The numbers of a row's footnotes, such as "1,3". */
  marksOf(row: Row): string;
}

export function toLatex<Row>({ label, caption, columns, blocks, footnotes, marksOf }: LatexTable<Row>): string {
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const across = (text: string): string => line([`\\multicolumn{${columns.length}}{l}{${text}}`]);
  const cell = (shown: Column<Row>, row: Row): string => {
    const text = cellText(shown, row);
    if (shown === columns[0]) return latexText(text) + (marksOf(row) && `$^{${marksOf(row)}}$`);
    if (shown.format === "text") return latexText(text);
    return /\d/.test(text) ? `$${text.replace(" [", "\\ [").replace(DAGGER, "^\\dagger")}$` : "--";
  };
  const spans = [...groupBy(columns, (each) => each.group ?? each).values()];
  const rules = spans
    .filter(([{ group }]) => group)
    .map((span) => `\\cmidrule(lr){${columns.indexOf(span[0]) + 1}-${columns.indexOf(span[0]) + span.length}}`);
  const groupHeads = spans.map(({ 0: { group }, length }) =>
    group ? `\\multicolumn{${length}}{c}{${latexText(group)}}` : "",
  );
  return [
    "% Needs \\usepackage{booktabs} and \\usepackage{graphicx}.",
    "\\begin{table*}",
    "\\centering",
    `\\caption{${latexText(caption)}}`,
    `\\label{${label}}`,
    "\\resizebox{\\textwidth}{!}{%",
    `\\begin{tabular}{l${"r".repeat(columns.length - 1)}}`,
    "\\toprule",
    ...(rules.length > 0 ? [line(groupHeads), rules.join(" ")] : []),
    line(columns.map(({ head }) => head)),
    ...blocks.flatMap(({ title, rows }) => [
      "\\midrule",
      ...(title ? [across(`\\emph{${latexText(title)}}`)] : []),
      ...rows.map((row) => line(columns.map((each) => cell(each, row)))),
    ]),
    "\\bottomrule",
    ...footnotes.map((note, index) => across(`\\footnotesize $^{${index + 1}}$${latexText(note)}`)),
    "\\end{tabular}}",
    "\\end{table*}\n",
  ].join("\n");
}
