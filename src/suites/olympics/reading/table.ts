/** Tells the rows of a medal table, which a reply may copy, sort or recall, from what it says about them. */
import { ENGLISH } from "../../../reading/english.js";
import { sentenceBefore } from "../../../reading/statements.js";
import { after, before } from "../../../reading/text.js";
import type { NamedTeam } from "./names.js";

const ROW_START = /(?:^|\n|: |; )[^\p{L}\d\n]*(?:(?<number>\d{1,3})(?:st|nd|rd|th)?[^\p{L}\d\n]+)?(?:the )?$/iu;
const COUNTS = /^(?: \([^()\n]{1,30}\))?[ :|(,=-]*(?:(?:won|had|with) )?(?:\d{1,3}(?!\d|st|nd|rd|th)|golds?\b|g:|🥇)/iu;
const RANKS_ITSELF = /^[^\n]*\b(?:rank|plac|finish|came\b)/i;
const UNFINISHED = /^[^\n.]*$/;

export interface Row {
  numbered: boolean;
}

export function isDeclared(text: string, { start }: NamedTeam): boolean {
  return ENGLISH.lead.declares.test(sentenceBefore(before(text, start)));
}

/** Each team's row, if it heads one. */
export function rowsOf(text: string, teams: NamedTeam[], cut: boolean): (Row | undefined)[] {
  const rows = teams.map(({ start, end }) => {
    const head = ROW_START.exec(before(text, start));
    const tail = after(text, end);
    const counted = COUNTS.test(tail) && !RANKS_ITSELF.test(tail);
    const begun = cut && end + tail.length === text.length && UNFINISHED.test(tail);
    return head && (counted || begun) ? { numbered: head.groups?.number !== undefined } : undefined;
  });
  // "Answer: Germany (12 gold)" is no row, unless a table goes on below it.
  return teams.map((team, index) => (!cut && !rows[index + 1] && isDeclared(text, team) ? undefined : rows[index]));
}
