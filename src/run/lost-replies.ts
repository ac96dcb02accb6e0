/** Keeps a command from paying again, unasked, for replies that were once stored. */

import { join } from "node:path";
import { countOf } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { showCount } from "../core/format.js";
import { REPLIES_FOLDER } from "../store/log.js";
import { lostHelpers } from "../store/runs.js";
import type { OpenRun } from "./job.js";
import { progressIn } from "./job.js";

const WAYS_ON = "To ask again for what is missing and keep the rest, add --replace-lost.";

/** For a run that needs calls. Gives a warning, or throws an InputError where the user may still be able to restore the replies. */
export function checkLostReplies(run: OpenRun): string[] {
  const { stored, folder, modelFolder, design, index, options } = run;
  const { damage } = index.stored;
  const mayPay = options.replaceLost || options.fresh;
  if (damage && !mayPay) {
    throw new InputError(`${damage} Restore the log from a copy, or delete those lines. ${WAYS_ON}`);
  }

  if (!stored || (!stored.complete && stored.servedModels.length === 0)) return [];

  const total = design.conversations.length;
  const progress = [...progressIn(run, design.conversations)];
  const begun = countOf(progress, ({ transcript }) => transcript.replies.length > 0);
  const helper = lostHelpers(stored, index).find((role) => progress.some(({ pending }) => pending?.role === role));
  if (!stored.complete && begun > 0 && !helper) return [];
  const unfinished = countOf(progress, ({ pending }) => pending !== undefined);
  const lost = helper
    ? `${folder} had replies from its ${helper}, but they are not in`
    : stored.complete
      ? `${folder} had finished, but ${showCount(unfinished)} of its ${showCount(total)} conversations now lack replies in`
      : `${folder} had begun, but its replies are not in`;
  const finding = `${lost} ${join(modelFolder, REPLIES_FOLDER)}.`;
  // A power cut takes a few replies. Where most are gone, they were left behind in a move or a copy.
  if (mayPay || (!helper && 2 * begun >= total)) return [`${finding} They are asked for again.`];
  throw new InputError(`${finding} Restore that folder: a run moves with its model's whole folder. ${WAYS_ON}`);
}
