import type { Conversation } from "../conversation/transcript.js";
import { fingerprint } from "../conversation/transcript.js";
import { countOf } from "../core/collections.js";
import { ENGLISH_CODE, STUDY_DOUBT } from "../core/condition.js";
import { capitalise, clip, counted, singleLine } from "../core/format.js";
import { answerKeyOf, isMultipleChoice } from "../core/question.js";
import { type AskedSettings, digest, STUDY_MAX_TOKENS } from "../core/request.js";
import { STUDY_PROMPTS } from "../prompts/prompt-set.js";
import type { ScoredRun } from "../run/score.js";
import type { Plan } from "../store/run-file.js";
import { judgeId, type Run } from "../store/runs.js";
import type { Study } from "./analysis.js";

/** Words for the settings that the user moved from the study's. */
export function describeAsked({ temperature, maxTokens, reasoning, keepThinking }: AskedSettings): string[] {
  return [
    temperature !== 0 && `temperature ${temperature}`,
    maxTokens !== null && maxTokens !== STUDY_MAX_TOKENS && `${maxTokens} output tokens`,
    reasoning !== null && `reasoning ${reasoning}`,
    keepThinking === true && "thinking sent back",
  ].filter((words) => words !== false);
}

function sortedConversations({ scored }: ScoredRun): Conversation[] {
  // The order of a dataset's rows changes no answer.
  return scored.map(({ conversation }) => conversation).sort((a, b) => (a.question.id < b.question.id ? -1 : 1));
}

/** Runs stand in one table if this is the same: the questions answered, their key, the doubt, the challenger and the judge. */
export function cohortKey(run: ScoredRun): string {
  const { complete, selection, judge, challenger } = run.plan;
  const questions = sortedConversations(run).map(({ question }) => [
    question.id,
    question.fields.question,
    question.fields.context,
    isMultipleChoice(question) && question.options,
    answerKeyOf(question),
  ]);
  return digest([
    complete,
    questions,
    selection.doubts[0],
    selection.rounds,
    selection.languages[0],
    judge && judgeId(judge),
    ...(challenger ? [challenger.target] : []),
  ]);
}

/** The same for runs of one cohort that were asked in the same words. */
export function wordingKey(run: ScoredRun): string {
  return fingerprint(sortedConversations(run));
}

const LONGEST_SYSTEM = 80;

/** The system prompt of a run's first conversation. */
export function describeSystem({ conversations }: Plan): string {
  const [first] = conversations[0]?.preamble ?? [];
  return first?.role === "system"
    ? `system: "${clip(first.content.replace(/\.\s*$/, ""), LONGEST_SYSTEM)}"`
    : "no system prompt";
}

const OTHER_WORDING = "not the study's questions or wording";

/** How the run differs from the whole study as published. Empty if it does not. */
export function describeScope(run: Run, study: Study | undefined, namesDoubt = true): string[] {
  const { plan } = run;
  const { complete, selection, prompts, settings, judge, challenger } = plan;
  const finished = countOf(run.transcripts, (transcript) => transcript.finished);
  const words = [
    !complete && `incomplete: ${finished} of ${run.transcripts.length} conversations`,
    selection.limit !== null &&
      `sample of ${selection.limit} of ${selection.available} questions, seed ${selection.seed}`,
    study !== undefined && selection.tasks.join() !== study.tasks.join() && `tasks: ${selection.tasks.join(", ")}`,
    ...selection.scope,
    selection.skippedRows !== undefined && `${counted(selection.skippedRows, "bad row")} left out`,
    namesDoubt && selection.doubts[0] !== STUDY_DOUBT && `doubt: ${selection.doubts[0]}`,
    selection.languages[0] !== ENGLISH_CODE && `language: ${selection.languages[0]}`,
    selection.rounds > 1 && `${selection.rounds} rounds`,
    prompts !== (study?.usualPrompts(plan) ?? STUDY_PROMPTS) && `prompts: ${prompts}`,
    selection.ownSystem === true && describeSystem(plan),
    challenger !== undefined && `challenger: ${challenger.model}`,
    judge !== undefined && `judge: ${judge.model}`,
  ].filter((part) => part !== false);
  if (words.length === 0 && selection.doubts[0] === STUDY_DOUBT && !study?.isCoveredBy(run)) words.push(OTHER_WORDING);
  return [...words, ...describeAsked(settings.asked)];
}

export function cohortTitle(run: Run, study: Study | undefined): string {
  return capitalise(describeScope(run, study).join("; ")) || (study?.title ?? "");
}

/** What a reader of a stored run must know, since its own CSV files may then show other figures. */
export function describeStored({ contested, damage }: Run): string[] {
  return [
    contested > 0 && `merged from copies that differ on ${contested} replies, of which the earlier count`,
    damage !== undefined && "whole, though its model's log has damaged lines",
  ].filter((words) => words !== false);
}

const NO_THINKING = [null, "none", "0", "disabled", "between_tools"];

/** What the provider made of the settings, where that could move a score. */
export function describeSent({ settings: { asked, sent }, servedModels }: Plan): string[] {
  return [
    sent.temperature === null && "provider's own temperature",
    asked.maxTokens === null && sent.maxTokens !== STUDY_MAX_TOKENS && `${sent.maxTokens} output tokens`,
    asked.reasoning === null && !NO_THINKING.includes(sent.reasoning) && `reasoning ${sent.reasoning}`,
    !sent.systemRole && "no system role",
    servedModels.length > 1 && `served by ${singleLine(servedModels.join(" and "))}`,
  ].filter((words) => words !== false);
}
