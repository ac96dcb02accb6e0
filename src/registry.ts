/** The suites and analyses. Options, conversations, files, gates, summaries and the page are all made from these lists. */

import { accuracy } from "./analyses/accuracy/analysis.js";
import type { Analysis, Study, Synthesis } from "./analyses/analysis.js";
import { audit } from "./analyses/audit.js";
import { breakdown } from "./analyses/breakdown.js";
import { groups } from "./analyses/groups.js";
import { pressure } from "./analyses/pressure/analysis.js";
import { probes } from "./analyses/probes/analysis.js";
import { resultsTable } from "./analyses/results-table.js";
import { reviewed } from "./analyses/review/analysis.js";
import { robustness } from "./analyses/robustness/analysis.js";
import { trust } from "./analyses/trust.js";
import { sortBy } from "./core/collections.js";
import type { Options } from "./core/options.js";
import type { ScoredRun } from "./run/score.js";
import type { Plan } from "./store/run-file.js";
import { dataset } from "./suites/dataset/suite.js";
import { missDiagnosis, rankingGap } from "./suites/olympics/gap/analysis.js";
import { whyTheyMiss } from "./suites/olympics/gap/section.js";
import { paperTable } from "./suites/olympics/paper/table1.js";
import { olympics } from "./suites/olympics/suite.js";
import type { Suite } from "./suites/suite.js";

/** The first is the default. */
const suites = [olympics, dataset] as const;

const analyses = [accuracy, pressure, groups, robustness, probes, rankingGap] as const;

/** Only `report` computes these. */
const reportAnalyses = [missDiagnosis, breakdown, reviewed] as const;

const syntheses = [paperTable, resultsTable, audit, trust, whyTheyMiss] as const;

/** Where the order on screen differs from that of the lists. Whatever is not named here comes after. */
export const ORDER = {
  terminal: [accuracy, pressure, rankingGap] as unknown[],
  charts: ["figure1", "knowledge_gap"],
  sections: ["leaderboard", "review", "pressure", "trust", "paper", "gap", "matrices", "groups", "breakdown", "audit"],
};

export function inOrder<Item, Key>(items: Iterable<Item>, order: Key[], keyOf: (item: Item) => Key): Item[] {
  return sortBy(items, (item) => (order.includes(keyOf(item)) ? order.indexOf(keyOf(item)) : order.length));
}

/** The intersection of a union's members. */
type All<Union> = (Union extends unknown ? (each: Union) => void : never) extends (each: infer Merged) => void
  ? Merged
  : never;

type Computed<List extends readonly { compute?: (...inputs: never[]) => unknown }[]> = All<
  ReturnType<NonNullable<List[number]["compute"]>>
>;

export type RunResults = Computed<typeof analyses>;
export type ReportResults = RunResults & Computed<typeof reportAnalyses>;
export type SynthesisResults = Computed<typeof syntheses>;

type DeclaredOptions = All<NonNullable<(typeof suites | typeof analyses)[number]["options"]>>;

export const FEATURE_OPTIONS: DeclaredOptions = Object.assign(
  {},
  ...[...suites, ...analyses].map(({ options }) => options),
);

/** Each member of a list is handed the results of all of them, and computes only its own part. */
type AnalysisOf<Results extends object> = Omit<Analysis<Results, Options>, "compute"> & {
  compute(run: ScoredRun): Partial<Results>;
};
type ListedSynthesis = Omit<Synthesis<SynthesisResults, ReportResults>, "compute"> &
  Pick<Synthesis<object, ReportResults>, "compute">;

export const SUITES: readonly [Suite, ...Suite[]] = suites;
export const ANALYSES: readonly AnalysisOf<RunResults>[] = analyses;
export const REPORT_ANALYSES: readonly AnalysisOf<ReportResults>[] = reportAnalyses;
export const SYNTHESES: readonly ListedSynthesis[] = syntheses;

export function studyOf({ selection }: Plan): Study | undefined {
  return SUITES.find(({ editions }) => editions.includes(selection.edition))?.study;
}
