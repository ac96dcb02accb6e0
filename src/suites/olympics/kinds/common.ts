/** What the Olympic kinds share. */

import * as z from "zod";
import type { BaseQuestion } from "../../../core/question.js";
import type { Scorer } from "../../../core/verdict.js";
import type { Reader } from "../../../reading/reader.js";
import { scorerFrom } from "../../../reading/robust.js";
import type { Vocabulary } from "../../../reading/statements.js";
import { intoEnglish } from "../languages/rewrite.js";
import { OLYMPIC_ENGLISH } from "../reading/english.js";
import { medalTableSchema } from "../tables/ranking.js";
import { loadTeams } from "../tables/teams.js";

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });

export function ordinal(rank: number): string {
  return `${rank}${SUFFIXES[ordinalRules.select(rank)] ?? "th"}`;
}

export const OLYMPIC_KIND = {
  facets: ["rank", "year", "season"],
  synonyms: (): [string, string][] =>
    [...loadTeams().values()].flatMap(({ code, name, aliases }) =>
      [code, ...aliases].map((other): [string, string] => [other, name]),
    ),
  placeholders: ({ fields }: BaseQuestion): BaseQuestion["fields"] => ({
    // A user's table may not give these two.
    city: "",
    season: "",
    ...fields,
    rank: ordinal(Number(fields.rank)),
  }),
};

export const namingFields = {
  /** It decides what a name such as "Germany" means. */
  year: z.int(),
  /** For a user's own medal table: the teams of that edition, spelled as there. */
  roster: z.array(z.string()).optional(),
};

const VOCABULARY: Vocabulary = {
  english: OLYMPIC_ENGLISH,
  counted: /^(?:gold|silver|bronze|medal)s?\b/i,
  filler: /\bmedals?\b/gi,
};

/** The readers know English only, so a reply in another language is first rewritten word by word. */
export function olympicScorer<Q extends BaseQuestion>(readerFor: (question: Q) => Reader): Scorer<Q> {
  return scorerFrom((question, { language }) => {
    const reader = { ...readerFor(question), vocabulary: VOCABULARY };
    if (!language) return reader;
    const prepare = (reply: string): string => {
      const english = intoEnglish(reply, language);
      return reader.prepare?.(english) ?? english;
    };
    return { ...reader, prepare };
  });
}

/** This suite's own fields of run.json. */
export const storedScope = {
  /** --top, if it was a number. Runs stored before this field was added lack it. */
  top: z.int().nullable().optional(),
  /** A user's own medal tables, since their file may move. */
  tables: z.array(medalTableSchema).optional(),
};
