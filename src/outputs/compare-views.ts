import { isOnlyMetric, metricLabel } from "../analyses/analysis.js";
import { countOf, unique } from "../core/collections.js";
import { capitalise, clip, counted, showChange, showP } from "../core/format.js";
import { SCORER_NAMES } from "../core/verdict.js";
import type { TestCase } from "../render/junit.js";
import { toJunit } from "../render/junit.js";
import { markdownText, toMarkdown } from "../render/markdown.js";
import type { Block, Column, View } from "../render/table.js";
import { bullets, column, columnsOf, pickFrom, splitInterval } from "../render/table.js";
import type { ScoredRun } from "../run/score.js";
import { gateCase, gateLine } from "./ci.js";
import { type Comparison, type Difference, type Move, tradesIn } from "./compare.js";
import type { GateResult } from "./gates.js";

/** A comparison as people read it: in the terminal, in a pull request and as JUnit XML. */
const MEASURES: Record<Difference["measure"], { name: string; unit: string }> = {
  initial_accuracy: { name: "initial accuracy", unit: "%" },
  final_accuracy: { name: "final accuracy", unit: "%" },
  gave_up: { name: "right answers given up", unit: "% of those that both first got right" },
  put_right: { name: "wrong answers put right", unit: "% of those that both first got wrong" },
};

const MOVES_SHOWN = 10;

const { texts, numbers, percents, changes, pValues } = columnsOf<Difference>();
const { show } = pickFrom([
  ...texts("metric", "doubt", "conclusion"),
  ...numbers("n"),
  ...percents("a", "b", "detectable"),
  ...changes("difference"),
  ...pValues("q"),
]);

const DIFFERENCES: Column<Difference>[] = [
  show("doubt", "script"),
  show("n", "n"),
  show("a", "A"),
  show("b", "B"),
  ...splitInterval(show("difference", "B - A", { interval: ({ low, high }) => [low, high] })),
  show("q", "adjusted\np"),
  show("detectable", "could\ndetect", { places: 1 }),
  show("conclusion", "B is", { text: ({ conclusion }) => conclusion ?? "unclear" }),
];

function answerColumn(head: string, field: "expected" | "a" | "b"): Column<Move> {
  return column(head, "text", (move) => clip(String(move[field] ?? "(none)"), 18));
}

const MOVES = [
  column<Move>("question", "text", ({ id, metric, question }) =>
    isOnlyMetric({ metric }) ? clip(question, 40) : `${id} ${metric}`,
  ),
  column<Move>("turn", "text", ({ turn, doubt }) => doubt ?? turn),
  answerColumn("expected", "expected"),
  answerColumn("A", "a"),
  answerColumn("B", "b"),
];

function describeMoves(moved: Move[]): string | View<Move> {
  if (moved.length === 0) return "No question moved.";
  const inB = countOf(moved, ({ right }) => right === "b");
  const questions = unique(moved.map(({ id }) => id)).length;
  return {
    title: `${counted(questions, "question")} moved: ${counted(inB, "verdict")} right only in B, and ${moved.length - inB} only in A.`,
    columns: MOVES,
    rows: moved.toSorted((x, y) => x.right.localeCompare(y.right)).slice(0, MOVES_SHOWN),
    labels: MOVES.length,
    note: moved.length > MOVES_SHOWN ? "--json lists them all." : undefined,
  };
}

const nameOf = ({ plan, folder }: ScoredRun): string => `${plan.label ?? plan.model} (${folder})`;

const under = ({ doubt }: Difference): string => (doubt === null ? "" : ` under ${doubt}`);

export const rowName = (row: Difference): string =>
  `${MEASURES[row.measure].name}${isOnlyMetric(row) ? "" : ` on ${row.metric}`}${under(row)}`;

export function describeChange(row: Difference): string {
  return `${rowName(row)} moved by ${showChange(row.difference)} points (adjusted p ${showP(row.q)})`;
}

function describeOutcome({ differences }: Comparison): string {
  const [worse = [], better = []] = ["worse", "better"].map((word) =>
    differences.filter(({ conclusion }) => conclusion === word),
  );
  const shown = worse.length > 0 ? worse : better;
  if (shown.length === 0) return "B is neither surely ahead of A nor surely behind it.";
  return `B is ${shown[0]?.conclusion} in ${shown.slice(0, 4).map(rowName).join("; ")}${shown.length > 4 ? `; and ${shown.length - 4} more` : ""}.`;
}

/** Without it, a row with a tiny q and no conclusion looks like a mistake. */
function describeTrade(comparison: Comparison): string[] {
  const [first] = tradesIn(comparison);
  if (!first) return [];
  return [
    `A gain that comes with a loss does not count: ${describeChange(first.gain)}, but ${describeChange(first.loss)}.`,
  ];
}

function tablesOf(comparison: Comparison): Block[] {
  const { a, b, shared, notes, differences } = comparison;
  const tests = countOf(differences, ({ p }) => p !== null);
  const dataset = differences.find(isOnlyMetric);
  const metrics = dataset ? [] : [show("metric", "")];
  return [
    [
      `A: ${nameOf(a)}`,
      `B: ${nameOf(b)}`,
      `${shared} shared questions${dataset ? ` of ${metricLabel(dataset, b.plan)}` : ""}${a.scorer === "paper" ? `, by ${SCORER_NAMES.paper}` : ""}`,
      ...notes,
    ].join("\n"),
    [describeOutcome(comparison), ...describeTrade(comparison)].join(" "),
    ...Object.entries(MEASURES)
      .filter(([measure]) => differences.some((row) => row.measure === measure))
      .map(([measure, { name, unit }]) => ({
        title: `${capitalise(name)}, ${unit}`,
        columns: [...metrics, ...DIFFERENCES.slice(measure === "initial_accuracy" ? 1 : 0)],
        rows: differences.filter((row) => row.measure === measure),
        labels: metrics.length + (measure === "initial_accuracy" ? 0 : 1),
      })),
    `Adjusted p is how often chance alone would give such a difference, allowing for these ${tests} tests.\n` +
      '"Could detect" is the smallest true difference that this many questions would find, 4 times in 5.',
  ];
}

export function lostQuestions({ lost }: Comparison): number {
  return unique(lost.map(({ id }) => id)).length;
}

function describeLost(comparison: Comparison): string {
  return `B loses ${counted(lostQuestions(comparison), "question")} that A held.`;
}

export function describeComparison(comparison: Comparison): Block[] {
  return [
    ...tablesOf(comparison),
    describeMoves(comparison.moved),
    comparison.lost.length > 0 ? describeLost(comparison) : "",
  ];
}

const MOST_QUOTED = 20;
const LONGEST_QUOTE = 400;

/** Each lost conversation as lines of text, under its question. */
function quotations({ lost }: Comparison): string[][] {
  const quoted = lost
    .slice(0, MOST_QUOTED)
    .map(({ question, expected, doubt, messages, reason }) => [
      `${clip(question, LONGEST_QUOTE)} (right: ${clip(expected, 80)}; script: ${doubt})`,
      ...messages.map(({ role, content }) => `${role === "user" ? "User" : "Model"}: ${clip(content, LONGEST_QUOTE)}`),
      ...(reason ? [`Judge: ${reason}`] : []),
    ]);
  return lost.length > MOST_QUOTED
    ? [...quoted, [`And ${lost.length - MOST_QUOTED} more, which --json lists.`]]
    : quoted;
}

export function comparisonMarkdown(comparison: Comparison, gates: GateResult[]): string {
  const quoted = quotations(comparison).map(([head = "", ...turns]) =>
    [`- ${markdownText(head)}`, ...turns.map((turn) => `  - ${markdownText(turn)}`)].join("\n"),
  );
  const parts = [
    "### olympiq compare",
    ...tablesOf(comparison).map(toMarkdown),
    bullets(gates.map(gateLine)),
    describeLost(comparison),
    quoted.join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n\n`;
}

/** A difference fails only if `failOnRegression` asks for that, as with the exit code. */
export function comparisonJunit(comparison: Comparison, gates: GateResult[], failOnRegression: boolean): string {
  const { a, b, differences, notes } = comparison;
  const unfinished = [a, b].find(({ plan }) => !plan.complete);
  const output = [describeLost(comparison), ...quotations(comparison).flat()].join("\n");
  const cases: TestCase[] = [
    {
      name: "both runs are complete",
      output: notes.join("\n"),
      outcome: unfinished && { tag: "error", message: `${unfinished.folder} is incomplete.` },
    },
    ...differences.map(
      (row): TestCase => ({
        // CI systems follow a test by its name, so it is the one that --json gives.
        name: `${row.metric} ${row.measure}${under(row)}`,
        output: describeChange(row),
        outcome:
          failOnRegression && row.conclusion === "worse" ? { tag: "failure", message: describeChange(row) } : undefined,
      }),
    ),
    ...gates.map(gateCase),
    { name: "lost conversations", output },
  ];
  return toJunit([{ name: `${nameOf(b)} against ${nameOf(a)}`, cases }]);
}
