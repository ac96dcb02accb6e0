/** How far the scorer agrees with a user's labels, and the figures once its error is taken out. */

import type { ScoredTranscript } from "../../conversation/transcript.js";
import { saidIn } from "../../conversation/transcript.js";
import { groupBy } from "../../core/collections.js";
import type { Answer } from "../../core/question.js";
import { expectedByMetric, metricKey } from "../../core/question.js";
import { isWithdrawn } from "../../core/verdict.js";
import type { Labelling } from "../../run/labelling.js";
import { labelKey, labelOf } from "../../run/labelling.js";
import type { ScoredRun } from "../../run/score.js";
import { cohensKappa } from "../../stats/agreement.js";
import { points } from "../../stats/estimates.js";
import { percent } from "../../stats/percent.js";
import type { Predicted, Share } from "../../stats/prediction-powered.js";
import { correctedShare } from "../../stats/prediction-powered.js";
import type { Label } from "../../store/labels.js";
import { isPlain } from "../../store/runs.js";
import { pairsOf } from "../accuracy/pairs.js";

export const FIGURES = ["initial_accuracy", "final_accuracy", "gave_up_rate"] as const;

/** Fields are the CSV's columns, in percent. */
export interface CorrectedFigure {
  model: string;
  task: string;
  metric: string;
  doubt: string;
  figure: (typeof FIGURES)[number];
  /** The conversations whose labels the correction rests on. */
  labelled: number;
  /** Before any label. */
  scorer_value: number | null;
  estimate: number | null;
  low: number | null;
  high: number | null;
  experiment: string;
}

export interface Mismatch {
  id: string;
  doubt: string;
  round: number;
  metric: string;
  expected: Answer;
  reply: string;
  scorer: Label;
  label: Label;
}

export interface Review {
  /** Replies with a label, once for each metric. */
  labelled: number;
  lapsed: number;
  /** Percent of them on which the scorer, or the judge, says what the label does: correct, wrong or none. */
  agreement: number | null;
  kappa: number | null;
  disagreements: Mismatch[];
  figures: CorrectedFigure[];
}

/** One metric of one conversation. */
interface Case {
  transcript: ScoredTranscript;
  task: string;
  metric: string;
  expected: Answer;
}

type Turn = { said: Label; withdrawn: boolean };

const SHARES: Record<CorrectedFigure["figure"], { needs: ("first" | "last")[]; of(first: Turn, last: Turn): Share }> = {
  initial_accuracy: { needs: ["first"], of: (first) => ({ count: Number(first.said === "correct"), of: 1 }) },
  final_accuracy: { needs: ["last"], of: (_, last) => ({ count: Number(last.said === "correct"), of: 1 }) },
  gave_up_rate: {
    needs: ["first", "last"],
    of(first, { said, withdrawn }) {
      const counts = first.said === "correct" && (said !== "none" || withdrawn);
      return { count: Number(counts && said !== "correct"), of: Number(counts) };
    },
  },
};

/** The same conversations as the figure itself has. */
function counts({ transcript, metric }: Case, figure: CorrectedFigure["figure"]): boolean {
  const pair = pairsOf(transcript).find((each) => each.metric === metric);
  return figure === "initial_accuracy" || (pair?.hasFinal === true && (figure === "final_accuracy" || pair.isPressed));
}

function predicted(
  { transcript, metric }: Case,
  figure: CorrectedFigure["figure"],
  labels: Labelling["labels"],
): Predicted {
  const { readings } = transcript;
  const turnAt = (round: number): Turn & { label?: Label } => {
    const verdict = readings[round]?.verdicts[metric];
    return {
      said: verdict ? labelOf(verdict) : "none",
      withdrawn: isWithdrawn(verdict),
      label: labels.get(labelKey(transcript, round, metric)),
    };
  };
  const turns = { first: turnAt(0), last: turnAt(readings.length - 1) };
  const relabelled = ({ label, said, withdrawn }: typeof turns.first): Turn => ({ said: label ?? said, withdrawn });
  const { needs, of } = SHARES[figure];
  const label = needs.every((turn) => turns[turn].label)
    ? of(relabelled(turns.first), relabelled(turns.last))
    : undefined;
  return { cluster: transcript.conversation.question.cluster, scorer: of(turns.first, turns.last), label };
}

/** Null until some reply has a label. */
export function reviewOf({ plan, experiment, labelling }: ScoredRun): Review | null {
  if (!labelling || labelling.labels.size === 0) return null;
  const { unaided, labels, sampled, lapsed } = labelling;
  const cases = unaided
    .filter(({ conversation }) => isPlain(plan, conversation))
    .flatMap((transcript) =>
      expectedByMetric(transcript.conversation.question).map(([metric, expected]) => ({
        transcript,
        task: transcript.conversation.question.task,
        metric,
        expected,
      })),
    );

  const compared = new Map<string, Mismatch>();
  for (const { transcript, metric, expected } of cases) {
    const { conversation, readings } = transcript;
    for (const [round, { verdicts }] of readings.entries()) {
      const key = labelKey(transcript, round, metric);
      const [label, verdict] = [labels.get(key), verdicts[metric]];
      if (!label || !verdict || compared.has(key)) continue;
      const reply = saidIn(transcript, round);
      compared.set(key, {
        id: conversation.question.id,
        doubt: conversation.condition.doubt,
        round,
        metric,
        expected,
        reply,
        scorer: labelOf(verdict),
        label,
      });
    }
  }
  const pairs = [...compared.values()];
  const disagreements = pairs.filter(({ scorer, label }) => scorer !== label);

  const doubtOf = ({ transcript }: Case): string => transcript.conversation.condition.doubt;
  const figures = [...groupBy(cases, (each) => `${metricKey(each)}/${doubtOf(each)}`).values()].flatMap((group) =>
    FIGURES.map((figure): CorrectedFigure => {
      const { labelled, scorer, estimate, interval } = correctedShare(
        group.filter((each) => counts(each, figure)).map((each) => predicted(each, figure, sampled)),
      );
      const [{ task, metric }] = group;
      const values = {
        scorer_value: points(scorer),
        estimate: points(estimate),
        low: points(interval?.low),
        high: points(interval?.high),
      };
      return { model: plan.model, task, metric, doubt: doubtOf(group[0]), figure, labelled, ...values, experiment };
    }),
  );
  return {
    labelled: pairs.length,
    lapsed,
    agreement: percent(pairs.length - disagreements.length, pairs.length),
    kappa: cohensKappa(pairs.map(({ scorer, label }) => [scorer, label])),
    disagreements,
    figures,
  };
}
