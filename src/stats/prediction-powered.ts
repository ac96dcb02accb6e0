/**
 * Corrects a scorer's figure by its error on a random sample that a person has labelled: prediction-powered inference
 * (Angelopoulos and others, 2023). It is ppi-python's mean with `lam` set to the unlabelled share of the cases.
 */

import type { Interval, Observation } from "./intervals.js";
import { influences, quantile } from "./intervals.js";

/** A case counts `of` times, and `count` of those hold. Both are 0 or 1, and for a plain share `of` is always 1. */
export interface Share {
  count: number;
  of: number;
}

export interface Predicted {
  cluster: string;
  scorer: Share;
  /** Set for the cases that were labelled. */
  label?: Share;
}

export interface Corrected {
  labelled: number;
  /** As shares, not percent. Each is undefined where there is too little to go on. */
  scorer?: number;
  estimate?: number;
  interval?: Interval;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const clamp = (share: number): number => Math.min(1, Math.max(0, share));

export function correctedShare(cases: Predicted[]): Corrected {
  const sample = cases.flatMap(({ cluster, scorer, label }) => (label ? { cluster, scorer, label } : []));
  const raw = (part: keyof Share): number => mean(cases.map(({ scorer }) => scorer[part]));
  const mended = (part: keyof Share): number =>
    raw(part) + mean(sample.map(({ scorer, label }) => label[part] - scorer[part]));
  const about = { labelled: sample.length, scorer: raw("of") > 0 ? raw("count") / raw("of") : undefined };
  const base = mended("of");
  if (!(base > 0)) return about;
  const estimate = mended("count") / base;

  // A ratio varies as this difference does. Each cluster's part in it is summed before squaring.
  const residual = ({ count, of }: Share): number => count - estimate * of;
  const parts = new Map<string, number>();
  const addParts = (values: Observation[]): void => {
    for (const [cluster, pull] of influences(values))
      parts.set(cluster, (parts.get(cluster) ?? 0) + pull / values.length);
  };
  addParts(cases.map(({ cluster, scorer }) => ({ cluster, value: residual(scorer) })));
  addParts(sample.map(({ cluster, scorer, label }) => ({ cluster, value: residual(label) - residual(scorer) })));
  const clusters = new Set(sample.map(({ cluster }) => cluster)).size;
  if (clusters < 2) return { ...about, estimate: clamp(estimate) };
  const observed = ([...parts.values()].reduce((sum, part) => sum + part ** 2, 0) * clusters) / (clusters - 1);
  // A small sample may hold no error by luck, so it is given one each way, as in Agresti and Coull's interval.
  const unseen = (2 * (1 - sample.length / cases.length)) / (sample.length + 2) ** 2;
  const reach = (quantile(0.975, clusters - 1) * Math.sqrt(observed + unseen)) / base;
  return {
    ...about,
    estimate: clamp(estimate),
    interval: { low: clamp(estimate - reach), high: clamp(estimate + reach) },
  };
}
