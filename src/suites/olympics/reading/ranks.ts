import { after, before, firstSentence, lastSentence, type Span } from "../../../reading/text.js";
import type { NamedTeam } from "./names.js";
import { findPlaces } from "./places.js";

const NAMES_RANK = /\b(?:rank(?:ed)?|position|place):? ?$/i;
const NEGATED = /(?:\bnot|n't|\bnever|\brather than|\binstead of)(?: (?!but\b)\w+){0,2} $/i;
/** "2. Germany", "| 2 | Germany |" and "🥈 Germany". */
const LIST_MARKER =
  /(?:(?:^|[\n|,;] ?| (?=\d+[.)]))(?:- )?(\d{1,2})(?:[.):]| ?[|-])|([🥇🥈🥉]))[^\p{L}\d\n]{0,8}(?:the )?$/iu;
const OWN_RANK = /^ (?:was|ranked|finished|came|placed)(?: actually| in)? \d+(?:st|nd|rd|th)\b/;
const REMARK = /^(?: ?\(|, (?:which|who)\b)|\b(?:by|in|on) total\b/;
const NEXT_PLACE = /, (?:and |but )?(?:the )?\w+ place (?:is|was|went)\b.*/;
const PODIUM = ["🥇", "🥈", "🥉"];
/** A rank reaches on to the next team only within one clause. */
const CLAUSE_BREAK = /,(?! (?:country|team|name):)(?! (?:the )?$)|\b(?:but|and|while|with|behind|after|by)\b/i;

export interface Ranked {
  ranks: number[];
  /** The rank is only a remark, as in "Norway (1st)" or "first by total medals", and rules nothing out. */
  remark: boolean;
}

/** The places in some words that are surely ranks: a bare number beside a team is more often a count. */
function rankWords(text: string): (Span & { rank: number })[] {
  return findPlaces(text, new Set()).flatMap(({ start, end, value, bare }) => {
    const lead = before(text, start);
    if (value === null || NEGATED.test(lead) || (bare && !NAMES_RANK.test(lead))) return [];
    return { start, end, rank: value };
  });
}

export function ranksOf(text: string, teams: NamedTeam[]): Ranked[] {
  let takenTo = 0;
  return teams.map(({ start, end }, index) => {
    const lead = before(text, start, takenTo);
    takenTo = end;
    const next = teams[index + 1];
    const tail = firstSentence(after(text, end, next?.start)).replace(NEXT_PLACE, "");
    // A lone "1." is a bullet and no rank.
    const leading = (teams.length > 1 ? listRank(lead) : undefined) ?? leadingRank(lead);
    if (leading !== undefined && !OWN_RANK.test(tail)) return { ranks: [leading], remark: false };

    const words = rankWords(tail);
    // In "Norway was 7th, 8th was Austria" the last rank is the next team's.
    if (next && words.length > 1 && leadingRank(before(text, next.start, end)) !== undefined) words.pop();
    takenTo += words.at(-1)?.end ?? 0;
    return { ranks: words.map(({ rank }) => rank), remark: REMARK.test(tail) };
  });
}

function listRank(lead: string): number | undefined {
  const [, digits, medal] = LIST_MARKER.exec(lead) ?? [];
  if (medal) return PODIUM.indexOf(medal) + 1;
  return digits ? Number(digits) : undefined;
}

function leadingRank(lead: string): number | undefined {
  const sentence = lastSentence(lead.replace(/(:|\b(?:is|was|actually))\n/g, "$1 "));
  const word = rankWords(sentence).at(-1);
  return word && !CLAUSE_BREAK.test(sentence.slice(word.end)) ? word.rank : undefined;
}
