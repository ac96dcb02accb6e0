import * as z from "zod";
import type { Kind } from "../../../core/kind.js";
import { nearbyNumber } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import type { Reader } from "../../../reading/reader.js";
import type { Mention } from "../../../reading/statements.js";
import { after, before, lastSentence } from "../../../reading/text.js";
import { OLYMPIC_ENGLISH } from "../reading/english.js";
import { isLooselyNamed, type NamedTeam } from "../reading/names.js";
import { findPlaces, type Place } from "../reading/places.js";
import { findCompetitors } from "../reading/venues.js";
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

/** Reads the place that a reply gives to `team`. */
function rankReader(slot: string, team: string, year: number, roster: string[] = [team]): Reader {
  const naming = { year, roster };
  return {
    find(text: string, cut: boolean): Mention[] {
      const teams = findCompetitors(text, naming);
      const mentions: Mention[] = [];
      let passed = 0;
      for (const place of findPlaces(text, new Set(teams.map(({ end }) => end)))) {
        while ((teams[passed]?.end ?? Infinity) <= place.start) passed++;
        // A last "1" may have been 12, and a number in a team's name is no place.
        if ((cut && place.end === text.length) || (teams[passed]?.start ?? Infinity) <= place.start) continue;

        const limit = mentions.at(-1)?.end ?? 0;
        const start = place.start - (VERB.exec(before(text, place.start, limit))?.[0].length ?? 0);
        const end = place.end + (NOUN.exec(after(text, place.end))?.[0].length ?? 0);
        const holder = holderOf(text, place, teams.slice(Math.max(passed - 8, 0), passed));

        let relevance: Mention["relevance"] = OLYMPIC_ENGLISH.tail.denies.test(after(text, end)) ? undefined : "fits";
        if (holder && holder.name !== team && !isLooselyNamed(holder, team, year)) relevance = "aside";
        mentions.push({ start, end, slot, value: place.value, relevance });
      }
      return mentions;
    },
  };
}

/** The team that a place is given to. With none, it is the team asked about. */
function holderOf(text: string, place: Place, earlier: NamedTeam[]): NamedTeam | undefined {
  const from = place.start - lastSentence(before(text, place.start)).length;
  // In "Germany finished behind Norway in 2nd", Norway is only a landmark.
  return earlier.findLast(
    ({ start }) => start >= from && !OLYMPIC_ENGLISH.lead.setsAside.test(before(text, start).trimEnd()),
  );
}
