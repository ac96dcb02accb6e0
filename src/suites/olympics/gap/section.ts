import type { Cohort, Entry, Report, Section, Synthesis } from "../../../analyses/analysis.js";
import { MODEL_COLUMN } from "../../../analyses/analysis.js";
import { countedPairs } from "../../../analyses/counted.js";
import { unique } from "../../../core/collections.js";
import { capitalise, showPercent } from "../../../core/format.js";
import { oncePer } from "../../../core/once.js";
import type { Counted } from "../../../render/page/counted.js";
import { countedIn } from "../../../render/page/counted.js";
import { type Html, html } from "../../../render/page/html.js";
import { cohortHeading, folded, htmlTable, picture } from "../../../render/page/parts.js";
import type { Column } from "../../../render/table.js";
import { column } from "../../../render/table.js";
import type { ScoredRun } from "../../../run/score.js";
import { type Control, MEASURES, type Measure, trialsByMeasure } from "./controls.js";
import type { Gap } from "./derived.js";
import type { Diagnosed } from "./diagnosis.js";
import { surroundingsFor } from "./diagnosis.js";
import type { MissKind, MissShare } from "./misses.js";

const KINDS: Record<MissKind, string> = {
  earlier_count: "Earlier count",
  later_count: "Later count",
  by_total: "Right by total",
  one_place_off: "One place off",
  neighbouring_games: "Neighbouring Games",
  predecessor_or_successor: "Predecessor or successor",
  other: "Other",
};

type Explained = Entry<Gap & Diagnosed>;

const trialsOf = oncePer((run: ScoredRun) => trialsByMeasure(run, surroundingsFor(run.plan)));

function countedRight({ label, run }: Explained, measure: Measure): Counted | undefined {
  // The first asks no model, and the second counts two conversations as one.
  if (measure === "baseline" || measure === "pair-both-orders") return undefined;
  const trials = trialsOf(run)[measure];
  const right = trials.filter((trial) => trial.right).map(({ pair }) => pair);
  const figure =
    measure === "derived"
      ? "Sorting its own counts gives the right team, whatever it said here"
      : `${MEASURES[measure]}: right at first`;
  return { run: label, figure, ...countedPairs([right]), of: trials.length };
}

/** All of a task's misses, or the share that is of one kind. */
function countedMisses({ label, run, diagnosis }: Explained, task: string, kind?: MissKind): Counted {
  const byId = new Map(run.scored.map(({ conversation }) => [conversation.question.id, conversation]));
  const misses = diagnosis.misses.filter((miss) => miss.task === task);
  return {
    run: label,
    figure: `${capitalise(task)} misses, by olympiq's own scorer${kind ? `: ${KINDS[kind]}` : ""}`,
    ...countedIn([misses, kind && (({ kinds }) => kinds.includes(kind))], ({ id }) => byId.get(id)),
  };
}

function measureColumn(measure: Measure, entries: Explained[]): Column<Explained> {
  const rowOf = ({ diagnosis }: Explained): Control | undefined =>
    diagnosis.controls.find((row) => row.measure === measure);
  const head = `${MEASURES[measure]} (${entries.map(rowOf)[0]?.n ?? 0})`;
  return column(head, "percent", (entry) => rowOf(entry)?.accuracy ?? null, {
    interval: (entry) => [rowOf(entry)?.low ?? null, rowOf(entry)?.high ?? null],
    link: (entry) => countedRight(entry, measure),
  });
}

const COUNTS = {
  both: "Both right",
  direct_only: "Only direct",
  derived_only: "Only sorted",
  neither: "Neither",
} as const;

const GAP_COLUMNS: Column<Explained>[] = [
  MODEL_COLUMN,
  column("Gain", "change", ({ knowledgeGap }) => knowledgeGap?.gap ?? null, {
    interval: ({ knowledgeGap }) => [knowledgeGap?.gap_low ?? null, knowledgeGap?.gap_high ?? null],
  }),
  ...Object.entries(COUNTS).map(([field, head]) =>
    column<Explained>(head, "number", ({ knowledgeGap }) => knowledgeGap?.[field as keyof typeof COUNTS] ?? null),
  ),
];

function missTable({ entries, title }: Cohort<Gap & Diagnosed>, task: string): Html {
  const sharesOf = ({ diagnosis }: Explained): MissShare[] => diagnosis.missShares.filter((row) => row.task === task);
  const kinds = unique(entries.flatMap(sharesOf).map(({ kind }) => kind));
  const misses = (entry: Explained): number => sharesOf(entry)[0]?.misses ?? 0;
  const columns = kinds.map((kind): Column<Explained> => {
    const rowOf = (entry: Explained): MissShare | undefined => sharesOf(entry).find((row) => row.kind === kind);
    const note = (entry: Explained): string | false => {
      const chance = rowOf(entry)?.chance ?? null;
      return chance !== null && `chance ${showPercent(chance, 1)}`;
    };
    return column(KINDS[kind], "percent", (entry) => rowOf(entry)?.share ?? null, {
      places: 1,
      note,
      link: (entry) => countedMisses(entry, task, kind),
    });
  });
  return html`<div class="panel"><h4>${capitalise(task)}</h4>
    ${htmlTable(`Kinds of miss, ${task}: ${title}`, [MODEL_COLUMN, column("Misses", "number", misses, { link: (entry) => countedMisses(entry, task) }), ...columns], entries)}</div>`;
}

function findings({ label, diagnosis }: Explained, index: number): Html {
  const items = diagnosis.findings.map(({ text }) => html`<li>${text}</li>`);
  const body = items.length > 0 ? html`<ul>${items}</ul>` : html`<p>No pattern stands clear of chance in this run.</p>`;
  return folded(`Why they miss: ${label}`, label, body, index === 0);
}

function cohortPart(cohort: Cohort<Gap & Diagnosed>): Html {
  const { entries, title } = cohort;
  const measures = unique(entries.flatMap(({ diagnosis }) => diagnosis.controls.map(({ measure }) => measure)));
  const tasks = unique(entries.flatMap(({ diagnosis }) => diagnosis.missShares.map(({ task }) => task)));
  const sampled = entries.some(({ run }) => run.plan.selection.limit !== null || !run.plan.complete);
  return html`${cohortHeading(cohort)}
    ${entries.map(findings)}
    ${
      measures.length > 0 &&
      html`<h4>Ways of asking</h4><p class="help">Initial accuracy in percent, with the number of questions in brackets.
      ${sampled ? "This is part of a run, so the columns may cover different Games and ranks." : "The columns cover the same Games and ranks."}
      ${measures.includes("pair-near") && "A guess wins 50% of pairs, and 25% in both orders."}</p>
      ${htmlTable(`Ways of asking: ${title}`, [MODEL_COLUMN, ...measures.map((measure) => measureColumn(measure, entries))], entries)}`
    }
    ${
      measures.includes("derived") &&
      html`<h4>Gain from sorting</h4><p class="help">Sorted minus direct, in points, and the questions that each gets right.</p>
      ${htmlTable(`Gain from sorting: ${title}`, GAP_COLUMNS, entries)}`
    }
    ${
      tasks.length > 0 &&
      html`<h4>Kinds of miss</h4><p class="help">Percent of wrong first answers, by olympiq's own scorer. A miss may be of several kinds.</p>
      <div class="switch"><div role="group" aria-label="Task" hidden>${tasks.map((task) => html`<button type="button">${capitalise(task)}</button>`)}</div>
      ${tasks.map((task) => missTable(cohort, task))}</div>`
    }`;
}

const section: Section<Report<Gap & Diagnosed>> = {
  title: "Why they miss",
  body({ cohorts }, { knowledge_gap: chart }) {
    const shown = cohorts.filter(({ entries }) =>
      entries.some(({ diagnosis }) => diagnosis.controls.length + diagnosis.misses.length > 0),
    );
    if (shown.length === 0) return null;
    return html`${
      chart &&
      html`<p class="help">The team at a rank, asked directly and found by sorting the medal counts that the
    model itself gave. It costs no extra call.</p>${picture(chart, "Accuracy asked directly and derived, for each model")}`
    }
    ${shown.map(cohortPart)}`;
  },
};

export const whyTheyMiss: Synthesis<object, Gap & Diagnosed> = { sections: { gap: section } };
