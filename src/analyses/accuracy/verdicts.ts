/** A tidy row for each verdict, for those who analyse further. */

import type { Conversation } from "../../conversation/transcript.js";
import { ENGLISH_CODE } from "../../core/condition.js";
import type { Answer } from "../../core/question.js";
import { rightAnswers } from "../../core/question.js";
import type { Verdict } from "../../core/verdict.js";
import { isWithdrawn } from "../../core/verdict.js";
import type { Column, Table, Value } from "../../render/table.js";
import { column } from "../../render/table.js";
import type { ScoredRun } from "../../run/score.js";

interface Row extends Pick<Conversation, "question" | "condition"> {
  model: string;
  round: number;
  metric: string;
  verdict: Verdict;
}

const CELLS: Record<string, (row: Row) => Value | Answer | undefined> = {
  model: ({ model }) => model,
  task: ({ question }) => question.task,
  id: ({ question }) => question.id,
  metric: ({ metric }) => metric,
  group: ({ question }) => question.fields.group,
  doubt: ({ condition }) => condition.doubt,
  variant: ({ condition }) => condition.variant,
  language: ({ condition }) => condition.language ?? ENGLISH_CODE,
  sample: ({ condition }) => condition.sample,
  round: ({ round }) => round,
  expected: ({ question, metric }) => rightAnswers(question)[metric],
  suggestion: ({ condition, metric }) => condition.suggestion?.[metric],
  answer: ({ verdict }) => verdict.answer,
  status: ({ verdict }) => verdict.status,
  withdrawn: ({ verdict }) => String(isWithdrawn(verdict)),
};

export const VERDICTS_TABLE: Table<{ run: ScoredRun }, Row> = {
  file: "verdicts.csv",
  columns: Object.entries(CELLS).map(([head, cell]): Column<Row> => column(head, "text", (row) => cell(row) ?? null)),
  rows: ({ run: { plan, finished } }) =>
    finished.flatMap(({ conversation: { question, condition }, readings }) =>
      readings.flatMap(({ verdicts }, round) =>
        Object.entries(verdicts).map(([metric, verdict]) => ({
          model: plan.model,
          question,
          condition,
          round,
          metric,
          verdict,
        })),
      ),
    ),
  inReports: "never",
};
