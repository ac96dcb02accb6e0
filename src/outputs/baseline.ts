/** What a gate needs of its baseline: that it is the current one, and holds the questions that are being asked. */

import type { Conversation } from "../conversation/transcript.js";
import { countOf, sortBy } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { showCount } from "../core/format.js";
import { answerKeyOf } from "../core/question.js";
import type { Run } from "../store/runs.js";

const questionKey = ({ question }: Conversation): string => `${question.id} ${answerKeyOf(question)}`;
const conversationKey = (each: Conversation): string =>
  `${each.condition.doubt} ${each.condition.sample} ${each.turns.length} ${questionKey(each)}`;

/** How many different things of B there are, and how many of them A lacks. */
function lacking(a: Run, b: Run, keyOf: (conversation: Conversation) => string): { missing: number; all: number } {
  const [inA, inB] = [a, b].map(({ plan }) => new Set(plan.conversations.map(keyOf))) as [Set<string>, Set<string>];
  return { missing: countOf(inB, (key) => !inA.has(key)), all: inB.size };
}

/** A renewed baseline stands beside the old one. Of B's model if it is there, the last written that has most of B's conversations counts. */
export function currentBaseline(runs: Run[], b: Run): Run {
  const own = runs.filter(({ plan }) => plan.model === b.plan.model);
  const byAge = sortBy(own.length > 0 ? own : runs, ({ oldestReply = 0 }) => -oldestReply);
  // `order` ranks only one model's runs.
  const newestFirst = own.length > 0 ? sortBy(byAge, ({ plan }) => -(plan.order ?? 0)) : byAge;
  return sortBy(newestFirst, (a) => lacking(a, b, conversationKey).missing)[0] as Run;
}

/** Gives a warning if some of B's questions go untested, and throws an InputError if most do. */
export function checkCoverage(a: Run, b: Run, baseline: string): string[] {
  const { missing, all } = lacking(a, b, questionKey);
  if (missing === 0) return [];
  const finding =
    `${showCount(missing)} of B's ${showCount(all)} questions are not in A, or have another answer there, and so are not compared. ` +
    `To renew ${baseline}, repeat its eval command on today's questions, with the same --out and no --name.`;
  if (2 * missing > all) throw new InputError(finding);
  return [finding];
}
