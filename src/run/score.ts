import { withGrades } from "../conversation/judge.js";
import { scorerOf, scoreTranscript } from "../conversation/read.js";
import type { ScoredTranscript } from "../conversation/transcript.js";
import { repliesOf } from "../conversation/transcript.js";
import { unique } from "../core/collections.js";
import type { Reply } from "../core/reply.js";
import type { ScorerName } from "../core/verdict.js";
import { isPrimary, type Run } from "../store/runs.js";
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

/** The result's `scorer` is the robust one, whatever was asked for, if the paper's can read none of the main figures. */
export function scoreRun(stored: Run, asked: ScorerName = "robust"): ScoredRun {
  // Figures that are asked for on the paper's rules take no label, even where those rules cannot be used.
  const run = asked === "paper" ? { ...stored, sheets: undefined } : stored;
  const { plan, transcripts } = run;
  const applies = plan.conversations.some((each) => isPrimary(plan, each) && scorerOf(asked, each) === asked);
  const scorer = applies ? asked : "robust";
  const unaided = transcripts
    .filter(({ finished }) => finished)
    .map((transcript) => {
      // The paper's rules are frozen, so no judge amends them.
      const prompt = scorerOf(scorer, transcript.conversation) === "paper" ? undefined : plan.judge?.prompt;
      return withGrades(scoreTranscript(transcript, scorer), prompt);
    });
  const { finished, labelling } = run.sheets
    ? applyLabels(plan, unaided, run.sheets)
    : { finished: unaided, labelling: undefined };
  const scored = finished.filter(({ conversation }) => isPrimary(plan, conversation));
  const grades = plan.judge && unique(transcripts.flatMap((transcript) => repliesOf(transcript, "judge")));
  return { ...run, scorer, finished, scored, labelling, ...(grades && { grades }) };
}

/** Each run's twin under the other scorer. */
const twins = new WeakMap<ScoredRun, ScoredRun>();

function rescored(run: ScoredRun): ScoredRun {
  const twin = twins.get(run) ?? scoreRun(run, run.scorer === "paper" ? "robust" : "paper");
  twins.set(run, twin);
  // The paper's scorer drops a run's sheets, so only a run with none is also its twin's twin.
  if (!run.sheets) twins.set(twin, run);
  return twin;
}

/** The run as this scorer reads it. Results that are set against each other must come from one scorer. */
export function scoredBy(scorer: ScorerName, run: ScoredRun): ScoredRun {
  return run.scorer === scorer ? run : rescored(run);
}
