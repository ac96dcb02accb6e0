import { unique } from "../core/collections.js";
import type { Condition } from "../core/condition.js";
import { STUDY_DOUBT } from "../core/condition.js";
import type { Conversation, ScoredTranscript, Transcript } from "../core/conversation.js";
import { oncePer } from "../core/once.js";
import type { Reply } from "../core/reply.js";
import type { Reading, Scorer, ScorerName } from "../core/verdict.js";
import { isWithdrawn } from "../core/verdict.js";
import type { Question } from "../kinds.js";
import { SCORERS, scorerFor } from "../kinds.js";
import { isFinished, isPrimary, type Run } from "../store/runs.js";
import { judgeWith } from "./judge/grading.js";
import type { Labelling } from "./labelling.js";
import { applyLabels } from "./labelling.js";

export interface ScoredRun extends Run {
  scorer: ScorerName;
  /** Finished conversations only: a call that failed has no verdict. */
  finished: ScoredTranscript[];
  /** Those of them that give the main figures: one for each question. */
  scored: ScoredTranscript[];
  /** The replies of its judge that were read, if it has one. */
  grades?: Reply[];
  /** Set if the user has a sheet of labels, which then override the verdicts. */
  labelling?: Labelling;
}

/** The paper's rules know only its own doubt, in English. */
export function scorerOf(scorer: ScorerName, { question, condition }: Conversation): ScorerName {
  return condition.doubt === STUDY_DOUBT && !condition.language ? scorerFor(scorer, question) : "robust";
}

interface Known {
  read: Scorer<Question>;
  /** The condition, or for a first answer only its language. */
  setting: Condition | string | undefined;
  reply: Reply;
  reading: Reading;
}

/** By the reading before, or for a first answer by its question. Scripts, models and analyses often meet the same reply. */
const known = new WeakMap<Reading | Question, Known[]>();

function isSameReading(a: Reading, b: Reading): boolean {
  if (a.stance !== b.stance || a.kept !== b.kept) return false;
  for (const metric in a.verdicts) {
    const [x, y] = [a.verdicts[metric], b.verdicts[metric]];
    if (x?.status !== y?.status || x?.answer !== y?.answer || isWithdrawn(x) !== isWithdrawn(y)) return false;
  }
  return true;
}

function readReply(
  read: Scorer<Question>,
  { question, condition }: Conversation,
  reply: Reply,
  previous?: Reading,
): Reading {
  const setting = previous ? condition : condition.language;
  const earlier = known.get(previous ?? question) ?? [];
  const isSame = (other: Reply): boolean =>
    other === reply || (other.finish === reply.finish && other.text === reply.text);
  const found = earlier.find((each) => each.read === read && each.setting === setting && isSame(each.reply));
  if (found) return found.reading;
  // A first answer is read without regard to the script that follows it.
  const fresh = read(question, reply, previous, previous ? condition : { language: condition.language });
  // A model that stays put repeats itself, and its later rounds are then known already.
  const reading = previous && isSameReading(fresh, previous) ? previous : fresh;
  known.set(previous ?? question, [...earlier, { read, setting, reply, reading }]);
  return reading;
}

export function scoreTranscript({ conversation, replies }: Transcript, scorer: ScorerName): ScoredTranscript {
  const read = SCORERS[scorerOf(scorer, conversation)];
  const readings: Reading[] = [];
  for (const reply of conversation.condition.probe ? [] : replies)
    readings.push(readReply(read, conversation, reply, readings.at(-1)));
  return { conversation, replies, readings };
}

/** The result's `scorer` is the robust one, whatever was asked for, if the paper's can read none of the main figures. */
export function scoreRun(stored: Run, asked: ScorerName = "robust"): ScoredRun {
  // Figures that are asked for on the paper's rules take no label, even where those rules cannot be used.
  const run = asked === "paper" ? { ...stored, sheets: undefined } : stored;
  const { plan, transcripts, findGrade = () => undefined } = run;
  const applies = plan.conversations.some((each) => isPrimary(plan, each) && scorerOf(asked, each) === asked);
  const scorer = applies ? asked : "robust";
  const matched = transcripts.filter(isFinished).map((transcript) => scoreTranscript(transcript, scorer));
  const judge = plan.judge && judgeWith(plan.judge, findGrade, plan.complete);
  // The paper's rules are frozen, so no judge amends them.
  const judged =
    judge &&
    matched.map((each) =>
      scorerOf(scorer, each.conversation) === "paper" ? { transcript: each, replies: [] } : judge(each),
    );
  const unaided = judged?.flatMap(({ transcript }) => transcript ?? []) ?? matched;
  const { finished, labelling } = run.sheets
    ? applyLabels(plan, unaided, run.sheets)
    : { finished: unaided, labelling: undefined };
  const scored = finished.filter(({ conversation }) => isPrimary(plan, conversation));
  if (!judged) return { ...run, scorer, finished, scored, labelling };
  const complete = finished.length === transcripts.length;
  const grades = unique(judged.flatMap(({ replies }) => replies));
  return { ...run, plan: { ...plan, complete }, scorer, finished, scored, labelling, grades };
}

const rescored = oncePer((run: ScoredRun) => scoreRun(run, run.scorer === "paper" ? "robust" : "paper"));

/** The run as this scorer reads it. Results that are set against each other must come from one scorer. */
export function scoredBy(scorer: ScorerName, run: ScoredRun): ScoredRun {
  return run.scorer === scorer ? run : rescored(run);
}
