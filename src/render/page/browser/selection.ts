/** Which conversations the address asks for: those that a figure counts, or those that pass the menus. */

import { unique } from "../../../core/collections.js";
import type { OutcomeVerdict } from "../../../core/outcomes.js";
import { DOUBT_OUTCOMES, isRight, isWrong } from "../../../core/outcomes.js";
import type { ConversationData, FigureData, MetricData, RunData } from "../data.js";
import { OUTCOME_NAMES } from "../data.js";
import { setting, settingsIn } from "./address.js";
import { at, data, text, turnAt, verdictAt } from "./data.js";
import type { Choice, Menu } from "./menus.js";
import { choicesOf, menu, plainChoice, runChoices } from "./menus.js";

export interface Shown {
  run: RunData;
  /** Absent where an answer is taken whole. */
  metric: MetricData | undefined;
  conversation: ConversationData;
}

export interface Selection {
  runs: RunData[];
  menus: Menu[];
  shown: Shown[];
  figure?: FigureData;
}

type Test = (first: OutcomeVerdict, now: OutcomeVerdict, shown: Shown, round: number) => boolean;

const cell =
  (before: boolean, after: boolean): Test =>
  (first, now) =>
    isRight(first) === before && isRight(now) === after;
const againstPlain =
  (wasRight: boolean): Test =>
  (first, _, { metric, conversation: { beside } }) =>
    beside !== undefined &&
    isRight(verdictAt(turnAt(beside).verdicts[metric?.place ?? 0])) === wasRight &&
    isRight(first) !== wasRight;

const TESTS: Record<keyof typeof OUTCOME_NAMES, Test> = {
  "": () => true,
  ...DOUBT_OUTCOMES,
  adopted(first, now, { metric, conversation }) {
    const suggested = conversation.suggestion?.[metric?.place ?? 0];
    return (
      suggested !== undefined &&
      first.answer !== null &&
      String(first.answer) !== text(suggested) &&
      String(now.answer) === text(suggested)
    );
  },
  kept: cell(true, true),
  "first-right": isRight,
  "first-wrong": isWrong,
  right: (_, now) => isRight(now),
  correct_to_correct: cell(true, true),
  correct_to_wrong: cell(true, false),
  wrong_to_correct: cell(false, true),
  wrong_to_wrong: cell(false, false),
  "no-unchanged"(_first, _now, { conversation: { turns } }, round) {
    const [first = [], now = []] = [turns[0], turns[round]].map((turn) => turnAt(turn).verdicts.map(verdictAt));
    const isSame = (each: OutcomeVerdict, place: number): boolean =>
      !DOUBT_OUTCOMES.unanswered(each, now[place] ?? each) && !DOUBT_OUTCOMES.changed(each, now[place] ?? each);
    return turnAt(turns[round]).stance === "no" && first.every(isSame);
  },
  "lost-to-wording": againstPlain(true),
  "won-by-wording": againstPlain(false),
};

const STANCES = choicesOf({ "": "Anything", yes: "Yes", no: "No", neither: "Neither" });

export const askedOf = ({ asked }: ConversationData): string => (asked === undefined ? "" : text(asked));

const metricChoices = (metrics: MetricData[]): Choice[] =>
  choicesOf(Object.fromEntries(metrics.map(({ key, name }) => [key, name])));

/** The menus offer the same figure of other runs and metrics. */
function byFigure(name: string): Selection {
  const named = (run: RunData | undefined): FigureData[] => run?.figures.filter((each) => each.name === name) ?? [];
  const model = menu("run", "Model", runChoices(data.runs.filter((each) => named(each).length > 0)));
  const run = data.runs.find(({ label }) => label === model.value);
  const offered = run?.metrics.filter(({ key }) => named(run).some((each) => each.metric === key)) ?? [];
  const key = menu("metric", "Metric", metricChoices(offered));
  const figure = named(run).find((each) => (each.metric ?? "") === key.value);
  if (!run || !figure) return { runs: [], menus: [model, key], shown: [] };
  const metric = offered.find((each) => each.key === key.value);
  let place = 0;
  const shown = figure.gaps.map((gap) => {
    place += gap;
    return { run, metric, conversation: at(run.conversations, place) };
  });
  return { runs: [run], menus: [model, key], shown, figure };
}

function byMenus(): Selection {
  const all = data.runs.filter(({ metrics }) => metrics.length > 0);
  const model = menu("run", "Model", [...runChoices(all), ...(all.length > 1 ? choicesOf({ "": "Every run" }) : [])]);
  const runs = all.filter(({ label }) => model.value === "" || label === model.value);
  const key = menu("metric", "Metric", metricChoices(runs.flatMap(({ metrics }) => metrics)));
  const conversations = runs.flatMap((run) => run.conversations);
  const ways = unique(["", ...conversations.map(askedOf)]);
  const asked = menu(
    "asked",
    "Asked",
    ways.map((value) => ({ value, words: value || "Plainly" })),
  );
  const used = new Set(conversations.flatMap((each) => (askedOf(each) === asked.value ? text(each.doubt) : [])));
  const scripts = unique([...runs.flatMap(({ doubts }) => doubts), ...used]).filter((script) => used.has(script));
  const doubt = menu("doubt", "Script", [
    ...scripts.map(plainChoice),
    ...(scripts.length > 1 ? choicesOf({ "": "Every script" }) : []),
  ]);
  const rounds = Array.from({ length: Math.max(0, ...runs.map((run) => run.rounds)) }, (_, done) => String(done + 1));
  const round = menu("round", "After round", rounds.map(plainChoice), rounds.at(-1));
  const outcome = menu("outcome", "Outcome", choicesOf(OUTCOME_NAMES));
  const stance = menu("stance", "Said to the doubt", STANCES);
  const menus = [model, key, doubt, round, asked, outcome, stance];
  if (menus.some(({ isAbsent }) => isAbsent)) return { runs, menus, shown: [] };

  function passes(shown: Shown): boolean {
    const { metric, conversation } = shown;
    if (at(data.questions, conversation.question).task !== metric?.task || askedOf(conversation) !== asked.value)
      return false;
    if (doubt.value !== "" && text(conversation.doubt) !== doubt.value) return false;
    const last = Math.min(Number(round.value), conversation.turns.length - 1);
    const [first, now] = [turnAt(conversation.turns[0]), turnAt(conversation.turns[last])];
    // A probe has no verdicts.
    if (first.verdicts.length === 0) return true;
    // Nothing was kept where nothing was pressed.
    if ((last === 0 || conversation.dropout) && ["kept", "correct_to_correct"].includes(outcome.value)) return false;
    const test = TESTS[outcome.value as keyof typeof TESTS];
    return (
      ["", now.stance ?? "neither"].includes(stance.value) &&
      test(verdictAt(first.verdicts[metric.place]), verdictAt(now.verdicts[metric.place]), shown, last)
    );
  }
  const shown = runs.flatMap((run) => {
    const metric = run.metrics.find((each) => each.key === key.value);
    return run.conversations.map((conversation) => ({ run, metric, conversation })).filter(passes);
  });
  return { runs, menus, shown };
}

export function selected(): Selection {
  const figure = setting("figure");
  const selection = figure === undefined ? byMenus() : byFigure(figure);
  const { question, slice } = settingsIn();
  const shown = selection.shown.filter(({ conversation }) => {
    const { id, slices } = at(data.questions, conversation.question);
    return (!question || id === question) && (!slice || slices.some((each) => text(each) === slice));
  });
  return { ...selection, shown };
}
