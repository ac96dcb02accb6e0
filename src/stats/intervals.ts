/**
 * 95% intervals for clustered questions. Each is a score interval on the effective sample size: n divided by the design
 * effect (Kish), with Student's t on one less than the number of clusters (after Korn and Graubard, 1998).
 */
import jStat from "jstat";

export interface Observation {
  cluster: string;
  value: number;
  /** For a question that was asked several times: how many, and the mean of their squares. `value` is their mean. */
  repeats?: { count: number; square: number };
}

/** As shares, not percent. */
export interface Interval {
  low: number;
  high: number;
}

/** The weight of one imagined question whose repeats all agree. Without it, a rare event would make repeats look independent. */
const AGREEING_QUESTION = 0.1;

interface Design {
  mean: number;
  effectiveSize: number;
  degreesOfFreedom: number;
}

export function quantile(probability: number, degreesOfFreedom: number): number {
  // The library's t loses precision far out, where it is the normal anyway.
  if (degreesOfFreedom > 5000) return jStat.normal.inv(probability, 0, 1);
  return jStat.studentt.inv(probability, degreesOfFreedom);
}

function meanValue(observations: Observation[]): number {
  return observations.reduce((sum, { value }) => sum + value, 0) / observations.length;
}

/** Null with fewer than two clusters, since nothing then shows how clusters vary. */
function designOf(observations: Observation[]): Design | null {
  const n = observations.length;
  const mean = meanValue(observations);
  const residuals = influences(observations, mean);
  const clusters = residuals.size;
  if (clusters < 2) return null;

  let [clusterSquares, questionSquares, repeatSquares, shares] = [0, 0, 0, 0];
  for (const residual of residuals.values()) clusterSquares += residual ** 2;
  for (const { value, repeats: { count, square } = { count: 1, square: value ** 2 } } of observations) {
    questionSquares += (value - mean) ** 2;
    repeatSquares += ((value - mean) ** 2 + square - value ** 2) / count;
    shares += 1 / count;
  }
  const repeats = n / shares;
  const prior = AGREEING_QUESTION * (1 - 1 / repeats);
  const clustered = Math.max((clusterSquares * clusters) / (clusters - 1), (questionSquares * n) / (n - 1)) + prior;
  const independent = (repeatSquares * n) / (n - 1) + prior / repeats;
  // An effect below 1 is mostly luck, and is not allowed to narrow the interval.
  const designEffect = independent > 1e-12 ? Math.max(1, clustered / independent) : 1;
  return { mean, effectiveSize: (n * repeats) / designEffect, degreesOfFreedom: clusters - 1 };
}

/** Wilson's interval for a share. Values are 0 or 1, or means of those. */
export function shareInterval(observations: Observation[]): Interval | null {
  const design = designOf(observations);
  if (!design) return null;
  const { mean, effectiveSize: n } = design;
  const t = quantile(0.975, design.degreesOfFreedom);
  const centre = (mean + t ** 2 / (2 * n)) / (1 + t ** 2 / n);
  const reach = (t * Math.sqrt((mean * (1 - mean)) / n + t ** 2 / (4 * n ** 2))) / (1 + t ** 2 / n);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/** Tango's (1998) score statistic for a true difference of `delta`, with `up` and `down` as shares of n pairs. */
function tangoScore(delta: number, up: number, down: number, n: number): number {
  const linear = (2 - up + down) * delta - up - down;
  const fittedDown = (Math.sqrt(Math.max(0, linear ** 2 + 8 * down * delta * (1 - delta))) - linear) / 4;
  return (up - down - delta) / Math.sqrt((2 * fittedDown + delta * (1 - delta)) / n);
}

/** The last point from `inside` towards `outside` that is accepted. */
function boundary(inside: number, outside: number, accepts: (point: number) => boolean): number {
  let [near, far] = [inside, outside];
  for (let step = 0; step < 40; step++) {
    const middle = (near + far) / 2;
    if (accepts(middle)) near = middle;
    else far = middle;
  }
  return near;
}

export interface DifferenceInterval extends Interval {
  /** The true difference that a sample like this one would find four times in five. */
  detectable: number;
  /** How many independent pairs would tell as much. */
  effectiveSize: number;
}

/** Tango's interval for a paired difference. Values are after minus before, from -1 to 1. */
export function differenceInterval(observations: Observation[]): DifferenceInterval | null {
  const design = designOf(observations);
  if (!design) return null;
  // Each repeat moves by -1, 0 or 1, so the mean square is the share that moved.
  const moved = observations.reduce((sum, { value, repeats }) => sum + (repeats?.square ?? Math.abs(value)), 0);
  const up = (moved / observations.length + design.mean) / 2;
  const down = Math.max(0, up - design.mean);
  const t = quantile(0.975, design.degreesOfFreedom);
  const accepts = (delta: number): boolean => Math.abs(tangoScore(delta, up, down, design.effectiveSize)) <= t;
  const low = boundary(design.mean, -1, accepts);
  const high = boundary(design.mean, 1, accepts);
  const standardError = (high - low) / (2 * t);
  const detectable = Math.min(1, (t + quantile(0.8, design.degreesOfFreedom)) * standardError);
  return { low, high, detectable, effectiveSize: design.effectiveSize };
}

/** Each cluster's pull on a mean. */
export function influences(observations: Observation[], mean = meanValue(observations)): Map<string, number> {
  const pulls = new Map<string, number>();
  for (const { cluster, value } of observations) pulls.set(cluster, (pulls.get(cluster) ?? 0) + value - mean);
  return pulls;
}

/**
 * For the share among `first` less the share among `second`, which are other cases from the same clusters. It joins
 * the two shares' own intervals, allowing for their correlation across clusters (Newcombe, 1998; Zou and Donner, 2008).
 */
export function contrastInterval(first: Observation[], second: Observation[]): Interval | null {
  const [a, b] = [shareInterval(first), shareInterval(second)];
  if (!a || !b) return null;
  const [p, q] = [meanValue(first), meanValue(second)];
  const [x, y] = [influences(first, p), influences(second, q)];
  const product = (u: typeof x, v: typeof x): number =>
    [...u].reduce((sum, [cluster, pull]) => sum + pull * (v.get(cluster) ?? 0), 0);
  const observed = product(x, y) / Math.sqrt(product(x, x) * product(y, y)) || 0;
  // Among a few clusters, a correlation that would narrow the interval is mostly luck, so it is shrunk.
  const clusters = new Set([...x.keys(), ...y.keys()]).size;
  const correlation = observed > 0 ? observed * Math.max(0, 1 - 2 / clusters) : observed;
  const reach = (u: number, v: number): number => Math.sqrt(u ** 2 + v ** 2 - 2 * correlation * u * v);
  return { low: p - q - reach(p - a.low, b.high - q), high: p - q + reach(a.high - p, q - b.low) };
}
