/** Links, scrolling and Back: keeps the address on the section in view, and each step of the history a real one. */

import type { Settings } from "../data.js";
import { addressOf } from "../data.js";
import { change, follow, redraw, remember, setting, settingsIn, visit, without } from "./address.js";
import { all, find } from "./dom.js";

const LIST_SETTINGS = /^(run|metric|figure|doubt|round|asked|outcome|stance|slice|question|search|from|fold\..*)$/;

const sections = all(document, "main > section");
const list = (): HTMLDialogElement => find(document, "#conversations");
export const isListOpen = (): boolean => setting("run") !== undefined;

/** Where the page was left by its own doing. Only a move from there is the reader's. */
let settledAt = 0;

function lookAt(section: Element | undefined): void {
  change({ at: section === sections[0] ? undefined : section?.id });
}

function sectionInView(): Element | undefined {
  if (scrollY === 0) return sections[0];
  // The last section may be too short to reach the top.
  if (scrollY + innerHeight >= document.documentElement.scrollHeight - 1) return sections.at(-1);
  return sections.findLast((section) => section.getBoundingClientRect().top < innerHeight / 3);
}

function showSection(): void {
  const section = sections.find(({ id }) => id === setting("at"));
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
  settledAt = scrollY;
}

function goToSection(at: string): void {
  // Scrolling up to the menu can undo the last step, and Back would then show one view twice.
  change({ at }, visit().previous === addressOf(settingsIn()) ? undefined : {});
  showSection();
}

/** Opens a list in place of any other. The menus and the sorting stay as they are behind it. */
export function openList(settings: Settings): void {
  const { stepsInList } = visit();
  remember({ listScroll: list().scrollTop });
  change(
    { ...without(LIST_SETTINGS), ...settings },
    { stepsInList: isListOpen() ? stepsInList && stepsInList + 1 : 1 },
  );
  list().scrollTop = 0;
}

/** Goes back to where the list was opened, so that it leaves no step behind. */
export function closeList(): void {
  const { stepsInList } = visit();
  remember({ listScroll: list().scrollTop });
  if (stepsInList) history.go(-stepsInList);
  else change(without(LIST_SETTINGS));
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const settings = settingsIn(link.hash);
  if (settings.at) goToSection(settings.at);
  else openList(settings);
}

function restore(): void {
  redraw();
  list().scrollTop = visit().listScroll ?? 0;
  // The browser restores its own place for an address that it has shown before, and has none for a new one.
  if (history.state === null) showSection();
  remember({});
}

export function startNavigation(): void {
  for (const section of sections) {
    section.tabIndex = -1;
    for (const use of ["click", "input"]) {
      // After the control has read what was typed, since a redraw would put back what the address holds.
      section.addEventListener(use, () => lookAt(section));
    }
  }
  follow(() => {
    settledAt = scrollY;
  });
  document.addEventListener("click", followLink);
  addEventListener("popstate", restore);
  // By now the charts have their height.
  addEventListener("pageshow", restore);
  addEventListener("pagehide", () => remember({ listScroll: list().scrollTop }));
  addEventListener("scroll", () => {
    if (scrollY === settledAt || isListOpen() || document.readyState !== "complete") return;
    settledAt = scrollY;
    lookAt(sectionInView());
  });
}
