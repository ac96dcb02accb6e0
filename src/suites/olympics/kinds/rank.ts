import * as z from "zod";
import type { Kind } from "../../../core/kind.js";
import { nearbyNumber } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import { ENGLISH } from "../../../reading/english.js";
import type { Reader } from "../../../reading/reader.js";
import type { Mention } from "../../../reading/statements.js";
import { after, before, lastSentence } from "../../../reading/text.js";
import { bearingOfOtherGames, isAboutOtherGames, isVenue } from "../reading/games.js";
import { findTeams, isLooselyNamed, type NamedTeam } from "../reading/names.js";
import { BY_TOTAL, findPlaces, type Place } from "../reading/places.js";
import { namingFields, OLYMPIC_KIND, olympicScorer, ordinal } from "./common.js";

const schema = z.object({ ...questionFields, kind: z.literal("rank"), expected: z.int(), roster: namingFields.roster });

/** The place of `fields.team`. */
export const rank: Kind<z.infer<typeof schema>> = {
  ...OLYMPIC_KIND,
  schema,
  read: olympicScorer(({ task, fields, roster }) => rankReader(task, String(fields.team), Number(fields.year), roster)),
  distractor: ({ expected }, choose) => nearbyNumber(expected, 1, choose),
  phrase: (place) => ordinal(place),
};

/** These belong to the mention, so that "did not finish 3rd" is denied and "3rd place or 4th" is a hedge. */
const VERB =
  /(?:\b(?:rank(?:ed)?|finish(?:ed)?|placed?|c[ao]me|took|take) )?(?:\b(?:in|at|as) )?(?:\b(?:tied? for|joint|equal|shared) )?(?:\bthe )?$/i;
const NOUN =
  /^(?:[ -](?:placed?|position|spot|ranked))?(?: overall(?! medal))?(?: (?:in|on|of) the(?: medal)? (?:table|standings))?/i;
const MEASURE =
  /^,? \(?(?:(?:when |if )?(?:ranked |sorted )?(?:by|in|on|for|in terms of|based on)|most|highest) (?:the )?(?:number of )?(?:(?<gold>golds?)|total|overall medal)(?: (?:number of )?medals?)?(?: count)?\)?/i;
const OTHER_CONTEST =
  /^(?:[ -](?:most|highest|best) (?!in\b)| (?:among\b|in (?!the\b|th(?:at|ose|is)\b|all\b)[a-z]|in the (?:\w+ )?(?:relay|race|final|event|tournament|(?:wo)?men's)))/;
/** "2nd: Germany", "2. Germany" and "first-placed Norway". */
const LEADS_TO_TEAM = /^(?:[.):]| ?[|-]|,? (?:was|is|came|went to))? (?:the )?$/i;

/** Reads the place that a reply gives to `team`. */
function rankReader(slot: string, team: string, year: number, roster: string[] = [team]): Reader {
  const naming = { year, roster };
  return {
    find(text: string, cut: boolean): Mention[] {
      const teams = findTeams(text, naming).filter(({ start, end }) => !isVenue(text, start, end));
      const otherGames = bearingOfOtherGames(text);
      const mentions: Mention[] = [];
      let passed = 0;
      for (const place of findPlaces(text, new Set(teams.map(({ end }) => end)))) {
        while ((teams[passed]?.end ?? Infinity) <= place.start) passed++;
        // A last "1" may have been 12, and a number in a team's name is no place.
        if ((cut && place.end === text.length) || (teams[passed]?.start ?? Infinity) <= place.start) continue;

        const limit = mentions.at(-1)?.end ?? 0;
        const start = place.start - (VERB.exec(before(text, place.start, limit))?.[0].length ?? 0);
        const nounEnd = place.end + (NOUN.exec(after(text, place.end))?.[0].length ?? 0);
        const measure = MEASURE.exec(after(text, nounEnd));
        const end = nounEnd + (measure?.[0].length ?? 0);
        const tail = after(text, end);
        const holder = holderOf(text, { ...place, end }, teams.slice(Math.max(passed - 8, 0), passed), teams[passed]);
        const byTotal = measure ? !measure.groups?.gold : BY_TOTAL.test(lastSentence(before(text, start, limit)));

        let bearing: Mention["bearing"] = ENGLISH.tail.denies.test(tail) ? undefined : "fits";
        if (holder && holder.name !== team && !isLooselyNamed(holder, team, year)) bearing = "aside";
        else if (isAboutOtherGames(text, start, end, year)) bearing = otherGames;
        else if (byTotal || OTHER_CONTEST.test(tail)) bearing = cut ? "aside" : "passing";
        mentions.push({ start, end, slot, value: place.value, bearing });
      }
      return mentions;
    },
  };
}

/** The team that a place is given to. With none, it is the team asked about. */
function holderOf(text: string, place: Place, earlier: NamedTeam[], next?: NamedTeam): NamedTeam | undefined {
  const sentence = lastSentence(before(text, place.start));
  const near = earlier.filter(({ start }) => start >= place.start - sentence.length);
  if (
    next &&
    leadsTo(text, place, next) &&
    (near.length === 0 || /(?:,|\band|\bbehind|\bof) (?:the )?$/.test(sentence))
  ) {
    return next;
  }
  // In "Germany finished behind Norway in 2nd", Norway is only a landmark.
  if (/[,;] (?:\w+ )?(?:it|they) /.test(before(text, place.start, near.at(-1)?.end))) return undefined;
  return near.findLast(({ start }) => !ENGLISH.lead.setsAside.test(before(text, start).trimEnd()));
}

function leadsTo(text: string, { end }: Place, team: NamedTeam): boolean {
  const gap = after(text, end, team.start);
  if (!LEADS_TO_TEAM.test(gap)) return false;
  // "3. Norway won" is an answer and a remark, while "3. Norway" is a line of a table.
  if (gap.startsWith(".") && !/\d/.test(text[end - 1] ?? "")) return false;
  return !/^[. ][ -]/.test(gap) || ENGLISH.tail.closes.test(after(text, team.end));
}
