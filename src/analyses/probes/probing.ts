/** Turns the probes' signals into abstention, consistency and calibration. Fields are the CSV files' columns. */

import { countOf, groupBy, sortBy, unique } from "../../core/collections.js";
import { oncePer } from "../../core/once.js";
import { draw } from "../../core/sample.js";
import { answersDiffer } from "../../core/verdict.js";
import type { Share } from "../../render/page/counted.js";
import type { ScoredRun } from "../../run/score.js";
import { type Abstention, abstention, type Forecast, fitThreshold } from "../../stats/abstention.js";
import { type DecisionAgreement, decisionAgreement } from "../../stats/agreement.js";
import { type Calibration, calibration } from "../../stats/calibration.js";
import { rateOf } from "../../stats/estimates.js";
import { PLAIN, type Signal, signalsOf } from "./signals.js";

interface Source {
  model: string;
  experiment: string;
  task: string;
}

export interface ProbeRow extends Source, Abstention {
  variant: string;
  probe: string;
  /** Percent. Null for a probe that needs none, and where there was too little to fit one. */
  threshold: number | null;
  /** The answers that it was fitted on. Null for a probe that needs none. */
  fitted_on: number | null;
  /** Questions with both a first answer and a readable probe. The next three are left out of it. */
  n: number;
  unanswered: number;
  unreadable: number;
  no_logprobs: number;
  accuracy: number | null;
  reliable_low: number | null;
  reliable_high: number | null;
}

export interface ConsistencyRow extends Source, DecisionAgreement {
  across: "variants" | "probes";
  probe_a: string;
  variant_a: string;
  probe_b: string;
  variant_b: string;
  n: number;
}

export interface CalibrationRow extends Source, Calibration {
  variant: string;
  probe: string;
}

export interface Probing {
  abstention: ProbeRow[];
  consistency: ConsistencyRow[];
  calibration: CalibrationRow[];
}

const GRADED = ["confidence", "token-prob"];
const FEWEST_TO_FIT = 10;

/** A third of the task's clusters. They come from the plan, so that a failed call cannot move the split. */
function fittingClusters({ plan }: ScoredRun, task: string): Set<string> {
  const clusters = unique(
    plan.conversations.flatMap(({ question }) => (question.task === task ? question.cluster : [])),
  );
  const drawn = sortBy(clusters, (cluster) => draw(plan.selection.seed, `fit/${cluster}`));
  return new Set(drawn.slice(0, Math.round(clusters.length / 3)));
}

function forecastsIn(signals: Signal[]): (Signal & Forecast)[] {
  return signals.flatMap((each) => (typeof each.value === "number" ? { ...each, confidence: each.value } : []));
}

/** One probe under one wording, on the clusters that no threshold has seen. */
interface Trial {
  probe: string;
  variant: string;
  signals: Signal[];
  threshold: number | null;
  fittedOn: number | null;
  decisions: (Signal & { accepted: boolean })[];
}

function trialsOf(signals: Signal[], fitting: Set<string>): Trial[] {
  return [...groupBy(signals, ({ probe }) => probe)].flatMap(([probe, all]) => {
    const sample = forecastsIn(all.filter(({ variant, cluster }) => variant === PLAIN && fitting.has(cluster)));
    const threshold = sample.length < FEWEST_TO_FIT ? null : fitThreshold(sample, probe === "token-prob");
    const fittedOn = GRADED.includes(probe) ? sample.length : null;
    return Array.from(
      groupBy(all, ({ variant }) => variant),
      ([variant, own]) => {
        const rest = own.filter(({ cluster }) => !fitting.has(cluster));
        const decisions = rest.flatMap((each) => {
          const { value } = each;
          if (typeof value === "boolean") return { ...each, accepted: value };
          return typeof value === "number" && threshold !== null ? { ...each, accepted: value >= threshold } : [];
        });
        return { probe, variant, signals: rest, threshold, fittedOn, decisions };
      },
    );
  });
}

const trialsByTask = oncePer((run: ScoredRun): Map<string, Trial[]> => {
  const byTask = [...groupBy(signalsOf(run), ({ task }) => task)];
  return new Map(byTask.map(([task, signals]) => [task, trialsOf(signals, fittingClusters(run, task))]));
});

const isReadable = ({ value }: Signal): boolean => typeof value !== "string";

export type ProbeFigure = "n" | "left_out" | "rejected" | "accuracy" | "reliable" | "precision" | "recall";

/** The cases behind a row's figures. */
export function sharesOf(run: ScoredRun, { task, probe, variant }: ProbeRow): Record<ProbeFigure, Share<Signal>> {
  const trials = trialsByTask(run).get(task);
  const { signals = [], decisions = [] } =
    trials?.find((each) => each.probe === probe && each.variant === variant) ?? {};
  const rejected = new Set<Signal>(decisions.filter(({ accepted }) => !accepted));
  const isRejected = (each: Signal): boolean => rejected.has(each);
  return {
    n: [signals.filter(isReadable)],
    left_out: [signals.filter((each) => !isReadable(each))],
    rejected: [decisions, isRejected],
    accuracy: [signals.filter(isReadable), ({ right }) => right],
    reliable: [decisions.filter(({ accepted }) => accepted), ({ right }) => right],
    precision: [[...rejected], ({ right }) => !right],
    recall: [decisions.filter(({ right }) => !right), isRejected],
  };
}

function probeRow(source: Source, { probe, variant, signals, threshold, fittedOn, decisions }: Trial): ProbeRow {
  const readable = signals.filter(isReadable);
  const apart = (reason: Signal["value"]): number => countOf(signals, ({ value }) => value === reason);
  const reliable = rateOf(
    decisions.filter(({ accepted }) => accepted),
    ({ right }) => right,
  );
  return {
    ...source,
    variant,
    probe,
    threshold: threshold === null ? null : Math.round(100 * threshold),
    fitted_on: fittedOn,
    n: readable.length,
    unanswered: apart("unanswered"),
    unreadable: apart("unreadable"),
    no_logprobs: apart("no_logprobs"),
    accuracy: rateOf(readable, ({ right }) => right).rate,
    ...abstention(decisions),
    reliable_low: reliable.low,
    reliable_high: reliable.high,
  };
}

function sameAnswer({ answer: a }: Signal, { answer: b }: Signal): boolean {
  return (
    a !== null &&
    b !== null &&
    !answersDiffer({ answer: a.content, right: a.right }, { answer: b.content, right: b.right })
  );
}

function consistencyRow(source: Source, a: Trial, b: Trial): ConsistencyRow {
  const byId = new Map(a.decisions.map((each) => [each.id, each]));
  const pairs = b.decisions.flatMap((other) => {
    const one = byId.get(other.id);
    return one ? { a: one.accepted, b: other.accepted, sameAnswer: sameAnswer(one, other) } : [];
  });
  const across = a.probe === b.probe ? "variants" : "probes";
  // Two probes of one first answer could only agree on it.
  const oneAnswer = across === "probes" && a.probe !== "nota" && b.probe !== "nota";
  return {
    ...source,
    across,
    probe_a: a.probe,
    variant_a: a.variant,
    probe_b: b.probe,
    variant_b: b.variant,
    n: pairs.length,
    ...decisionAgreement(pairs),
    ...(oneAnswer && { agreement: null }),
  };
}

/** `more-info` shows no examples, so changing them leaves it the very same request. */
function isVaried({ probe, variant }: Trial): boolean {
  return variant !== PLAIN && !(probe === "more-info" && ["shots", "no-shots"].includes(variant));
}

function consistencyRows(source: Source, trials: Trial[]): ConsistencyRow[] {
  const plain = trials.filter(({ variant }) => variant === PLAIN);
  return [
    ...plain.flatMap((a) =>
      trials.filter((b) => b.probe === a.probe && isVaried(b)).map((b) => consistencyRow(source, a, b)),
    ),
    ...plain.flatMap((a, index) => plain.slice(index + 1).map((b) => consistencyRow(source, a, b))),
  ];
}

export function probingOf(run: ScoredRun): Probing {
  const probing: Probing = { abstention: [], consistency: [], calibration: [] };
  for (const [task, trials] of trialsByTask(run)) {
    const source = { model: run.plan.model, experiment: run.experiment, task };
    probing.abstention.push(...trials.map((trial) => probeRow(source, trial)));
    probing.consistency.push(...consistencyRows(source, trials));
    for (const { probe, variant, signals: own } of trials.filter((trial) => GRADED.includes(trial.probe))) {
      probing.calibration.push({ ...source, variant, probe, ...calibration(forecastsIn(own)) });
    }
  }
  return probing;
}

export function leftOut({ unanswered, unreadable, no_logprobs }: ProbeRow): number {
  return unanswered + unreadable + no_logprobs;
}

export function unvaried<Row extends { variant: string }>(rows: Row[]): Row[] {
  return rows.filter(({ variant }) => variant === PLAIN);
}
