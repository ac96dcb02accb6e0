import type { ComponentChildren } from "preact";
import { showCount } from "../../../core/format.js";
import type { Ref } from "../data.js";
import { change, setting } from "./address.js";
import { text, verdictAt } from "./data.js";
import { find } from "./dom.js";
import type { Menu } from "./menus.js";
import { choose, Menus } from "./menus.js";
import { matcher } from "./search.js";

interface Listed<Item> {
  items: Item[];
  menus: Menu[];
  /** What is listed, in the plural. */
  noun: string;
  pageSize: number;
  /** Before the names of its settings in the address. */
  prefix: string;
  searchable(item: Item): string[];
  card(item: Item): ComponentChildren;
}

/** One page of the items that pass the search. */
export function PagedList<Item>({
  items,
  menus,
  noun,
  pageSize,
  prefix,
  searchable,
  card,
}: Listed<Item>): ComponentChildren {
  const query = setting(`${prefix}search`) ?? "";
  const matches = matcher(query);
  const found = menus.some(({ isAbsent }) => isAbsent) ? [] : items.filter((item) => matches(() => searchable(item)));
  const exists = (place: number): boolean => Number.isInteger(place) && place >= 0 && place < found.length;
  const wanted = Number(setting(`${prefix}from`));
  const start = exists(wanted) ? wanted : 0;
  const shown = found.slice(start, start + pageSize);
  const step = (words: string, place: number, look?: "more"): ComponentChildren => {
    const go = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
      if (!exists(place)) return;
      change({ [`${prefix}from`]: String(place) });
      if (look) find(currentTarget.parentElement ?? document, ".pager button:last-child").focus();
    };
    // A disabled button would drop the keyboard's focus.
    return (
      <button type="button" class={look} aria-disabled={!exists(place)} onClick={go}>
        {words}
      </button>
    );
  };
  return (
    <>
      <Menus menus={menus}>
        <label class="search">
          <span>Search</span>
          <input
            type="search"
            autocomplete="off"
            value={query}
            onInput={(event) => choose(`${prefix}search`, event.currentTarget.value)}
          />
        </label>
      </Menus>
      <div class="pager">
        <p role="status">
          {found.length === 0
            ? `No ${noun} match.`
            : `${showCount(start + 1)}–${showCount(start + shown.length)} of ${showCount(found.length)} ${noun}`}
        </p>
        {step("Previous", start - pageSize)}
        {step("Next", start + pageSize)}
      </div>
      <ol class="cards">{shown.map(card)}</ol>
      {step("Next page", start + pageSize, "more")}
    </>
  );
}

export function VerdictTag({ verdict, metric }: { verdict: Ref | undefined; metric?: string }): ComponentChildren {
  const { status, answer, withdrawn, unsure, reason } = verdictAt(verdict);
  const mark = { correct: "✓", wrong: "✗" }[status] ?? "–";
  return (
    <span class={`tag ${status}`}>
      {metric && `${metric} `}
      {mark} {withdrawn ? "withdrawn" : status}
      {answer !== null && `: ${answer}`}
      {unsure && " (unsure)"}
      {reason && ` (judge: ${reason})`}
    </span>
  );
}

export function Reply({
  heading,
  reply,
  children,
}: {
  heading: string;
  reply: Ref;
  children?: ComponentChildren;
}): ComponentChildren {
  return (
    <div>
      <p class="turn">
        <span>{heading}</span>
        {children}
      </p>
      {text(reply).trim() === "" ? <p class="reply blank">No text</p> : <p class="reply">{text(reply)}</p>}
    </div>
  );
}
