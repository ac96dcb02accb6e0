import type { Drawing } from "../charts/theme.js";
import type { Column } from "../table.js";
import { intervalText, valueText } from "../table.js";
import type { Counted } from "./counted.js";
import { addressOf } from "./data.js";
import { type Content, type Html, html } from "./html.js";

/** The only way to link a figure: with the conversations that it counts. */
export function countLink(counted: Counted, content: Content, attributes?: Html): Html {
  const { run, metric, figure } = counted;
  return { ...html`<a href="${addressOf({ run, metric, figure })}"${attributes}>${content}</a>`, counted: [counted] };
}

export function htmlCell<Row>(shown: Column<Row>, row: Row): Content {
  if (shown.html) return shown.html(row);
  const note = shown.interval ? intervalText(shown, row) : (shown.note?.(row) ?? false);
  const value = shown.isSignificant?.(row)
    ? html`<strong>${valueText(shown, row)}<abbr title="Significant: unlikely to be chance">*</abbr></strong>`
    : valueText(shown, row);
  const counted = shown.value(row) === null ? undefined : shown.link?.(row);
  return [counted ? countLink(counted, value) : value, note !== false && html` <small>${note}</small>`];
}

/** A sortable table whose first column names its rows. It scrolls sideways where the screen is narrow. */
export function htmlTable<Row>(name: string, columns: Column<Row>[], rows: Row[]): Html {
  const heads = columns.map(
    ({ head, sorted, format }) =>
      html`<th scope="col"${format === "p" && html` data-first="ascending"`}${sorted && html` aria-sort="descending"`}><button type="button">${head}</button></th>`,
  );
  const cells = (row: Row): Html[] =>
    columns.map((each, index) =>
      index === 0
        ? html`<th scope="row" data-value="${each.value(row)}">${htmlCell(each, row)}</th>`
        : html`<td data-value="${each.value(row)}">${htmlCell(each, row)}</td>`,
    );
  return html`<div class="scroll" role="region" aria-label="${name}" tabindex="0">
    <table class="sortable"><thead><tr>${heads}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>\n`)}</tbody></table></div>`;
}

/** A panel that opens on a click. The address holds it by `name`, which no other panel may have. */
export function folded(name: string, summary: Content, body: Content, isOpen = false): Html {
  return html`<details data-name="${name}"${isOpen && " open"}><summary>${summary}</summary>${body}</details>\n`;
}

/** A table that opens on a click, or nothing if it has no rows. */
export function foldedTable<Row>(title: string, name: string, columns: Column<Row>[], rows: Row[]): Content {
  return rows.length > 0 && folded(name, title, htmlTable(name, columns, rows));
}

/** As an image, an SVG can run nothing and share no ids with the page. */
export function picture({ name, wide, narrow }: Drawing, description: string): Html {
  const address = (svg: string): string => `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
  return html`<figure><picture><source media="(max-width: 640px)" srcset="${address(narrow)}">
    <img src="${address(wide)}" alt="${description}"></picture>
<figcaption><a download="${name}.svg" hidden>Save as SVG</a></figcaption></figure>`;
}

export function cohortHeading({ title, complete }: { title: string; complete: boolean }): Html {
  return html`<h3${!complete && html` class="incomplete"`}>${title}</h3>`;
}

export const NOT_COMPARABLE = html`<p class="notice">Runs under different headings differ in questions, doubt or judge. They are not comparable, and are never ranked together.</p>`;
