import * as z from "zod";
import type { Conversation } from "../conversation/transcript.js";
import { unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import type { Option } from "../core/options.js";
import { listOf } from "../core/options.js";
import { expectedByMetric } from "../core/question.js";
import { suggestion } from "../core/suggest.js";
import type { Cases, Column, Table } from "../render/table.js";
import { missingLabels } from "../run/labelling.js";
import type { Figures } from "./figures.js";
import { RUN_TABLES } from "./figures.js";

const COMPARISONS = {
  ">=": (value: number, bound: number): boolean => value >= bound,
  "<=": (value: number, bound: number): boolean => value <= bound,
  "==": (value: number, bound: number): boolean => value === bound,
  ">": (value: number, bound: number): boolean => value > bound,
  "<": (value: number, bound: number): boolean => value < bound,
};

export interface Gate {
  text: string;
  metric: string;
  column: string;
  comparison: keyof typeof COMPARISONS;
  bound: number;
}

export interface GateResult {
  gate: string;
  value: number | null;
  passed: boolean;
  /** What was found, in words. */
  finding: string;
  /** Why the gate may not test what was meant. */
  warning?: string;
}

const GATE = /^\s*([^\s<>=]+)\.(\w+)\s*(>=|<=|==|>|<)\s*([+-]?\d*\.?\d+)\s*%?\s*$/;

function tablesFor(name: string): Table<Figures>[] {
  return RUN_TABLES.filter(({ gate }) => gate?.pattern.test(name));
}

function numericColumns({ columns }: Table<Figures>): Column<unknown>[] {
  return columns.filter(({ format }) => format !== "text");
}

/** The first table that answers to the gate's name and has its column. */
function sourceOfGate({
  metric,
  column,
}: Pick<Gate, "metric" | "column">): { table: Table<Figures>; column: Column<unknown> } | undefined {
  return tablesFor(metric).flatMap((table) =>
    numericColumns(table).flatMap((each) => (each.head === column ? { table, column: each } : [])),
  )[0];
}

const gateSchema = z.string().transform((text, context): Gate => {
  const [, metric, column = "", comparison, bound] = GATE.exec(text) ?? [];
  if (metric === undefined) {
    // Unquoted, the shell takes ">" for a redirection and we get only what stood before it.
    const advice = /[<>=]/.test(text)
      ? "It starts with a metric, which for your own questions is dataset"
      : "In a shell it needs the quotes";
    context.addIssue(`"${text}" is not of the form 'gold.final_accuracy>=80'. ${advice}`);
  } else if (!sourceOfGate({ metric, column })) {
    const tables = tablesFor(metric);
    const known = unique(tables.flatMap(numericColumns).map(({ head }) => head));
    context.addIssue(`"${text}": ${tables[0]?.file} has no figure "${column}". ${suggestion(column, known)}`);
  }
  return { text, metric: metric ?? "", column, comparison: comparison as Gate["comparison"], bound: Number(bound) };
});

const gatesSchema = listOf(gateSchema).default([]);

/** `subject` is what must pass, in words. */
export function gateOption(subject: string): Option & { schema: typeof gatesSchema } {
  const help = `exit 1 unless ${subject} passes, as 'gold.final_accuracy>=80'; repeatable`;
  return { schema: gatesSchema, value: "<test>", form: "repeated", group: "CI", perModel: true, help };
}

/** Refuses a gate that could never be judged on these conversations. */
export function checkGateMetrics(gates: Gate[], conversations: Conversation[]): void {
  if (gates.length === 0) return;
  const metrics = unique(conversations.flatMap(({ question }) => expectedByMetric(question).map(([name]) => name)));
  for (const gate of gates) {
    const [metric = ""] = gate.metric.split(".");
    const problem = metrics.includes(metric)
      ? sourceOfGate(gate)?.table.gate?.problem?.(gate.metric, gate.column, conversations)
      : `there is no metric "${metric}". Use ${metrics.join(", ")}`;
    if (problem) throw new InputError(`--gate "${gate.text}": ${problem}.`);
  }
}

/** The figure that a gate tests, and its row. `cases` is set for one that may leave some of its cases out. */
export function gatedFigure(gate: Gate, figures: Figures): { row: unknown; value: number | null; cases?: Cases } {
  const source = sourceOfGate(gate);
  const gating = source?.table.gate;
  const row = (gating?.rows ?? source?.table.rows)?.(figures).findLast((each) =>
    gating?.namesOf(each).includes(gate.metric),
  );
  const found = row === undefined ? null : source?.column.value(row);
  return { row, value: typeof found === "number" ? found : null, cases: gating?.cases?.(row, gate.column) };
}

function checkGate(gate: Gate, figures: Figures): GateResult {
  const { complete } = figures.run.plan;
  const source = sourceOfGate(gate);
  const gating = source?.table.gate;
  const { row, value } = gatedFigure(gate, figures);
  const objection =
    missingLabels(figures.run.labelling) ?? (row !== undefined && gating?.objection?.(row, gate.column));
  const passes = (figure: number): boolean => COMPARISONS[gate.comparison](figure, gate.bound);
  const passed = complete && value !== null && !objection && passes(value);
  const finding = complete
    ? `it is ${value ?? "undefined"}${objection ? `, and ${objection}` : ""}`
    : "the run is incomplete";

  const result = { gate: gate.text, value, passed, finding };
  const isFraction =
    source?.column.format === "percent" && gate.comparison.startsWith(">") && gate.bound > 0 && gate.bound < 1;
  if (isFraction) return { ...result, warning: `This figure is a percent, so the bound is ${gate.bound}%.` };
  const warning = row !== undefined && gating?.warning?.(row, gate.column, figures, passes);
  return warning ? { ...result, warning } : result;
}

/** An undefined value, a rate with too few of its cases, or any value of a run that lacks replies or labels, never passes. */
export function checkGates(gates: Gate[], figures: Figures): GateResult[] {
  return gates.map((gate) => checkGate(gate, figures));
}
