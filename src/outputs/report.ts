/** Sets runs side by side, and makes a report's tables. */

import { extname } from "node:path";
import { headlinesOf } from "../analyses/accuracy/leaderboard.js";
import type { Cohort, Entry, Presentation, Report, Study } from "../analyses/analysis.js";
import { allEntries } from "../analyses/analysis.js";
import {
  cohortKey,
  cohortTitle,
  describeAsked,
  describeScope,
  describeSent,
  describeStored,
  describeSystem,
  wordingKey,
} from "../analyses/comparability.js";
import { describeDisputes, disputesOf } from "../analyses/disputes.js";
import { countOf, groupBy, naturally, sortBy, unique } from "../core/collections.js";
import { capitalise } from "../core/format.js";
import type { ScorerName } from "../core/verdict.js";
import { SCORER_NAMES } from "../core/verdict.js";
import { describeStandIns } from "../providers/served.js";
import type { ReportResults, SynthesisResults } from "../registry.js";
import { ANALYSES, REPORT_ANALYSES, SYNTHESES, studyOf } from "../registry.js";
import { toCsv } from "../render/csv.js";
import { describeLabelling } from "../run/labelling.js";
import { scoreRun } from "../run/score.js";
import type { Run } from "../store/runs.js";
import { figuresOf, RUN_TABLES } from "./figures.js";

/** Everything that a report shows. */
export type FullReport = Report<ReportResults> & SynthesisResults;

export const PRESENTATIONS: Presentation<FullReport>[] = [...ANALYSES, ...REPORT_ANALYSES, ...SYNTHESES];

/** A run's label is its own or its model, with the experiment or else the folder where that alone would not tell it apart. */
function labelRuns(runs: Run[]): { run: Run; label: string }[] {
  const modelOf = ({ plan }: Run): string => studyOf(plan)?.nameOf(plan) ?? plan.model;
  const nameOf = (run: Run): string => run.plan.label ?? modelOf(run);
  return runs.map((run) => {
    const namesakes = runs.filter((other) => nameOf(other) === nameOf(run));
    const twins = countOf(runs, (other) => modelOf(other) === modelOf(run) && other.experiment === run.experiment);
    const experiment = twins > 1 ? run.folder : run.experiment;
    const detail = namesakes.some((other) => modelOf(other) !== modelOf(run))
      ? `${modelOf(run)}, ${experiment}`
      : experiment;
    return {
      run: { ...run, experiment },
      label: namesakes.length > 1 ? `${nameOf(run)} (${detail})` : nameOf(run),
    };
  });
}

type Member = Entry<ReportResults>;

/** Numbers the sets that would otherwise have one name. */
function numberNamesakes<Item>(items: Item[], nameOf: (item: Item) => string): Map<Item, string> {
  const sets = [...groupBy(items, nameOf)];
  return new Map(
    sets.flatMap(([name, namesakes]) =>
      namesakes.map((item, at): [Item, string] => [item, namesakes.length > 1 ? `${name} (set ${at + 1})` : name]),
    ),
  );
}

/** Gives each member the words for how it differs from the others, and returns those that all of them share. */
function tellApart(members: Member[], wordings: Map<Member, string>): string[] {
  const systemsDiffer = unique(members.map(({ run }) => describeSystem(run.plan))).length > 1;
  const all = members.map(({ run }) => {
    const { plan } = run;
    const { doubts } = plan.selection;
    const words = [
      ...describeScope(run, studyOf(plan), doubts.length === 1),
      doubts.length > 1 && `scripts: ${doubts.join(", ")}`,
      systemsDiffer && describeSystem(plan),
      plan.target.revision !== undefined && `revision ${plan.target.revision}`,
    ];
    return unique(words.filter((each) => each !== false));
  });
  const shared = (all[0] ?? []).filter((word) => all.every((words) => words.includes(word)));
  const own = all.map((words) => words.filter((word) => !shared.includes(word)));
  for (const [at, member] of members.entries()) {
    // Where nothing else explains it, the difference is still stated.
    const alike = unique(
      members.filter((_, other) => own[other]?.join() === own[at]?.join()).map((each) => wordings.get(each)),
    );
    const wording = alike.length > 1 ? [`wording ${alike.indexOf(wordings.get(member)) + 1} of ${alike.length}`] : [];
    const namesModel =
      member.run.plan.label !== undefined && members.some(({ run }) => run.plan.model !== member.run.plan.model);
    member.differs = [...(namesModel ? [`model ${member.run.plan.model}`] : []), ...(own[at] ?? []), ...wording];
  }
  return shared;
}

/** A file's name keeps its case. */
function titleOf(words: string[], { run }: Member): string {
  const title = words.join("; ");
  return run.plan.selection.scope.some((name) => name === words[0] && extname(name)) ? title : capitalise(title);
}

function formCohorts(entries: Member[]): Cohort<ReportResults>[] {
  const wordings = new Map(entries.map((entry) => [entry, wordingKey(entry.run)]));
  const groups = [...groupBy(entries, ({ run }) => cohortKey(run)).values()];
  const sets = groups.flatMap((members) => [
    ...groupBy(members, (entry) =>
      [wordings.get(entry), ...describeAsked(entry.run.plan.settings.asked)].join(),
    ).values(),
  ]);
  for (const [set, name] of numberNamesakes(sets, ([{ run }]) => cohortTitle(run, studyOf(run.plan)))) {
    for (const entry of set) entry.conditions = name;
  }
  const shared = new Map(groups.map((members) => [members, tellApart(members, wordings)]));
  const studyIn = (members: (typeof groups)[number]): Study | undefined =>
    shared.get(members)?.length === 0 ? studyOf(members[0].run.plan) : undefined;
  const titles = numberNamesakes(
    groups,
    (members) =>
      studyIn(members)?.title ??
      (titleOf(shared.get(members) ?? [], members[0]) || "Several files with the same questions"),
  );
  const rankOf = (members: (typeof groups)[number]): number => {
    if (studyIn(members)) return Number.MIN_SAFE_INTEGER;
    return members[0].run.plan.complete ? -members.length : 0;
  };
  return sortBy(titles, ([members]) => rankOf(members)).map(([members, title]) => ({
    title,
    complete: members[0].run.plan.complete,
    entries: members,
    headlines: headlinesOf(members[0], studyOf(members[0].run.plan)),
  }));
}

export function buildReport(runs: Run[], scorer: ScorerName): FullReport {
  const nameOf = ({ plan, folder }: Run): string =>
    plan.label ?? `${plan.model} ${plan.target.revision ?? ""} ${folder}`;
  const ordered = sortBy(
    runs.toSorted((a, b) => naturally(nameOf(a), nameOf(b))),
    ({ plan }) => studyOf(plan)?.orderOf(plan) ?? -1,
  );
  const entries = labelRuns(ordered).map(({ run, label }): Entry<ReportResults> => {
    const scored = scoreRun(run, scorer);
    const notes = [
      ...describeSent(run.plan),
      ...describeStandIns(run.plan.target, run.plan.servedModels),
      ...describeStored(run),
      ...describeLabelling(scored.labelling),
      ...(scored.scorer === scorer ? [] : [`read by ${SCORER_NAMES[scored.scorer]}`]),
      ...describeDisputes(disputesOf(scored)),
    ];
    return Object.assign(
      { label, notes, differs: [], conditions: "" },
      figuresOf(scored),
      ...REPORT_ANALYSES.map((analysis) => analysis.compute(scored)),
    );
  });
  const report = { scorer, cohorts: formCohorts(entries) };
  return Object.assign(report, ...SYNTHESES.map((synthesis) => synthesis.compute?.(entries, report)));
}

/** A report's tables, by file name. Each analysis's table has the rows of every run. */
export function reportTables(report: FullReport): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [name, contents] of SYNTHESES.flatMap((synthesis) => Object.entries(synthesis.files?.(report) ?? {}))) {
    files[name] = [files[name], contents].filter(Boolean).join("\n");
  }
  for (const table of [...RUN_TABLES, ...REPORT_ANALYSES.flatMap(({ tables = [] }) => tables)]) {
    if (table.inReports === "never") continue;
    const rows = allEntries(report).flatMap((entry) => table.rows(entry));
    if (rows.length > 0 || table.inReports === undefined) files[table.file] = toCsv(table.columns, rows);
  }
  return files;
}
