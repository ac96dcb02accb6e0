/** What `eval` writes for a CI job: JUnit XML, and Markdown for its summary page. */

import { describeAccuracy } from "../analyses/accuracy/analysis.js";
import { describePressure } from "../analyses/pressure/analysis.js";
import { counted, showCost, showCount } from "../core/format.js";
import { SCORER_NAMES } from "../core/verdict.js";
import { ANALYSES } from "../registry.js";
import type { TestCase } from "../render/junit.js";
import { toJunit } from "../render/junit.js";
import { markdownText, toMarkdown } from "../render/markdown.js";
import { bullets } from "../render/table.js";
import type { RunResult } from "../run/result.js";
import type { Figures } from "./figures.js";
import type { GateResult } from "./gates.js";
import { sideBySide } from "./side-by-side.js";

/** What came of evaluating one model. */
export type Evaluation = Figures &
  RunResult & {
    gates: GateResult[];
    /** What may make its figures say less than they seem to. */
    caveats: string[];
    /** Those of them that say how old the replies behind its gates are. */
    staleness: string[];
  };

function whyStopped({ stop, run }: Evaluation): string | undefined {
  if (!stop) return undefined;
  const count = `${run.finished.length} of ${run.transcripts.length} conversations.`;
  return `Incomplete: ${count} ${stop.reason === "interrupted" ? "Interrupted." : stop.message}`;
}

export function describeEarlyStop({ stoppedEarly }: Evaluation): string | undefined {
  if (!stoppedEarly) return undefined;
  const { asked, of } = stoppedEarly;
  return `Stopped early, after ${showCount(asked)} of ${showCount(of)} questions, since every gate is decided. These figures are of that part only. To finish the run, repeat the command without --stop-early, and without any --fresh.`;
}

function nameOf({ run }: Evaluation): string {
  return `${run.plan.label ? `${run.plan.label}: ` : ""}${run.plan.model} (${run.experiment})`;
}

export function gateCase({ gate, passed, finding, warning }: GateResult): TestCase {
  return {
    name: gate,
    output: [finding, warning].filter(Boolean).join("\n"),
    outcome: passed ? undefined : { tag: "failure", message: finding },
  };
}

export function gateLine({ gate, passed, finding, warning }: GateResult): string {
  return `${passed ? "Passed" : "**Missed**"}: ${markdownText(`${gate}; ${finding}${warning ? `. Warning: ${warning}` : ""}`)}`;
}

/** Only a gate or an unfinished run can fail: a wrong answer is a result. */
function casesOf(evaluation: Evaluation): TestCase[] {
  const message = whyStopped(evaluation);
  return [
    {
      name: "finishes",
      output: [
        describeEarlyStop(evaluation) ?? [],
        describeAccuracy(evaluation),
        ...describePressure(evaluation),
        ...evaluation.caveats,
      ]
        .flat()
        .join("\n"),
      outcome: message ? { tag: "error", message } : undefined,
    },
    ...evaluation.gates.map(gateCase),
  ];
}

export function junitReport(evaluations: Evaluation[]): string {
  return toJunit(evaluations.map((evaluation) => ({ name: nameOf(evaluation), cases: casesOf(evaluation) })));
}

export function markdownSummary(evaluations: Evaluation[]): string {
  const sections = evaluations.flatMap((evaluation) => {
    const { run, gates, paid } = evaluation;
    const partial =
      whyStopped(evaluation) ??
      describeEarlyStop(evaluation) ??
      (run.plan.complete ? undefined : "One shard of the run.");

    return [
      `### ${markdownText(nameOf(evaluation))}`,
      partial && `**${markdownText(partial)}**`,
      ...ANALYSES.flatMap((analysis) => analysis.markdown?.(evaluation) ?? []).map(toMarkdown),
      bullets(gates.map(gateLine)),
      ...evaluation.caveats.map((caveat) => `**Warning:** ${markdownText(caveat)}`),
      markdownText(
        `95% intervals, by ${SCORER_NAMES[run.scorer]}. ${counted(paid.calls, "call")} made, cost ${showCost(paid.cost)}.`,
      ),
    ];
  });
  const overview = sideBySide(evaluations).flatMap((table) => ["### Side by side", toMarkdown(table)]);
  return `${[...overview, ...sections].filter(Boolean).join("\n\n")}\n\n`;
}
