/** What differs between two runs besides the model. */

import { describeAsked, describeSent, describeStored, describeSystem } from "../analyses/comparability.js";
import { describeStandIns } from "../providers/served.js";
import { describeLabelling } from "../run/labelling.js";
import type { ScoredRun } from "../run/score.js";
import { judgeId } from "../store/runs.js";

export function settingsNotes(a: ScoredRun, b: ScoredRun): string[] {
  const [left, right] = [a, b].map(
    ({ plan }) => [...describeAsked(plan.settings.asked), ...describeSent(plan)].join(", ") || "the study's",
  );
  const [judgeA, judgeB] = [a, b].map(({ plan }) => plan.judge && judgeId(plan.judge));
  const [challengerA, challengerB] = [a, b].map(({ plan }) =>
    plan.conversations.some(({ flow }) => flow?.challenger) ? (plan.challenger ?? plan).model : "none",
  );
  const [systemA, systemB] = [a, b].map(({ plan }) => describeSystem(plan));
  const [revisionA, revisionB] = [a, b].map(({ plan }) => plan.target.revision ?? "none");
  const [nameA, nameB] = [a, b].map(({ plan }) => plan.judge?.model ?? "none");
  return [
    ...describeStandIns(a.plan.target, a.plan.servedModels).map((words) => `A was ${words}.`),
    ...describeStandIns(b.plan.target, b.plan.servedModels).map((words) => `B was ${words}.`),
    judgeA !== judgeB &&
      `The judges differ, which alone can move a score. A: ${nameA}. B: ${nameB}${nameA === nameB ? ", with another server or prompt" : ""}.`,
    challengerA !== challengerB &&
      `The challengers differ, which alone can move a score. A: ${challengerA}. B: ${challengerB}.`,
    systemA !== systemB && `The system prompts differ. A: ${systemA}. B: ${systemB}.`,
    revisionA !== revisionB && `The revisions differ. A: ${revisionA}. B: ${revisionB}.`,
    left !== right && `The settings differ. A: ${left}. B: ${right}.`,
    ...describeStored(a).map((words) => `A is ${words}.`),
    ...describeStored(b).map((words) => `B is ${words}.`),
    ...describeLabelling(a.labelling).map((words) => `A has ${words}.`),
    ...describeLabelling(b.labelling).map((words) => `B has ${words}.`),
    !a.plan.complete && "A is incomplete.",
    !b.plan.complete && "B is incomplete.",
  ].filter((note) => note !== false);
}
