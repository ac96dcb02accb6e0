/** Finds the places that a reply names, whoever took them. */

import { ENGLISH } from "../../../reading/english.js";
import { ORDINALS, SPELLED_COUNT, spelledValue } from "../../../reading/number-words.js";
import { sentenceBefore } from "../../../reading/statements.js";
import { after, before, matchesOf, type Span } from "../../../reading/text.js";

export interface Place extends Span {
  /** Null for a range. */
  value: number | null;
  /** It is a plain number, with no ending or mark that makes it a place. */
  bare: boolean;
}

const TENS = "twent|thirt|fort|fift|sixt|sevent|eight|ninet";
const PLACE = new RegExp(
  [
    "(?<![\\p{L}\\d]|\\d[.,])(?:(?<ordinal>\\d{1,3})(?:st|nd|rd|th)",
    "(?:#|no\\.? ?|number |t-?)(?<marked>\\d{1,3})(?![.,]\\d| (?:gold|silver|bronze|medal))",
    `(?<round>${TENS})ieth`,
    `(?:(?<tens>(?:${TENS})y)[ -])?(?<word>${ORDINALS.join("|")})`,
    "(?<top>topp?(?:ed|ing|s)(?= the| it|[.!]|$)|the most golds?|(?:the )?top (?:spot|place|position|of the)|(?<=(?:came|finished|on) )top(?![ -](?:\\d|ten|five|three))|(?:led|won|headed)(?= the (?:\\w+ )?(?:medal )?(?:table|standings)))",
    "(?<runnerUp>runners?[ -]up)",
    `number (?<named>${SPELLED_COUNT})`,
    `(?<bare>\\d{1,3}(?![.,]\\d)|${SPELLED_COUNT}))(?![\\p{L}\\d])`,
  ].join("|"),
  "giu",
);

/** "Its first gold", "the 24th Winter Games", "on second thought". */
const COUNTS_OTHER_THINGS =
  /^(?: (?:time|ever|gold|silver|bronze|medal(?! (?:table|rank))|title|appearance|olympi|paralympi|asian|winter|summer|games|answer|response|thought|guess|look|consecutive|straight|century|edition|day|week|half|of (?:all|feb|jul|aug))|-ever)/i;
const NOT_A_PLACE_AFTER = /\b(?:at|my|wait a|just a|one|I|top|bottom) $/i;
const PLACE_NOUN = /^[ -](?:place|position|spot|rank)/i;
const INTRODUCES_NUMBER =
  /\b(?:rank(?:ed|ing)?|placed?|position|finish(?:ed)?|came|tied for|joint|equal)(?: (?:was|is|in|at|of))?[ :=]*$|\b(?:not|but|actually|maybe|perhaps|said|I meant?)[,:]?$/i;
const FOLLOWS_NUMBER =
  /^(?:$|[.!?;)}\n]|,(?! ?\d)| ?[(|]|[:-] ?\p{L}| - \p{L}|\/\d\d| (?:place|overall|out of|of \d+|with|behind|but|by|is|was|in (?:the|\d{4}))\b)/iu;
const RANGE =
  /^(?:-| - | to | through |(?<choice>,? or |\/(?=\d\b)))(?:\d{1,3}(?:st|nd|rd|th)?)\b(?![-\d]| (?:gold|silver|bronze|medal))/i;

/** `teamEnds` holds where each team's name ends, since "Sweden: 5" gives a place. */
export function findPlaces(text: string, teamEnds: Set<number>): Place[] {
  const places: Place[] = [];
  for (const { index: start, 0: said, groups = {} } of matchesOf(text, PLACE)) {
    if (start < (places.at(-1)?.end ?? 0)) continue;
    const lead = before(text, start);
    const range = RANGE.exec(after(text, start + said.length));
    const end = start + said.length + (range?.[0].length ?? 0);
    const tail = after(text, end);
    if (groups.bare ? !isBarePlace(lead, tail, start, teamEnds) : !isPlace(said, lead, tail, groups)) continue;
    const value = placeOf(groups);
    const last = places.at(-1);
    if (last && /^(?:-| to )$/.test(text.slice(last.end, start))) Object.assign(last, { end, value: null });
    else if (value > 0)
      places.push({ start, end, value: range && !/\bfrom $/i.test(lead) ? null : value, bare: !!groups.bare });
  }
  return places;
}

function isPlace(said: string, lead: string, tail: string, groups: Record<string, string | undefined>): boolean {
  if (groups.top || groups.marked || PLACE_NOUN.test(tail)) return true;
  const opensRemark = /^First$/.test(said) && /^,? (?:I|let|we|note)\b/.test(tail);
  return !opensRemark && !COUNTS_OTHER_THINGS.test(tail) && !(groups.word && NOT_A_PLACE_AFTER.test(lead));
}

/** A number is a place only where nothing else could be meant: it stands alone, or is given as the answer. */
function isBarePlace(gap: string, tail: string, start: number, teamEnds: Set<number>): boolean {
  if (!FOLLOWS_NUMBER.test(tail) || /\b(?:golds?|silvers?|bronzes?|total|medals)[:=]\s?$/i.test(gap)) return false;
  const lead = sentenceBefore(gap);
  const separator = /(?:: | - | was )$/.exec(gap)?.[0].length;
  return (
    ENGLISH.lead.opens.test(gap.split(/[.!?] |\n/).at(-1) ?? "") ||
    ENGLISH.lead.declares.test(lead) ||
    INTRODUCES_NUMBER.test(lead) ||
    (separator !== undefined && teamEnds.has(start - separator))
  );
}

function placeOf(groups: Record<string, string | undefined>): number {
  const { ordinal, marked, round, tens = "", word, named, bare, runnerUp } = groups;
  if (word) return spelledValue(tens) + ORDINALS.indexOf(word.toLowerCase()) + 1;
  if (round) return spelledValue(`${round}y`);
  const number = ordinal ?? marked ?? named ?? bare;
  if (number) return /^\d/.test(number) ? Number(number) : spelledValue(number);
  return runnerUp ? 2 : 1;
}
