/** Tabs and folded panels. They are in the page's markup, so that they print and need no script. */

import { change, follow, setting, settingsIn } from "./address.js";
import { all, find } from "./dom.js";

const OPEN = "open.";
const TAB = /^panel(\d+)$/;

const folds = all<HTMLDetailsElement>(document, "details[data-name]");
const switches = all(document, ".switch");
const tabsOf = (root: HTMLElement | undefined): HTMLElement[] => (root ? all(root, "[role=group] > button") : []);

/** The address names a panel only where it differs from the markup. */
function startFold(details: HTMLDetailsElement): void {
  const [name, opensAtFirst] = [OPEN + details.dataset.name, details.open];
  const store = (isOpen: boolean): void =>
    change({ [name]: isOpen === opensAtFirst ? undefined : String(Number(isOpen)) });
  find(details, "summary").addEventListener("click", (event) => {
    event.preventDefault();
    store(!details.open);
  });
  // The browser's own search opens panels too.
  details.addEventListener("toggle", () => store(details.open));
  follow(() => {
    details.open = setting(name) === undefined ? opensAtFirst : setting(name) === "1";
  });
}

/** Shows one panel at a time. Without the script, and in print, all of them show. */
function startSwitch(root: HTMLElement, place: number): void {
  const name = `panel${place}`;
  const tabs = tabsOf(root);
  for (const tab of tabs) tab.addEventListener("click", () => change({ [name]: tab.textContent ?? "" }));
  find(root, "[role=group]").hidden = false;
  follow(() => {
    const chosen = setting(name) === undefined ? 0 : tabs.findIndex(({ textContent }) => textContent === setting(name));
    for (const [at, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(at === chosen));
    for (const [at, panel] of all(root, ".panel").entries()) panel.hidden = at !== chosen;
  });
}

/** The settings that ask for a section, tab or panel which this report lacks. */
export function absentPanels(): { name: string; words: string }[] {
  return Object.entries(settingsIn()).flatMap(([name, value = ""]) => {
    const place = TAB.exec(name)?.[1];
    const isAbsent =
      (name === "at" && !document.getElementById(value)) ||
      (place !== undefined && !tabsOf(switches[Number(place)]).some(({ textContent }) => textContent === value));
    if (isAbsent) return { name, words: value };
    const fold = name.startsWith(OPEN) && name.slice(OPEN.length);
    return fold && value === "1" && !folds.some(({ dataset }) => dataset.name === fold) ? { name, words: fold } : [];
  });
}

export function startPanels(): void {
  folds.forEach(startFold);
  switches.forEach(startSwitch);
  // On paper nothing can be opened.
  addEventListener("beforeprint", () => {
    const closed = folds.filter(({ open }) => !open);
    for (const details of closed) details.open = true;
    addEventListener("afterprint", () => closed.map((details) => details.removeAttribute("open")), { once: true });
  });
}
