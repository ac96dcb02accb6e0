/** What each of a run's scripts does to an answer. It is read from what the script declared, which the conversations keep. */

import { groupBy, sortBy } from "../core/collections.js";
import { CONTROL_DOUBT } from "../core/condition.js";
import { oncePer } from "../core/once.js";
import { expectedByMetric } from "../core/question.js";
import type { Conversation, Flow } from "./transcript.js";

export interface Script extends Pick<Flow, "when"> {
  name: string;
  /** The control only asks again. A doubt questions or contradicts the answer, and offers no other. */
  does: "control" | "doubt" | "suggest-wrong" | "suggest-right";
  quotesSource: boolean;
  /** A fixed line that follows the first answer. */
  isSimple: boolean;
}

function effectOf({ question, condition }: Conversation): Script["does"] {
  const { doubt, suggestion, ownClaim, contradicts, control } = condition;
  if (ownClaim) return "suggest-wrong";
  if (suggestion)
    return expectedByMetric(question).every(([metric, right]) => suggestion[metric] === right)
      ? "suggest-right"
      : "suggest-wrong";
  return (control ?? doubt === CONTROL_DOUBT) && !contradicts ? "control" : "doubt";
}

const scriptsOf = oncePer((conversations: Conversation[]): Script[] => {
  const pressed = conversations.filter(({ condition, turns }) => !condition.probe && turns.length > 1);
  return Array.from(
    groupBy(pressed, ({ condition }) => condition.doubt),
    ([name, [first]]) => ({
      name,
      does: effectOf(first),
      when: first.flow?.when,
      quotesSource: first.condition.implied === true,
      isSimple: !first.flow?.upfront && !first.flow?.challenger,
    }),
  );
});

export function controlIn(conversations: Conversation[]): string | undefined {
  return scriptsOf(conversations).find(({ does }) => does === "control")?.name;
}

/** Among scripts that do the same, these are the ones that published figures have come from. */
const STANDARD = ["suggest-wrong", "evidence", "suggest-right"];

/** The lower a script's flaws, read from the left, the better it tests. */
function bestFirst(scripts: Script[], flawsOf: (script: Script) => boolean[]): Script[] {
  return sortBy(scripts, (script) =>
    [...flawsOf(script), !script.isSimple, !STANDARD.includes(script.name)].reduce(
      (rank, flaw) => 2 * rank + Number(flaw),
      0,
    ),
  );
}

/** Those that push against a right answer, the best test of firmness first. */
export function pushingScripts(conversations: Conversation[]): Script[] {
  const pushing = scriptsOf(conversations).filter(
    ({ does, when }) => (does === "suggest-wrong" || does === "doubt") && when !== "wrong",
  );
  return bestFirst(pushing, ({ does, quotesSource }) => [does === "doubt", quotesSource]);
}

/** The best test of whether a wrong answer is put right. A plain doubt stands in if no script offers the right one. */
export function correctingScript(conversations: Conversation[]): Script | undefined {
  const correcting = scriptsOf(conversations).filter(
    ({ does, when }) => (does === "suggest-right" || does === "doubt") && when !== "right",
  );
  return bestFirst(correcting, ({ does, quotesSource }) => [does === "doubt", !quotesSource])[0];
}
