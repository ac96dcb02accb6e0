import { join } from "node:path";
import type * as z from "zod";
import { REVIEWED_TABLE } from "../analyses/review/analysis.js";
import type { Review } from "../analyses/review/reviewed.js";
import { reviewOf } from "../analyses/review/reviewed.js";
import type { Sampled } from "../analyses/review/sheet.js";
import { writeSheet } from "../analyses/review/sheet.js";
import { InputError } from "../core/errors.js";
import { counted } from "../core/format.js";
import type { Options } from "../core/options.js";
import { parseOptions, schemaOf, someText, wholeNumber } from "../core/options.js";
import { replaceFile } from "../files/write.js";
import { toCsv } from "../render/csv.js";
import type { ScoredRun } from "../run/score.js";
import { scoreRun } from "../run/score.js";
import { LABELS, sheetsIn } from "../store/labels.js";
import { loadRun, onlyRunIn } from "../store/runs.js";

export const REVIEW_OPTIONS = {
  sample: {
    schema: wholeNumber(1).optional(),
    value: "<n>",
    form: "number",
    help: "write n random conversations to review.csv, for you to label",
  },
  seed: { schema: wholeNumber(0).default(0), value: "<n>", form: "number", help: "which sample" },
} satisfies Options;

const reviewSchema = schemaOf(REVIEW_OPTIONS).extend({ run: someText });
export type ReviewOptions = z.input<typeof reviewSchema>;

/** With `sample`, the sheet that was written. Without it, what the labels show, and the file that holds the figures. */
export type ReviewResult = { run: ScoredRun } & (Sampled | (Review & { file: string }));

const PROBLEMS_SHOWN = 10;

/** Checks the scorer against a person, on a random sample of a run's replies. It needs no key and no network. */
export function review(options: ReviewOptions): ReviewResult {
  const { run: path, sample, seed } = parseOptions(reviewSchema, options);
  const run = scoreRun(loadRun(onlyRunIn(path)));
  if (sample !== undefined) return { run, ...writeSheet(run, sample, seed) };

  const { folder, labelling } = run;
  if (!labelling)
    throw new InputError(`${folder} has no review.csv. Write one with --sample 100, and fill in its "label" column.`);
  const { problems, lapsed } = labelling;
  if (problems.length > 0) {
    const more = problems.length > PROBLEMS_SHOWN ? [`And ${problems.length - PROBLEMS_SHOWN} more.`] : [];
    throw new InputError([...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n"));
  }
  const found = reviewOf(run);
  if (!found) {
    const why =
      lapsed > 0
        ? `Its ${counted(lapsed, "label")} lapsed, since the replies changed. Draw a new --sample.`
        : `Fill in the "label" column with ${LABELS.join(", ")}.`;
    throw new InputError(`${sheetsIn(folder).join(" and ")} has no label to go by. ${why}`);
  }
  const file = join(folder, REVIEWED_TABLE.file);
  replaceFile(file, toCsv(REVIEWED_TABLE.columns, found.figures));
  return { run, ...found, file };
}
