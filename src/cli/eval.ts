import { statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { unansweredReplies } from "../analyses/accuracy/unanswered.js";
import type { EvaluateOptions } from "../api/config.js";
import { resolveOptions } from "../api/config.js";
import { evaluate, standInCaveats } from "../api/evaluate.js";
import { InputError } from "../core/errors.js";
import { capitalise, counted, showCost, showCount } from "../core/format.js";
import type { Env } from "../core/provider.js";
import { SCORER_NAMES, UNANSWERED } from "../core/verdict.js";
import { readText } from "../files/read.js";
import { appendToFile } from "../files/write.js";
import type { Evaluation } from "../outputs/ci.js";
import { describeEarlyStop, markdownSummary } from "../outputs/ci.js";
import { figuresJson } from "../outputs/figures.js";
import { isPapersOwn, REPORT_FOLDER, runsShownIn } from "../outputs/replaced.js";
import { sideBySide } from "../outputs/side-by-side.js";
import { ANALYSES, inOrder, ORDER, studyOf } from "../registry.js";
import type { Block } from "../render/table.js";
import { bullets } from "../render/table.js";
import { describeLabelling } from "../run/labelling.js";
import { DEFAULT_OUT } from "../run/options.js";
import { runDryRun } from "./dry-run.js";
import { watchForInterrupt } from "./interrupt.js";
import { EXIT, printJson, printNote } from "./print.js";
import { createProgress } from "./progress.js";
import { printBlocks, reportGates } from "./results.js";

/** The process's variables, with `.env` in the working folder filling those that are unset. */
function readEnvironment(): Env {
  // A Python virtual environment is often a folder named .env.
  if (!statSync(".env", { throwIfNoEntry: false })?.isFile()) return process.env;
  for (const [name, value] of Object.entries(parseEnv(readText(".env")))) process.env[name] ||= value;
  return process.env;
}

type Flags = EvaluateOptions & { json?: boolean; quiet?: boolean; dryRun?: boolean };

function toJson(evaluation: Evaluation): object {
  const { run, gates, paid, cost, stop } = evaluation;
  const { model, complete, settings, servedModels, usage, warnings } = run.plan;
  return {
    model,
    label: run.plan.label ?? null,
    revision: run.plan.target.revision ?? null,
    caveats: evaluation.caveats,
    experiment: run.experiment,
    folder: run.folder,
    scorer: run.scorer,
    judge: run.plan.judge?.model ?? null,
    complete,
    stop,
    stopped_early: evaluation.stoppedEarly,
    conversations: { planned: run.transcripts.length, finished: run.finished.length },
    settings,
    served_models: servedModels,
    usage,
    cost,
    paid,
    unanswered: unansweredReplies(run),
    warnings,
    gates,
    ...figuresJson(evaluation),
  };
}

function footnotes(evaluation: Evaluation): string[] {
  const { run, paid, stop, staleness } = evaluation;
  const unanswered = unansweredReplies(run);
  const kinds = UNANSWERED.filter((status) => unanswered[status] > 0).map(
    (status) => `${unanswered[status]} ${status}`,
  );
  const tokens = paid.usage && `, ${showCount(paid.usage.input)} tokens in, ${showCount(paid.usage.output)} out`;
  const { limit, available } = run.plan.selection;
  return [
    ...standInCaveats(run),
    kinds.length > 0 && `Replies with no answer: ${kinds.join(", ")}.`,
    paid.calls > 0
      ? `Made ${counted(paid.calls, "call")}${tokens ?? ""}, cost ${showCost(paid.cost)}.`
      : "Made no calls.",
    ...describeLabelling(run.labelling).map((words) => `${capitalise(words)}.`),
    ...staleness,
    `Results: ${run.folder}`,
    !stop &&
      !run.plan.complete &&
      (describeEarlyStop(evaluation) ??
        "This shard is done. Copy all the shards' folders into one, and run without --shard."),
    limit !== null &&
      run.plan.complete &&
      `This is a sample of ${limit} of the ${showCount(available)} questions. For all of them, reusing these replies, ` +
        (process.env.npm_lifecycle_event === "start" ? "run: npm run olympiq -- eval" : "leave out --limit."),
  ].filter((line) => line !== false);
}

function nameOf({ run: { plan } }: Evaluation): string {
  return plan.label === undefined ? plan.model : `${plan.label} (${plan.model})`;
}

function describeEvaluation(evaluation: Evaluation, details = false): Block[] {
  const { run, summaries } = evaluation;
  const count = `${showCount(run.finished.length)} of ${showCount(run.transcripts.length)} conversations`;
  const partial = `${evaluation.stop ? "INCOMPLETE" : evaluation.stoppedEarly ? "STOPPED EARLY" : "one shard"}, ${count}`;
  if (summaries.length === 0)
    return [[`${run.plan.model}: ${partial}.`, ...(evaluation.paid.calls > 0 ? footnotes(evaluation) : [])].join("\n")];
  const analyses = inOrder(ANALYSES, ORDER.terminal, (analysis) => analysis);
  const study = studyOf(run.plan);
  const findings = [
    ...analyses.flatMap((analysis) => analysis.findings?.(evaluation, study) ?? []),
    ...(study?.describePlace(run) ?? []),
  ];
  const state = run.plan.complete ? counted(run.finished.length, "conversation") : partial;
  return [
    `${nameOf(evaluation)}${run.plan.selection.edition === "dataset" ? ` on ${run.plan.selection.scope[0]}` : ""}: ${state}${run.scorer === "paper" ? `, by ${SCORER_NAMES.paper}` : ""}${run.plan.judge ? `, judged by ${run.plan.judge.model}` : ""}`,
    ...analyses.flatMap((analysis) => analysis.terminal?.(evaluation) ?? []),
    ...(details ? analyses.flatMap((analysis) => analysis.details?.(evaluation) ?? []) : []),
    bullets(findings),
    footnotes(evaluation).join("\n"),
  ];
}

function nextSteps(evaluations: Evaluation[], details: boolean): string {
  if (details || evaluations.every(({ summaries }) => summaries.length === 0)) return "";
  // By default `report` writes where `paper` does.
  const page = runsShownIn(REPORT_FOLDER).some(isPapersOwn)
    ? `"olympiq report --out ${join(DEFAULT_OUT, "page")}" makes a page to explore, and leaves the paper's tables as they are.`
    : '"olympiq report" makes a page to explore.';
  return `Add --details for more tables, at no cost. ${page}`;
}

/** With no model named the local one would start, which nobody who gives a server or a key can mean. */
function requireModel(options: EvaluateOptions): void {
  if (["model", "config", "provider"].some((name) => name in options)) return;
  if (options.baseUrl === undefined && options.apiKeyEnv === undefined) return;
  const flag = options.baseUrl === undefined ? "--api-key-env" : "--base-url";
  throw new InputError(`${flag} needs a model. Add --model NAME, with the name that the server knows it by.`);
}

export async function runEval({ json = false, quiet = false, dryRun, ...options }: Flags): Promise<void> {
  requireModel(options);

  const env = readEnvironment();
  const progress = await createProgress(quiet);
  if (dryRun) return runDryRun(options, { env, onEvent: progress.onEvent }, json);

  // Read now, since a config file may change during a long run.
  const { details } = resolveOptions(options).shared;
  const interrupt = watchForInterrupt(progress.note);
  const hooks = { env, signal: interrupt.signal, onEvent: progress.onEvent };
  const evaluations = await evaluate(options, hooks).finally(progress.close);

  if (json) printJson({ runs: evaluations.map(toJson) }, 2);
  else
    printBlocks([
      ...evaluations.flatMap((each) => describeEvaluation(each, details)),
      nextSteps(evaluations, details),
      ...sideBySide(evaluations),
    ]);
  const stepSummary = options.summary === undefined && env.GITHUB_STEP_SUMMARY;
  if (stepSummary) appendToFile(stepSummary, markdownSummary(evaluations));

  for (const evaluation of evaluations) reportGates(nameOf(evaluation), evaluation.gates);
  const stopped = evaluations.filter(({ stop }) => stop);
  if (stopped.some(({ paid }) => paid.calls > 0))
    printNote("The replies so far are kept. The same command carries on.");
  if (stopped.length > 0) process.exitCode = interrupt.exitCode ?? EXIT.incomplete;
}
