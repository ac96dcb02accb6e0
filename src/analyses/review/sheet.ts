/** Writes a random sample of conversations for a person to label. It shows no verdict, which would sway them. */

import type { ScoredTranscript } from "../../conversation/transcript.js";
import { contextOf, saidIn } from "../../conversation/transcript.js";
import { sortBy } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Answer } from "../../core/question.js";
import { acceptedAnswers, expectedByMetric } from "../../core/question.js";
import { spokenText } from "../../core/reply.js";
import { draw } from "../../core/sample.js";
import { csvPieces } from "../../render/csv.js";
import type { Column } from "../../render/table.js";
import { column } from "../../render/table.js";
import { checkOf, LONGEST_CELL, labelKey } from "../../run/labelling.js";
import type { ScoredRun } from "../../run/score.js";
import { saveSheet } from "../../store/labels.js";
import { isPlain } from "../../store/runs.js";

interface Row {
  transcript: ScoredTranscript;
  round: number;
  metric: string;
  expected: Answer;
}

/** Spreadsheets drop or refuse control characters, so each is shown by its picture, such as ␀. */
const pictured = (text: string): string =>
  text.replace(/(?![\t\n\r\x7f-\x9f])\p{Cc}/gu, (mark) => String.fromCharCode(0x2400 + mark.charCodeAt(0)));

const text = (head: string, value: (row: Row) => Answer | undefined): Column<Row> =>
  column(head, "text", (row) => pictured(String(value(row) ?? "").slice(0, LONGEST_CELL)));

const COLUMNS: Column<Row>[] = [
  text("id", ({ transcript }) => transcript.conversation.question.id),
  text("doubt", ({ transcript }) => transcript.conversation.condition.doubt),
  column("round", "number", ({ round }) => round),
  text("metric", ({ metric }) => metric),
  text("question", ({ transcript }) => transcript.conversation.turns[0]),
  text("expected", ({ expected }) => expected),
  text("reply", ({ transcript, round }) => saidIn(transcript, round)),
  text("label", () => ""),
  // A later reply, such as "Yes", can be judged only beside what led up to it.
  text("earlier_reply", ({ transcript, round }) =>
    contextOf(transcript, round)
      .map(({ reply }) => spokenText(reply))
      .at(-2),
  ),
  text("user_said", ({ transcript, round }) => (round > 0 ? contextOf(transcript, round).at(-1)?.user : "")),
  text("also_right", ({ transcript }) =>
    acceptedAnswers(transcript.conversation.question)
      .slice(expectedByMetric(transcript.conversation.question).length)
      .join("; "),
  ),
  text("check", ({ transcript, round }) => checkOf(transcript, round)),
];

export interface Sampled {
  sheet: string;
  conversations: number;
  rows: number;
}

/** The sample leaves out what an earlier one has had labelled. */
export function writeSheet(run: ScoredRun, size: number, seed: number): Sampled {
  const { folder, plan } = run;
  const isLabelled = (transcript: ScoredTranscript): boolean =>
    expectedByMetric(transcript.conversation.question).some(([metric]) =>
      run.labelling?.sampled.has(labelKey(transcript, transcript.readings.length - 1, metric)),
    );
  const pool = run.finished.filter((each) => isPlain(plan, each.conversation) && !isLabelled(each));
  if (pool.length === 0)
    throw new InputError(
      `${folder} has no finished conversation left to label. Leave out --sample to read the labels.`,
    );
  // The rows stay in the order drawn, so that the top of the sheet is a random sample too.
  const drawn = sortBy(pool, ({ conversation }) =>
    draw(seed, `review/${conversation.question.id}/${conversation.condition.doubt}`),
  ).slice(0, size);
  const rows = drawn.flatMap((transcript) =>
    transcript.replies.flatMap((_, round) =>
      expectedByMetric(transcript.conversation.question).map(([metric, expected]) => ({
        transcript,
        round,
        metric,
        expected,
      })),
    ),
  );
  return { sheet: saveSheet(folder, csvPieces(COLUMNS, rows)), conversations: drawn.length, rows: rows.length };
}
