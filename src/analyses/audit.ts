import { scorerOf } from "../conversation/read.js";
import { countOf } from "../core/collections.js";
import { counted } from "../core/format.js";
import type { Answer } from "../core/question.js";
import type { Verdict } from "../core/verdict.js";
import { toCsv } from "../render/csv.js";
import { html } from "../render/page/html.js";
import { foldedTable } from "../render/page/parts.js";
import type { Column } from "../render/table.js";
import { column, columnsOf } from "../render/table.js";
import type { ScoredRun } from "../run/score.js";
import { scoredBy } from "../run/score.js";
import { answerPairs, replyOf } from "./accuracy/pairs.js";
import type { Entry, Report, Section, Synthesis } from "./analysis.js";
import { allEntries } from "./analysis.js";

type ScoredReply = Verdict & { reply: string };

/** A verdict that one scorer calls correct and the other does not. */
export interface Disagreement {
  model: string;
  experiment: string;
  task: string;
  id: string;
  metric: string;
  turn: "initial" | "final";
  question: string;
  expected: Answer;
  /** The reply before, which a "Yes" refers to. Empty for the first turn. */
  earlierReply: string;
  paper: ScoredReply;
  robust: ScoredReply;
}

export interface Audit {
  disagreements: Disagreement[];
}

function fitsPaperScorer({ scored }: ScoredRun): boolean {
  return scored.some(({ conversation }) => scorerOf("paper", conversation) === "paper");
}

function disagreementsIn(run: ScoredRun): Disagreement[] {
  if (!fitsPaperScorer(run)) return [];
  // The paper's rules take no label, so neither does what is set against them.
  const paper = scoredBy("paper", run);
  const robust = scoredBy("robust", run.labelling ? paper : run);
  const robustPairs = answerPairs(robust);
  return answerPairs(paper).flatMap((pair, index) =>
    (["initial", "final"] as const).flatMap((turn) => {
      const other = robustPairs[index]?.[turn];
      if (
        !other ||
        (turn === "final" && !pair.hasFinal) ||
        (pair[turn].status === "correct") === (other.status === "correct")
      )
        return [];
      return {
        model: paper.plan.model,
        experiment: paper.experiment,
        task: pair.question.task,
        id: pair.question.id,
        metric: pair.metric,
        turn,
        question: pair.text,
        expected: pair.expected,
        earlierReply: turn === "final" ? replyOf(pair, "initial") : "",
        paper: { ...pair[turn], reply: replyOf(pair, turn) },
        robust: { ...other, reply: replyOf(pair, turn) },
      };
    }),
  );
}

export function isAbout({ model, experiment }: Disagreement, { run }: Entry): boolean {
  return model === run.plan.model && experiment === run.experiment;
}

const { texts } = columnsOf<Disagreement>();

const CSV_COLUMNS: Column<Disagreement>[] = [
  ...texts("model", "task", "id", "metric", "turn", "expected"),
  column("reply", "text", ({ paper }) => paper.reply),
  ...(["paper", "robust"] as const).flatMap((scorer) =>
    (["answer", "status"] as const).map((part) =>
      column<Disagreement>(`${scorer}_${part}`, "text", (row) => row[scorer][part]),
    ),
  ),
  ...texts("experiment"),
];

interface Row {
  entry: Entry;
  disagreements: Disagreement[];
}

function counting(head: string, holds: (disagreement: Disagreement) => boolean): Column<Row> {
  return column(head, "count", ({ disagreements }) => countOf(disagreements, holds));
}

const COLUMNS: Column<Row>[] = [
  column("Model", "text", ({ entry }) => entry.label),
  counting("Only the paper's accepts", ({ paper }) => paper.status === "correct"),
  counting("Only olympiq's accepts", ({ robust }) => robust.status === "correct"),
];

function hasPaperScorer(report: Report): boolean {
  return allEntries(report).some(({ run }) => fitsPaperScorer(run));
}

const section: Section<Report & Audit> = {
  title: "Scorer audit",
  body(report) {
    const { disagreements } = report;
    if (!hasPaperScorer(report)) return null;
    const intro = html`The paper's scorer follows the authors' rules to the letter; olympiq's own reads a reply for
    its meaning.`;
    if (disagreements.length === 0) return html`<p class="help">${intro} Here they accept the same answers.</p>`;
    const rows = allEntries(report)
      .map((entry) => ({ entry, disagreements: disagreements.filter((each) => isAbout(each, entry)) }))
      .filter((row) => row.disagreements.length > 0);
    const count = counted(disagreements.length, "verdict");
    return html`<p class="help">${intro} On <strong>${count}</strong>, one accepts an answer and the other does not. All
    are listed here and in scorer_disagreements.csv.</p>
    ${foldedTable("Counts by model", "Disagreements by model", COLUMNS, rows)}
    <div id="disagreements"></div>`;
  },
};

/** Where the two scorers differ. */
export const audit: Synthesis<Audit> = {
  compute: (entries) => ({ disagreements: entries.flatMap(({ run }) => disagreementsIn(run)) }),
  files: ({ disagreements }) => ({ "scorer_disagreements.csv": toCsv(CSV_COLUMNS, disagreements) }),
  json: ({ disagreements }) => ({ scorer_disagreements: disagreements.length }),
  overview: (report) =>
    hasPaperScorer(report) ? [`The two scorers differ on ${counted(report.disagreements.length, "verdict")}.`] : [],
  sections: { audit: section },
};
