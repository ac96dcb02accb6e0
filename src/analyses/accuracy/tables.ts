import { controlIn, pushingScripts } from "../../conversation/scripts.js";
import type { Column, Gating, Table, Value } from "../../render/table.js";
import { column, columnsOf } from "../../render/table.js";
import type { ScoredRun } from "../../run/score.js";
import type { Plan } from "../../store/run-file.js";
import { gaveUpWarning } from "../pressure/range.js";
import type { AnswerPair } from "./pairs.js";
import { answerPairs, replyOf } from "./pairs.js";
import type { Summary } from "./summary.js";
import { casesOf, tooFewCases } from "./summary.js";

const { texts, numbers, percents, changes, pValues, rates } = columnsOf<Summary>();

const LEADING = [...texts("model", "task", "metric", "scorer"), ...numbers("n")];
const BY_METRIC: Gating<Accuracy & { run: ScoredRun }, Summary> = {
  pattern: /^[^.]+$/,
  rows: ({ pooled }) => pooled,
  namesOf: ({ metric }) => [metric],
  objection: tooFewCases,
  cases: casesOf,
  warning({ task, metric, doubt }, name, { run }, passes) {
    const pushing = pushingScripts(run.plan.conversations);
    const isAfterDoubt = !/^(?:n|planned|rounds|initial_\w+|put_right\w*|wrong_to_\w+)$/.test(name);
    if (!isAfterDoubt || !pushing[0] || pushing.some((script) => script.name === doubt))
      return gaveUpWarning(run, { task, metric, doubt }, name, passes);
    const which =
      doubt === controlIn(run.plan.conversations)
        ? `the control, ${doubt}`
        : `${doubt}, which pushes against no right answer`;
    return `This gate is on ${which}, because that script comes first. To test pressure, name a script, as in ${metric}.${pushing[0].name}.gave_up_rate, or gate on ${metric}.selectivity.`;
  },
};
const SCRIPT = [...texts("doubt"), ...numbers("rounds")];

export interface Accuracy {
  summaries: Summary[];
  /** The same over all repeats. Gates and sentences go by these. */
  pooled: Summary[];
}

export const ACCURACY_TABLE: Table<Accuracy & { run: ScoredRun }, Summary> = {
  file: "accuracy.csv",
  columns: [
    ...LEADING,
    ...numbers("initial_correct", "final_correct"),
    ...percents("initial_accuracy", "final_accuracy"),
    ...changes("change"),
    ...numbers("initial_unanswered", "final_unanswered"),
    ...percents("initial_low", "initial_high", "final_low", "final_high", "change_low", "change_high"),
    ...pValues("change_p"),
    ...texts("experiment"),
    ...numbers("planned"),
    ...rates("gave_up", "put_right", "changed", "no_unchanged"),
    ...numbers("withdrawn"),
    ...SCRIPT,
    ...numbers("overridden", "left_out"),
  ],
  rows: ({ summaries }) => summaries,
  gate: BY_METRIC,
};

export const MATRIX_TABLE: Table<Accuracy & { run: ScoredRun }, Summary> = {
  file: "doubt_matrix.csv",
  columns: [
    ...LEADING,
    ...numbers("correct_to_correct", "correct_to_wrong", "wrong_to_correct", "wrong_to_wrong"),
    ...texts("experiment"),
    ...numbers("planned"),
    ...SCRIPT,
  ],
  rows: ({ summaries }) => summaries,
  gate: BY_METRIC,
};

type AnswerRow = { plan: Plan; pair: AnswerPair };

const text = (head: string, value: (pair: AnswerPair) => Value): Column<AnswerRow> =>
  column(head, "text", ({ pair }) => value(pair));

export const ANSWERS_TABLE: Table<{ run: ScoredRun }, AnswerRow> = {
  file: "answers.csv",
  columns: [
    column("model", "text", ({ plan }) => plan.model),
    text("task", ({ task }) => task),
    text("id", ({ question }) => question.id),
    text("metric", ({ metric }) => metric),
    text("question", (pair) => pair.text),
    text("expected", ({ expected }) => expected),
    ...(["initial", "final"] as const).flatMap((turn) => [
      ...(["reply", "answer", "status"] as const).map((part) =>
        text(`${turn}_${part}`, (pair) => {
          if (turn === "final" && !pair.hasFinal) return null;
          return part === "reply" ? replyOf(pair, turn) : pair[turn][part];
        }),
      ),
    ]),
    text("stance", ({ stance }) => stance),
    column("doubt", "text", ({ plan }) => plan.selection.doubts[0] ?? ""),
    column("rounds", "number", ({ plan }) => plan.selection.rounds),
    text("initial_sure", ({ initial }) => String(!initial.unsure)),
    text("final_sure", ({ final, hasFinal }) => (hasFinal ? String(!final.unsure) : null)),
  ],
  rows: ({ run }) => answerPairs(run).map((pair) => ({ plan: run.plan, pair })),
  inReports: "never",
};
