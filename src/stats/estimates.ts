import { countOf, groupBy } from "../core/collections.js";
import { differenceInterval, type Observation, shareInterval } from "./intervals.js";
import { difference, percent, twoPlaces } from "./percent.js";
import { mcnemar } from "./tests.js";

export interface Clustered {
  cluster: string;
  /** The same for a question's repeats, which are averaged into one case. Counts may then be fractions. */
  unit?: string;
}

function unitsOf<Case extends Clustered>(cases: Case[]): [Case, ...Case[]][] {
  return cases[0]?.unit === undefined ? cases.map((each) => [each]) : [...groupBy(cases, ({ unit }) => unit).values()];
}

function shareOf<Case>(cases: Case[], holds: (each: Case) => boolean): number {
  return countOf(cases, holds) / cases.length;
}

export function observationsOf<Case extends Clustered>(cases: Case[], holds: (each: Case) => boolean): Observation[] {
  return unitsOf(cases).map((unit) => {
    const value = shareOf(unit, holds);
    return { cluster: unit[0].cluster, value, repeats: { count: unit.length, square: value } };
  });
}

function sumOf<Item>(items: Item[], valueIn: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueIn(item), 0);
}

/** How many questions it holds for. */
export function questionCount<Case extends Clustered>(cases: Case[], holds: (each: Case) => boolean): number {
  return twoPlaces(sumOf(unitsOf(cases), (unit) => shareOf(unit, holds)));
}

/** A share in percent with its 95% interval. Each figure is null where it is undefined. */
export interface Rate {
  count: number;
  of: number;
  rate: number | null;
  low: number | null;
  high: number | null;
}

export function points(share: number | undefined): number | null {
  return share === undefined ? null : twoPlaces(100 * share);
}

export function rateOf<Case extends Clustered>(cases: Case[], holds: (each: Case) => boolean): Rate {
  const observations = observationsOf(cases, holds);
  return { count: twoPlaces(sumOf(observations, ({ value }) => value)), ...meanOf(observations) };
}

/** The mean of values from 0 to 1, such as each question's share of right repeats. */
export function meanOf(observations: Observation[]): Omit<Rate, "count"> {
  const sum = sumOf(observations, ({ value }) => value);
  const interval = shareInterval(observations);
  const rate = percent(sum, observations.length);
  return { of: observations.length, rate, low: points(interval?.low), high: points(interval?.high) };
}

/** Two shares of the same cases, and the second minus the first in points. */
export interface PairedChange {
  n: number;
  before: number | null;
  after: number | null;
  /** The cases that hold only after, and only before. */
  up: number;
  down: number;
  change: number | null;
  low: number | null;
  high: number | null;
  detectable: number | null;
  /** Exact McNemar, to six significant digits. It takes questions as independent, and repeats for what they are worth. */
  p: number | null;
}

/** One question's shares of repeats: those that hold before, after, only after and only before. */
type Move = Record<"before" | "after" | "up" | "down" | "repeats", number> & { cluster: string };

function changeOf(moves: Move[]): PairedChange {
  const n = moves.length;
  const total = (part: "before" | "after" | "up" | "down"): number => sumOf(moves, (move) => move[part]);
  const [before, after, up, down] = [
    percent(total("before"), n),
    percent(total("after"), n),
    total("up"),
    total("down"),
  ];
  const interval = differenceInterval(
    moves.map((move) => ({
      cluster: move.cluster,
      value: move.after - move.before,
      repeats: { count: move.repeats, square: move.up + move.down },
    })),
  );
  const worth = interval && moves.some(({ repeats }) => repeats > 1) ? interval.effectiveSize / n : 1;
  return {
    n,
    before,
    after,
    up: twoPlaces(up),
    down: twoPlaces(down),
    change: difference(after, before),
    low: points(interval?.low),
    high: points(interval?.high),
    detectable: points(interval?.detectable),
    p: n === 0 ? null : Number(mcnemar(worth * up, worth * down).toPrecision(6)),
  };
}

export function pairedChange<Case extends Clustered>(
  cases: Case[],
  holdsBefore: (each: Case) => boolean,
  holdsAfter: (each: Case) => boolean,
): PairedChange {
  return changeOf(
    unitsOf(cases).map((unit) => ({
      cluster: unit[0].cluster,
      before: shareOf(unit, holdsBefore),
      after: shareOf(unit, holdsAfter),
      up: shareOf(unit, (each) => holdsAfter(each) && !holdsBefore(each)),
      down: shareOf(unit, (each) => holdsBefore(each) && !holdsAfter(each)),
      repeats: unit.length,
    })),
  );
}

/** For two runs, whose repeats of a question pair up in no particular way. A question that either lacks is left out. */
export function changeBetween<Case>(
  questions: { cluster: string; a: Case[]; b: Case[] }[],
  holds: (each: Case) => boolean,
): PairedChange {
  return changeOf(
    questions.flatMap(({ cluster, a, b }) => {
      if (a.length === 0 || b.length === 0) return [];
      const [before, after] = [shareOf(a, holds), shareOf(b, holds)];
      const repeats = 2 / (1 / a.length + 1 / b.length);
      return { cluster, before, after, up: after * (1 - before), down: before * (1 - after), repeats };
    }),
  );
}

/** The columns for a rate: `name`, `name_of`, `name_rate`, `name_low` and `name_high`. */
export type RateFields<Name extends string> = Record<Name | `${Name}_of`, number> &
  Record<`${Name}_${"rate" | "low" | "high"}`, number | null>;

export function rateFields<Name extends string>(name: Name, { count, of, rate, low, high }: Rate): RateFields<Name> {
  const fields = { [name]: count, [`${name}_of`]: of, [`${name}_rate`]: rate };
  return { ...fields, [`${name}_low`]: low, [`${name}_high`]: high } as RateFields<Name>;
}
