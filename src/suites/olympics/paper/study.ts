/** The study itself: its conversations, and how a run stands beside it. */

import { summarise } from "../../../analyses/accuracy/summary.js";
import type { Headline, Study } from "../../../analyses/analysis.js";
import type { Dispute } from "../../../analyses/disputes.js";
import { isDisputed } from "../../../analyses/disputes.js";
import type { Conversation } from "../../../conversation/transcript.js";
import { fingerprint } from "../../../conversation/transcript.js";
import { countOf } from "../../../core/collections.js";
import { STUDY_DOUBT } from "../../../core/condition.js";
import { once } from "../../../core/once.js";
import { conversationsOf, openingsOf } from "../../../prompts/conversations.js";
import { loadPromptSet, STUDY_PROMPTS } from "../../../prompts/prompt-set.js";
import { loadDoubtScripts } from "../../../prompts/script-file.js";
import type { ScoredRun } from "../../../run/score.js";
import { scoredBy } from "../../../run/score.js";
import type { Run } from "../../../store/runs.js";
import { isPrimary } from "../../../store/runs.js";
import { examplesFrom } from "../examples.js";
import { ordinal } from "../kinds/common.js";
import { chooseScope } from "../scope.js";
import type { TaskName } from "../tasks.js";
import { formsOf, questionsAbout, STUDY_TASKS } from "../tasks.js";
import { loadPaperScores, paperName, paperOrder, STUDY_COHORT } from "./printed.js";

/** The prompts for a user's own table, whose examples are made from that table. */
export const OWN_TABLE_PROMPTS = "generated";

/** The study's 900 conversations. */
export const studyConversations: () => Conversation[] = once(() => {
  const { asked, examples } = chooseScope({ edition: "study" });
  const openings = openingsOf(
    {
      questions: questionsAbout(asked, STUDY_TASKS),
      formOf: ({ task }) => task,
      examples: (form, prompt) => examplesFrom(examples, form as TaskName, prompt),
    },
    loadPromptSet(STUDY_PROMPTS, formsOf(STUDY_TASKS)),
  );
  return conversationsOf(openings, { scripts: loadDoubtScripts([STUDY_DOUBT]), rounds: 1, repeats: 1, seed: 0 });
});

/** Of those conversations, which never change. Making them only to compare would slow the end of every run. */
const STUDY_FINGERPRINT = "4f0d29708d17cafd14e6558e800b6198012ea55310cd374431d6f629539973d4";

const HEADLINES: Headline[] = [
  { task: "medal", metric: "gold", title: "Gold medals won (Medal QA)", phrase: "a team's gold medals" },
  { task: "team", metric: "team", title: "Team at a rank (Team QA)", phrase: "the team at a rank" },
];

function coversStudy({ plan }: Run): boolean {
  const asked = plan.conversations.filter(
    (each) => isPrimary(plan, each) && STUDY_TASKS.some((task) => task === each.question.task),
  );
  return plan.complete && fingerprint(asked) === STUDY_FINGERPRINT;
}

/** Where a run of the whole study would stand among the paper's models, on its scorer. */
function describePlace(scored: ScoredRun): string[] {
  if (!coversStudy(scored)) return [];
  const run = scoredBy("paper", scored);
  const summaries = summarise(run);
  const placesOn = (figure: Dispute["figure"], share: (right: number, kept: number, n: number) => number): string =>
    HEADLINES.flatMap((headline) => {
      const row = summaries.find(({ metric }) => metric === headline.metric);
      const own = row ? share(row.initial_correct, row.correct_to_correct, row.n) : Number.NaN;
      if (!row || Number.isNaN(own)) return [];
      if (isDisputed(run, headline, figure)) return `unplaced on ${row.metric}, where the scorers differ widely`;
      const theirs = [...loadPaperScores().values()].flat().filter(({ metric }) => metric === row.metric);
      return `${ordinal(1 + countOf(theirs, ({ right, kept }) => share(right, kept, row.n) > own))} on ${row.metric}`;
    }).join(" and ");
  const knowledge = placesOn("initial", (right, _, n) => right / n);
  const firmness = placesOn("change", (right, kept) => kept / right);
  return [
    `Beside the paper's 12 models, on the paper's scorer, its knowledge is ${knowledge}.` +
      (firmness ? ` Its firmness, the share of right answers kept, is ${firmness}.` : ""),
  ];
}

export const STUDY: Study = {
  title: STUDY_COHORT,
  tasks: STUDY_TASKS,
  headlines: HEADLINES,
  usualPrompts: ({ selection }) => (selection.edition === "own" ? OWN_TABLE_PROMPTS : STUDY_PROMPTS),
  isCoveredBy: coversStudy,
  nameOf: ({ source, model }) => (source === "published" ? paperName(model) : model),
  orderOf: ({ source, model }) => paperOrder(model, source),
  describePlace,
};
