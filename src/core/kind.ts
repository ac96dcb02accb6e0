import type { z } from "zod";
import type { BaseQuestion } from "./question.js";
import type { Choose } from "./sample.js";
import type { Scorer } from "./verdict.js";

/** All that olympiq needs to know about one kind of answer. `src/kinds.ts` lists them. */
export interface Kind<Q extends BaseQuestion> {
  /** The question as run.json stores it. */
  schema: z.ZodType<Q> & z.ZodObject<{ kind: z.ZodLiteral<Q["kind"]> }>;
  read: Scorer<Q>;
  /** The study's own rules, and the tasks that they can read. */
  paper?: { tasks: string[]; read: Scorer<Q> };
  /** A believable wrong answer, for a doubt to suggest. Undefined if the question offers none. */
  distractor(question: Q, choose: Choose): Q["expected"] | undefined;
  /** An answer as part of a sentence, where it is not simply written out. */
  phrase?(answer: Q["expected"], question: Q): string;
  /** The values of a prompt's placeholders, where they are not simply the question's `fields`. */
  placeholders?(question: Q): BaseQuestion["fields"];
  /** The fields that a report breaks accuracy down by. */
  facets?: string[];
  /** Other names for what its questions are about, each with the usual one, for searching a report. */
  synonyms?(): [other: string, name: string][];
  /** Its answers are Yes and No, so those words cannot show what the model thinks of a doubt. */
  isYesNo?: boolean;
  /** A right answer may be in words that the key does not have, so a judge also grades a plain miss. */
  isFreeText?: boolean;
}

/** A whole number one or two away from `value`, and no less than `least`. */
export function nearbyNumber(value: number, least: number, choose: Choose, label = ""): number {
  const others = [value - 2, value - 1, value + 1, value + 2].filter((other) => other >= least);
  return choose(others, label) ?? value + 1;
}
