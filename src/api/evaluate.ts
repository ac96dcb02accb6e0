import { isDeepStrictEqual } from "node:util";
import { unansweredWarnings } from "../analyses/accuracy/unanswered.js";
import { describeDisputes, disputesOf } from "../analyses/disputes.js";
import { describeDropouts } from "../analyses/pressure/pressure.js";
import { needsLogprobs } from "../analyses/probes/prompts.js";
import type { Conversation, Transcript } from "../conversation/transcript.js";
import { groupBy, unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { capitalise, singleLine } from "../core/format.js";
import type { Model } from "../core/provider.js";
import { appendToFile, prepareFile, replaceFile } from "../files/write.js";
import type { Evaluation } from "../outputs/ci.js";
import { junitReport, markdownSummary } from "../outputs/ci.js";
import { earlyGates } from "../outputs/early-gates.js";
import { figuresOf, writeRunCsv } from "../outputs/figures.js";
import type { Gate } from "../outputs/gates.js";
import { checkGateMetrics, checkGates } from "../outputs/gates.js";
import { staleReplies } from "../outputs/stale.js";
import type { CustomProvider } from "../providers/custom.js";
import { customModel, loadProvider } from "../providers/custom.js";
import { resolveModel } from "../providers/models.js";
import { retirementWarning } from "../providers/retirements.js";
import { describeStandIns } from "../providers/served.js";
import { vendorNamed } from "../providers/vendors.js";
import type { Estimate } from "../run/estimate.js";
import { estimateRun } from "../run/estimate.js";
import type { Emit, Experiment } from "../run/experiment.js";
import { defineExperiment, placeExperiments } from "../run/experiment.js";
import { describeLabelling } from "../run/labelling.js";
import { chooseHelpers } from "../run/roles.js";
import type { EvaluateHooks } from "../run/runner.js";
import { modelNames, openRuns, runExperiments } from "../run/runner.js";
import type { ScoredRun } from "../run/score.js";
import type { EvaluateOptions, EvaluateSettings } from "./config.js";
import { resolveOptions } from "./config.js";
import { selections } from "./selection.js";

/** Replies are stored by name and version, so two providers that share both would get each other's. */
function checkDistinct(providers: CustomProvider[]): void {
  const namesakes = groupBy(new Set(providers), ({ name, version }) => `${name}@${version}`);
  for (const [{ name }, other] of namesakes.values()) {
    if (other) throw new InputError(`Two providers are named "${name}". Give each its own name or version.`);
  }
}

function checkStateful({ name, target }: Model, conversations: Conversation[]): void {
  const branching =
    target.stateful && conversations.find(({ flow, condition, turns }) => flow?.check ?? (condition.probe && turns[1]));
  if (!branching) return;
  const { probe, doubt } = branching.condition;
  const [what, advice] = probe
    ? [`--probe ${probe}`, "Leave it out"]
    : [`the check of ${doubt}`, 'Remove "check" from that script'];
  throw new InputError(`${name} is stateful, and a session cannot branch as ${what} needs. ${advice}.`);
}

interface Prepared {
  settings: EvaluateSettings;
  experiments: Experiment[];
  /** By the experiment's id. */
  gates: Map<string, Gate[]>;
  /** Says how a user's file was understood, once for all models. */
  announce(due: Experiment[]): void;
}

async function prepare(given: EvaluateOptions, { env = process.env, onEvent }: EvaluateHooks): Promise<Prepared> {
  const { shared: settings, models } = resolveOptions(given);
  // Models that are asked in the same words share their conversations.
  const wordingOf = ({ system, systemFile, prompts }: EvaluateSettings): string =>
    JSON.stringify([system, systemFile, prompts]);
  const worded = new Map(
    Array.from(
      groupBy(models, ({ options }) => wordingOf(options)),
      ([wording, [{ options }]]) => [wording, selections(options, options.judge !== undefined)],
    ),
  );
  const customs = await Promise.all(models.map(({ provider }) => (provider ? loadProvider(provider) : undefined)));
  checkDistinct(customs.filter((custom) => custom !== undefined));

  const listed = models.flatMap(({ name, options }, index) => {
    const { baseUrl, apiKeyEnv, batchFiles, revision } = options;
    const custom = customs[index];
    const named = custom ? customModel(custom) : resolveModel(name, { baseUrl, apiKeyEnv, batchFiles, env });
    const model = revision === undefined ? named : { ...named, target: { ...named.target, revision } };
    const chosen = worded.get(wordingOf(options)) ?? [];
    const helpers = chooseHelpers(options, env);
    return chosen.map((selection) => {
      const { design, nameWords } = selection;
      if (options.challenger !== undefined && !design.conversations.some(({ flow }) => flow?.challenger))
        throw new InputError("--challenger needs a script that it can write. Add argue to --doubt.");
      checkStateful(model, design.conversations);
      checkGateMetrics(options.gate, design.conversations);
      // Several datasets cannot share the one folder that --name gives.
      const folder = options.name && chosen.length > 1 ? `${options.name}_${nameWords[0]}` : options.name;
      const participant = { model, options: { ...options, name: folder } };
      return {
        gate: options.gate,
        preview: selection.preview,
        experiment: defineExperiment(participant, selection, helpers, needsLogprobs(options.probe)),
      };
    });
  });
  const distinct = Array.from(groupBy(listed, ({ experiment }) => experiment.id).values(), ([first, ...twins]) => {
    const { model, options } = first.experiment;
    if (
      twins.some(
        ({ experiment, gate }) =>
          experiment.options.name !== options.name ||
          experiment.options.label !== options.label ||
          !isDeepStrictEqual(gate, first.gate),
      )
    ) {
      throw new InputError(
        `${model.name} is listed twice with the same settings. Remove one, or give each its own revision.`,
      );
    }
    return first;
  });

  const experiments = placeExperiments(distinct.map(({ experiment }) => experiment));
  const announce = (due: Experiment[]): void => {
    const model = modelNames(experiments);
    const all = [...worded.values()].flat();
    const previews = experiments.flatMap(
      ({ id }, at) => (due.some((each) => each.id === id) && distinct[at]?.preview) || [],
    );
    for (const message of unique([...all.flatMap(({ notices }) => notices), ...previews]))
      onEvent?.({ type: "notice", message, model });
    for (const message of unique(all.flatMap(({ warnings }) => warnings)))
      onEvent?.({ type: "warning", message, model });
    for (const { model, folder, assumesQuery, isFormer, options, design } of experiments) {
      if (model.target.stateful && !options.challenger && design.conversations.some(({ flow }) => flow?.challenger)) {
        const message =
          "It is also asked to write the user's turns, in sessions of their own. Name a model for that with --challenger.";
        onEvent?.({ type: "warning", message, model: model.name });
      }
      if (isFormer) {
        const message = `${folder} is kept as an earlier olympiq asked it. Today every repeat gets every script, a "wrong" column serves every kind of answer, and plain prompts leave options as written. To ask in that way, reusing its replies, give another --name.`;
        onEvent?.({ type: "warning", message, model: model.name });
      }
      if (!assumesQuery || options.fresh) continue;
      const message = `${folder} does not record its base URL's query, so its replies are taken to be this one's. If they are not, add --fresh.`;
      onEvent?.({ type: "warning", message, model: model.name });
    }
  };
  return {
    settings,
    experiments,
    gates: new Map(experiments.map(({ id }, at) => [id, distinct[at]?.gate ?? []])),
    announce,
  };
}

/** Says which of a run's models, its judge included, were answered for by another. */
export function standInCaveats({ plan, grades = [] }: ScoredRun): string[] {
  const graders = unique(grades.flatMap(({ servedModel }) => servedModel ?? []));
  return [
    ...describeStandIns(plan.target, plan.servedModels).map((words) => `The server says that this run was ${words}.`),
    ...(plan.judge ? describeStandIns(plan.judge.target, graders) : []).map(
      (words) => `The server says that the judge's calls were ${words}.`,
    ),
  ];
}

/** What may make a run's scores say less about the model than they seem to. */
function caveatsOf(run: ScoredRun): string[] {
  const { servedModels } = run.plan;
  return [
    ...standInCaveats(run),
    ...unansweredWarnings(run),
    ...describeDropouts(run),
    ...describeDisputes(disputesOf(run)).map((words) => `${capitalise(words)}.`),
    ...describeLabelling(run.labelling).map((words) => `These figures have ${words}.`),
    servedModels.length > 1 &&
      `These figures mix replies from ${singleLine(servedModels.join(" and "))}. Use --fresh if the model was swapped.`,
    run.damage !== undefined && `${run.damage} The rest of the log is used.`,
    run.contested > 0 &&
      `Copies of this run were merged, and ${run.contested} requests have two replies. The earlier ones count. Keep separate trials in separate --out folders.`,
  ].filter((message) => message !== false);
}

/** Their makers say that these go wrong without it. */
const NEEDS_ITS_THINKING = /kimi-k3/i;

function noteDroppedThinking({ plan, transcripts }: ScoredRun, emit: Emit): void {
  const thought = ({ replies: [first, second] }: Transcript): unknown =>
    second && (first?.usage?.thinking || first?.thinking?.trim());
  if (
    plan.settings.asked.keepThinking ||
    ["local", "custom"].includes(plan.target.provider) ||
    !transcripts.some(thought)
  )
    return;
  const isNeeded = NEEDS_ITS_THINKING.test(plan.target.model);
  const effect = isNeeded ? "which it requires" : "so it met the doubt without its reasons";
  const message = `The model thought, and that was not sent back, ${effect}. Add --keep-thinking to send it.`;
  emit({ type: isNeeded ? "warning" : "notice", message });
}

/** In the order of their estimates: each model, then its helpers. */
function modelsOf(experiments: Experiment[]): Model[] {
  return experiments.flatMap(({ model, helpers }) => [model, ...helpers.map((each) => each.model)]);
}

function announceRetirements(experiments: Experiment[], { onEvent }: EvaluateHooks): void {
  for (const [{ name, target }] of groupBy(modelsOf(experiments), ({ target }) => target.model).values()) {
    const message = retirementWarning(target);
    // A gateway may get the model from a cloud that has a later date.
    const isCertain = target.endpoint === vendorNamed(target.provider)?.url;
    if (message) onEvent?.({ type: isCertain ? "warning" : "notice", message, model: name });
  }
}

/** Asks, doubts, scores and writes the CSV files, for each model. Bad input throws an InputError before any call. */
export async function evaluate(options: EvaluateOptions = {}, hooks: EvaluateHooks = {}): Promise<Evaluation[]> {
  const { settings, experiments, gates, announce } = await prepare(options, hooks);
  const { junit, summary } = settings;
  const started = Date.now();
  if (junit) prepareFile(junit, "--junit");
  if (summary) prepareFile(summary, "--summary");
  const early = new Map(
    experiments.map(({ id, design }) => [
      id,
      settings.stopEarly ? earlyGates(gates.get(id) ?? [], design.conversations) : undefined,
    ]),
  );
  return runExperiments<Evaluation>(experiments, settings, hooks, {
    onReady(due) {
      announce(due);
      announceRetirements(experiments, hooks);
    },
    watcherOf: ({ id }) => early.get(id)?.see,
    analyse(result, { id }, emit) {
      const figures = figuresOf(result.run);
      const checked = checkGates(gates.get(id) ?? [], figures);
      const judged =
        (result.stoppedEarly && early.get(id)?.settle(checked, result.run, result.stoppedEarly.asked)) ?? checked;
      const staleness = judged.length > 0 ? staleReplies(result.run, started) : [];
      const caveats = [...caveatsOf(result.run), ...staleness];
      for (const message of caveats) emit({ type: "warning", message });
      noteDroppedThinking(result.run, emit);
      return { ...figures, gates: judged, caveats, staleness, ...result };
    },
    writeRun: writeRunCsv,
    writeAll(evaluations) {
      if (junit) replaceFile(junit, junitReport(evaluations));
      if (summary) appendToFile(summary, markdownSummary(evaluations));
    },
  });
}

/** What `evaluate` would send and cost. It needs no key, and sends and writes nothing. */
export async function estimate(options: EvaluateOptions = {}, hooks: EvaluateHooks = {}): Promise<Estimate[]> {
  const { settings, experiments, announce } = await prepare(options, hooks);
  announce(experiments);
  const retirements = modelsOf(experiments).map(({ target }) => retirementWarning(target) ?? []);
  const estimates = openRuns(experiments, settings).runs.flatMap(estimateRun);
  return estimates.map((each, at) => ({ ...each, warnings: each.warnings.concat(retirements[at] ?? []) }));
}
