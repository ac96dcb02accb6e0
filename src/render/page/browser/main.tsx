import type { ComponentChildren, FunctionComponent } from "preact";
import { render } from "preact";
import { change, follow } from "./address.js";
import { Audit } from "./audit.js";
import { Breakdown } from "./breakdown.js";
import { Conversations } from "./conversations.js";
import { all, find } from "./dom.js";
import { startNavigation } from "./navigation.js";
import { absentPanels, startPanels } from "./panels.js";
import { makeSortable } from "./tables.js";

function Overlays(): ComponentChildren {
  const [absent] = absentPanels();
  return (
    <>
      {absent && (
        <p class="notice absent" role="alert">
          The address asks for “{absent.words}”, which this report does not have.{" "}
          <button type="button" onClick={() => change({ [absent.name]: undefined })}>
            Dismiss
          </button>
        </p>
      )}
      <Conversations />
    </>
  );
}

/** A report may lack any of these parts. */
function draw(selector: string, View: FunctionComponent): void {
  for (const root of all(document, selector)) follow(() => render(<View />, root));
}

all<HTMLTableElement>(document, "table.sortable").forEach(makeSortable);
startPanels();
draw("#slices", Breakdown);
draw("#disagreements", Audit);
draw("#overlays", Overlays);
for (const figure of all(document, "figure"))
  Object.assign(find(figure, "a[download]"), { href: find<HTMLImageElement>(figure, "img").src, hidden: false });
startNavigation();
