import { naturally } from "../../../core/collections.js";
import { change, follow, setting } from "./address.js";
import { find } from "./dom.js";

function sortRows(table: HTMLTableElement, head: HTMLTableCellElement, descending: boolean): void {
  const body = find<HTMLTableSectionElement>(table, "tbody");
  const rows = Array.from(body.rows, (row) => ({ row, value: row.cells[head.cellIndex]?.dataset.value ?? "" }));
  const numeric = isNumeric(table, head);
  rows.sort(({ value: a }, { value: b }) => {
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return (descending ? -1 : 1) * (numeric ? Number(a) - Number(b) : naturally(a, b));
  });
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", descending ? "descending" : "ascending");
  body.append(...rows.map(({ row }) => row));
}

function isNumeric(table: HTMLTableElement, { cellIndex }: HTMLTableCellElement): boolean {
  return (
    cellIndex > 0 &&
    [...(table.tBodies[0]?.rows ?? [])].every(({ cells }) => !Number.isNaN(Number(cells[cellIndex]?.dataset.value)))
  );
}

/** The address has the column's number, which is negative if it descends. */
export function makeSortable(table: HTMLTableElement, place: number): void {
  const name = `sort${place}`;
  const heads = [...table.querySelectorAll<HTMLTableCellElement>("thead th")];
  const [written, sortedAtFirst] = [[...(table.tBodies[0]?.rows ?? [])], table.querySelector("[aria-sort]")];
  for (const [at, head] of heads.entries()) {
    head.addEventListener("click", () => {
      const before = head.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : isNumeric(table, head) && head.dataset.first !== "ascending";
      change({ [name]: String(descending ? -(at + 1) : at + 1) });
    });
  }
  follow(() => {
    const wanted = Number(setting(name) ?? 0);
    // Moving rows that are in order already would drop the keyboard's focus.
    if (String(wanted) === (table.dataset.order ?? "0")) return;
    table.dataset.order = String(wanted);
    const head = heads[Math.abs(wanted) - 1];
    if (head) return sortRows(table, head, wanted < 0);
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    sortedAtFirst?.setAttribute("aria-sort", "descending");
    table.tBodies[0]?.append(...written);
  });
}
