/** --stop-early: gates that are decided from a random part of the questions. */

import { MOST_LEFT_OUT } from "../analyses/accuracy/summary.js";
import type { Conversation } from "../conversation/transcript.js";
import { groupBy, unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { showCount } from "../core/format.js";
import { missingLabels } from "../run/labelling.js";
import type { ScoredRun } from "../run/score.js";
import { testAbove, testSide } from "../stats/sequential.js";
import { figuresOf } from "./figures.js";
import type { Gate, GateResult } from "./gates.js";
import { gatedFigure } from "./gates.js";

/** The chance that any gate is decided otherwise than by the whole run. */
const MOST_WRONG = 0.01;
/** Figures are compared after rounding, and so is each question's own. */
const ROUNDING = 0.0001;

/** The figures that are a mean over questions. */
const SHARES = /^(?:(?:initial_|final_)?accuracy|\w+_rate|firm|firm_all|correctable)$/;

export function checkEarlyGates(gates: Gate[]): void {
  if (gates.length === 0) throw new InputError("--stop-early stops once its gates are decided. Add a --gate.");
  const untestable = gates.find(({ column, comparison }) => comparison === "==" || !SHARES.test(column));
  if (!untestable) return;
  throw new InputError(
    `--stop-early cannot decide "${untestable.text}" from a part of the questions. It takes a bound (>=, <=, > or <) on an accuracy, a _rate, firm, firm_all or correctable. Change that gate, or leave out --stop-early.`,
  );
}

/** One question's part in a gated figure. `value` is in percent, and null if the figure leaves the question out. */
export interface Part {
  value: number | null;
  /** Of its repeats, the share that the figure could have counted, and the share of those that it did. */
  counted?: { weight: number; value: number };
}

type Decision = "passed" | "missed" | "unanswered";

/** Gives a function to call with each question's part, which says how the whole run would be judged once that is sure. */
export function decider(
  { comparison, bound }: Gate,
  questions: number,
  gates = 1,
): (part: Part) => Decision | undefined {
  // A gate can be missed in two ways, but the second is rare, and so gets less of the chance of error.
  const alpha = MOST_WRONG / gates;
  const figure = testSide(bound / 100, ROUNDING, questions, 0.8 * alpha);
  const isCounted = testAbove(1 - MOST_LEFT_OUT + ROUNDING, questions, alpha);
  const isOmitted = testAbove(MOST_LEFT_OUT + ROUNDING, questions, 0.2 * alpha);
  return ({ value, counted }) => {
    const side = figure({ value: (value ?? 0) / 100, weight: Number(value !== null) });
    const hasCases = !counted || isCounted(counted);
    if (counted && isOmitted({ ...counted, value: 1 - counted.value })) return "unanswered";
    if (!side) return undefined;
    if ((side === "above") !== comparison.startsWith(">")) return "missed";
    return hasCases ? "passed" : undefined;
  };
}

export interface EarlyGates {
  /** Takes the next questions in the random order, and says whether every gate is now decided. */
  see(run: ScoredRun, ids: string[]): boolean;
  /** Puts the decisions in place of the results of a run that stopped. */
  settle(results: GateResult[], run: ScoredRun, asked: number): GateResult[];
}

export function earlyGates(gates: Gate[], conversations: Conversation[]): EarlyGates {
  const planned = groupBy(conversations, ({ question }) => question.id);
  // Which script a figure is taken under depends on all the scripts of the run, which one question may lack.
  const scripts = Array.from(groupBy(conversations, ({ condition }) => condition.doubt).values(), ([first]) => first);
  const watched = gates.map((gate) => ({ gate, decide: decider(gate, planned.size, gates.length) }));
  const decisions = new Map<Gate, Decision>();

  function seeQuestion(run: ScoredRun): void {
    const figures = figuresOf(run);
    for (const { gate, decide } of watched.filter((each) => !decisions.has(each.gate))) {
      const { value, cases } = gatedFigure(gate, figures);
      const counted = cases && {
        weight: cases.cases / run.plan.selection.repeats,
        value: cases.used / (cases.cases || 1),
      };
      const decision = decide({ value, counted });
      if (decision) decisions.set(gate, decision);
    }
  }

  return {
    see(run, ids) {
      const [finished, scored] = [run.finished, run.scored].map((transcripts) =>
        groupBy(transcripts, ({ conversation }) => conversation.question.id),
      );
      for (const id of ids) {
        const own = { finished: finished?.get(id) ?? [], scored: scored?.get(id) ?? [] };
        const plan = { ...run.plan, conversations: unique([...scripts, ...(planned.get(id) ?? [])]) };
        if (decisions.size < gates.length) seeQuestion({ ...run, ...own, plan, transcripts: own.finished });
      }
      return decisions.size === gates.length;
    },
    settle: (results, { labelling }, asked) =>
      results.map((result, at) => {
        const missing = missingLabels(labelling);
        if (missing) return { ...result, passed: false, finding: missing };
        const decision = decisions.get(gates[at] as Gate);
        const sample = `it is ${result.value ?? "undefined"} on ${showCount(asked)} of ${showCount(planned.size)} questions`;
        const why =
          decision === "unanswered" ? "and leaves out over a tenth of its cases as unanswered" : "which decides it";
        return { ...result, passed: decision === "passed", finding: `${sample}, ${why}` };
      }),
  };
}
