/** The list of conversations. It is open whenever the address names a run; an empty name stands for all of them. */

import type { ComponentChildren } from "preact";
import { showCount } from "../../../core/format.js";
import type { RunData } from "../data.js";
import { settingsIn } from "./address.js";
import { card, searchable } from "./card.js";
import { PagedList } from "./list.js";
import { closeList, isListOpen, openList } from "./navigation.js";
import type { Selection } from "./selection.js";
import { selected } from "./selection.js";

function SampleNotice({ runs, figure }: Selection): ComponentChildren {
  const sampled = runs.filter(({ conversations, total }) => conversations.length < total);
  if (sampled.length === 0 || (figure && figure.gaps.length === figure.count)) return null;
  const sum = (size: (run: RunData) => number): string =>
    showCount(sampled.reduce((total, run) => total + size(run), 0));
  return (
    <p class="notice sample">
      This page holds a sample of {sum((run) => run.conversations.length)} of the {sum((run) => run.total)}{" "}
      conversations, changes of mind first, so a list may be shorter than its count. For all of them, whole, run:
      olympiq show results/{sampled[0]?.folder}
    </p>
  );
}

function Listing(): ComponentChildren {
  const selection = selected();
  const { runs, menus, shown, figure } = selection;
  const { figure: name, question, slice, ...wider } = settingsIn();
  const share = figure?.of !== undefined && !slice ? `: ${showCount(figure.count)} of ${showCount(figure.of)}` : "";
  const only = [
    name && name + share,
    question && `Only ${question}`,
    slice && `Only ${slice.replace("=", " ")}`,
  ].filter(Boolean);
  return (
    <>
      <p class="help scope">
        {runs.length === 1 && `${runs[0]?.label}. ${runs[0]?.scope} `}
        {only.length > 0 && (
          <>
            <strong>{only.join(". ")}. </strong>
            <button type="button" class="widen" onClick={() => openList({ ...wider, from: undefined })}>
              Show all
            </button>
          </>
        )}
      </p>
      <SampleNotice {...selection} />
      <PagedList
        items={shown}
        menus={menus}
        noun="conversations"
        pageSize={20}
        prefix=""
        searchable={searchable}
        card={(each) => card(each, runs.length > 1)}
      />
    </>
  );
}

export function Conversations(): ComponentChildren {
  const openAsAddressed = (dialog: HTMLDialogElement | null): void => {
    if (!isListOpen()) dialog?.close();
    else if (dialog && !dialog.open) dialog.showModal();
  };
  // Escape, or a phone's own way back.
  const onClose = ({ currentTarget }: { currentTarget: HTMLDialogElement }): void => {
    if (!currentTarget.open && isListOpen()) closeList();
  };
  return (
    <dialog id="conversations" aria-labelledby="conversations-title" ref={openAsAddressed} onClose={onClose}>
      <div class="bar">
        <h2 id="conversations-title">Conversations</h2>
        <button type="button" onClick={closeList}>
          Close
        </button>
      </div>
      {isListOpen() && <Listing />}
    </dialog>
  );
}
