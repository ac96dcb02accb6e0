import { change, setting, settingsOf } from "./address.js";
import { startAudit } from "./audit.js";
import { startBreakdown } from "./breakdown.js";
import { NO_LIST, startConversations } from "./conversations.js";
import { find } from "./dom.js";
import { makeSortable, makeSwitch } from "./tables.js";

/** A report may lack any of these parts. */
function each<Found extends HTMLElement>(selector: string, start: (found: Found, place: number) => void): void {
  document.querySelectorAll<Found>(selector).forEach(start);
}

each("table.sortable", makeSortable);
each(".switch", makeSwitch);
each("#breakdown", startBreakdown);
each("#disagreements", startAudit);
each("#conversations", startConversations);
each("figure", (figure) =>
  Object.assign(find(figure, "a[download]"), { href: find<HTMLImageElement>(figure, "img").src, hidden: false }),
);

const showSection = (): void => document.getElementById(setting("at") ?? "")?.scrollIntoView();

// A link adds to the address, so that the menus and the sorting stay as they are behind it.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const settings = settingsOf(link);
  change({ ...NO_LIST, ...settings }, true);
  if (settings.at) showSection();
  else find(document, "#conversations").scrollTop = 0;
});
if (scrollY === 0) showSection();

// On paper nothing can be opened.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll<HTMLDetailsElement>("section details:not([open])")];
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.map((details) => details.removeAttribute("open")), { once: true });
});
