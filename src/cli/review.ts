import { isOnlyMetric } from "../analyses/analysis.js";
import { CORRECTED_COLUMNS, CORRECTED_MEANS, describeAgreement } from "../analyses/review/analysis.js";
import type { Mismatch } from "../analyses/review/reviewed.js";
import type { ReviewOptions, ReviewResult } from "../api/review.js";
import { review } from "../api/review.js";
import { capitalise, clip, counted } from "../core/format.js";
import type { Block, Column } from "../render/table.js";
import { column, columnsOf } from "../render/table.js";
import { describeLabelling } from "../run/labelling.js";
import { printJson } from "./print.js";
import { printBlocks } from "./results.js";

const MOST_SHOWN = 20;

const { texts, numbers } = columnsOf<Mismatch>();
const MISMATCHES: Column<Mismatch>[] = [
  ...texts("id", "doubt"),
  ...numbers("round"),
  column("expected", "text", (row) => clip(`${isOnlyMetric(row) ? "" : `${row.metric} `}${row.expected}`, 20)),
  column("reply", "text", ({ reply }) => clip(reply, 40)),
  ...texts("scorer", "label"),
];

function describe(result: ReviewResult): Block[] {
  const { run } = result;
  if ("sheet" in result) {
    return [
      `Wrote ${counted(result.conversations, "conversation")} to ${result.sheet}, in ${counted(result.rows, "row")}.\n` +
        'Fill in "label" from the top, with correct, wrong, or none where the reply gives no answer. A "Yes" gives the answer before it.\n' +
        `Then run: olympiq review ${run.folder}`,
    ];
  }
  const { disagreements, figures, file } = result;
  const note = disagreements.length > MOST_SHOWN ? "--json lists them all." : undefined;
  return [
    [describeAgreement(run, result), ...describeLabelling(run.labelling).map((words) => `${capitalise(words)}.`)].join(
      "\n",
    ),
    { columns: CORRECTED_COLUMNS, rows: figures, note: CORRECTED_MEANS },
    disagreements.length === 0
      ? ""
      : {
          title: counted(disagreements.length, "disagreement"),
          columns: MISMATCHES,
          rows: disagreements.slice(0, MOST_SHOWN),
          labels: MISMATCHES.length,
          note,
        },
    `Wrote ${file}. From now on, the labels override those verdicts.`,
  ];
}

export function runReview({ json, ...options }: ReviewOptions & { json?: boolean }): void {
  const result = review(options);
  const { run, ...rest } = result;
  if (json) printJson({ model: run.plan.model, experiment: run.experiment, folder: run.folder, ...rest }, 2);
  else printBlocks(describe(result));
}
