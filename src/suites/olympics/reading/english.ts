/** The words by which a reply sets a team aside: it hosted the Games, stayed away, or came second. */

import { ENGLISH, type English } from "../../../reading/english.js";
import { anyOf } from "../../../reading/text.js";

const { lead, tail } = ENGLISH;

export const OLYMPIC_ENGLISH: English = {
  ...ENGLISH,
  lead: {
    ...lead,
    setsAside: anyOf(
      lead.setsAside,
      /\b(?:hosted|boycotted) by(?: (?:the|only|hosts?|nation|both))*$/,
      /\b(?:(?:host(?: country| nation)?|runner-up)(?:[:,]| was| is)|location:)(?: the)?$/,
    ),
  },
  tail: {
    ...tail,
    denies: anyOf(tail.denies, /^ boycotted\b/),
    inPassing: anyOf(
      tail.inPassing,
      /^ (?:hosted|(?:was|were) the hosts?)\b/,
      /^ (?:was|were|came|finished)(?: a| very)? (?:the )?runners?-up\b/,
    ),
  },
};
