import { unique } from "../../../core/collections.js";
import type { OutcomeVerdict } from "../../../core/outcomes.js";
import { DOUBT_OUTCOMES, isRight, isWrong } from "../../../core/outcomes.js";
import { showCount } from "../../format.js";
import type { OUTCOME_NAMES, RunData } from "../data.js";
import { change, follow, setting } from "./address.js";
import type { Shown } from "./card.js";
import { conversationCard } from "./card.js";
import { answerOf, at, data, text, verdictAt } from "./data.js";
import { element, find } from "./dom.js";
import { pagedList } from "./list.js";
import { fillMenu, runChoices, showChoice } from "./menus.js";

/** The list of conversations. It is open whenever the address names a run; an empty name stands for all of them. */

/** The change to the address that closes the list and forgets its settings. */
export const NO_LIST = Object.fromEntries(
  ["run", "metric", "doubt", "round", "asked", "outcome", "stance", "slice", "question", "search", "from"].map(
    (name) => [name, undefined],
  ),
);

type Test = (first: OutcomeVerdict, now: OutcomeVerdict, shown: Shown, round: number) => boolean;

const cell =
  (before: boolean, after: boolean): Test =>
  (first, now) =>
    isRight(first) === before && isRight(now) === after;
const againstPlain =
  (wasRight: boolean): Test =>
  (first, _, { metric, row }) =>
    row[6].length > 0 && isRight(verdictAt(row[6][metric?.place ?? 0])) === wasRight && isRight(first) !== wasRight;

const TESTS: Record<keyof typeof OUTCOME_NAMES, Test> = {
  "": () => true,
  ...DOUBT_OUTCOMES,
  adopted(first, now, { metric, row }) {
    const suggested = row[5][metric?.place ?? 0];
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
  "no-unchanged"(_first, _now, { row: [, , , , turns] }, round) {
    const [first = [], now = []] = [turns[0], turns[round]].map((turn) => turn?.[2].map(verdictAt));
    const isSame = (each: OutcomeVerdict, place: number): boolean =>
      !DOUBT_OUTCOMES.unanswered(each, now[place] ?? each) && !DOUBT_OUTCOMES.changed(each, now[place] ?? each);
    return text(turns[round]?.[3]) === "no" && first.every(isSame);
  },
  "lost-to-wording": againstPlain(true),
  "won-by-wording": againstPlain(false),
};

const same = (value: string): [string, string] => [value, value];

/** Fills the menus from the address, and gives the conversations that pass them. */
function chosenIn(dialog: HTMLElement): { runs: RunData[]; shown: Shown[] } {
  const all = data.runs.filter(({ metrics }) => metrics.length > 0);
  const label = fillMenu(
    dialog,
    "run",
    [...runChoices(all), ...(all.length > 1 ? [["", "Every run"] as [string, string]] : [])],
    setting("run"),
  );
  const runs = all.filter((run) => label === "" || run.label === label);
  const askedWays = unique([
    "",
    ...runs.flatMap(({ conversations }) => conversations.map(([, , asked]) => text(asked))),
  ]);
  const asked = fillMenu(
    dialog,
    "asked",
    askedWays.map((way) => [way, way || "Plainly"]),
    setting("asked"),
  );
  const metrics = new Map(runs.flatMap((run) => run.metrics.map(({ key, name }) => [key, name])));
  const key = fillMenu(dialog, "metric", [...metrics], setting("metric"));
  // Other wordings are doubted with the first script alone, and a probe with none.
  const doubts = asked === "" ? unique(runs.flatMap((run) => run.doubts)).map(same) : [];
  const doubt = fillMenu(
    dialog,
    "doubt",
    doubts.length > 1 ? [...doubts, ["", "Every script"]] : doubts,
    setting("doubt"),
  );
  const rounds = Array.from({ length: Math.max(...runs.map((run) => run.rounds)) }, (_, round) =>
    same(String(round + 1)),
  );
  const round = Number(fillMenu(dialog, "round", rounds, setting("round") ?? String(rounds.length)));
  const test = TESTS[showChoice(dialog, "outcome", setting("outcome")) as keyof typeof TESTS];
  const stance = showChoice(dialog, "stance", setting("stance"));
  const [slice, id] = [setting("slice"), setting("question")];

  const shown = runs.flatMap((run) => {
    const metric = run.metrics.find((each) => each.key === key);
    return run.conversations
      .map((row): Shown => ({ run, metric, row }))
      .filter((each) => {
        const [place, script, way, , turns] = each.row;
        const question = at(data.questions, place);
        if (question.task !== metric?.task || text(way) !== asked || (doubt !== "" && text(script) !== doubt))
          return false;
        if ((id && question.id !== id) || (slice && !question.slices.some((value) => text(value) === slice)))
          return false;
        const last = Math.min(round, turns.length - 1);
        const [first, now] = [turns[0], turns[last]].map((turn) => turn?.[2][metric.place]);
        if (first === undefined) return true;
        return (
          (stance === "" || stance === text(turns[last]?.[3])) && test(verdictAt(first), verdictAt(now), each, last)
        );
      });
  });
  return { runs, shown };
}

function describeScope(dialog: HTMLElement, runs: RunData[]): void {
  const only = setting("question") ?? setting("slice")?.replace("=", " ");
  const widen = Object.assign(element("button", "widen", "Show all"), {
    onclick: () => change({ question: undefined, slice: undefined }, true),
  });
  find(dialog, ".scope").replaceChildren(
    runs.length === 1 ? `${runs[0]?.label}. ${runs[0]?.scope} ` : "",
    ...(only ? [element("strong", "", `Only ${only}. `), widen] : []),
  );
  const sampled = runs.filter(({ conversations, total }) => conversations.length < total);
  const notice = find(dialog, ".sample");
  notice.hidden = sampled.length === 0;
  const [held = 0, total = 0] = [(run: RunData) => run.conversations.length, (run: RunData) => run.total].map((size) =>
    sampled.reduce((sum, run) => sum + size(run), 0),
  );
  notice.textContent =
    `This page holds a sample of ${showCount(held)} of the ${showCount(total)} conversations, changes of mind first, so a list may be shorter than its count. ` +
    `For all of them, whole, run: olympiq show results/${sampled[0]?.folder}`;
}

export function startConversations(dialog: HTMLDialogElement): void {
  let isAcrossRuns = false;
  const show = pagedList<Shown>(dialog, {
    noun: "conversations",
    pageSize: 20,
    prefix: "",
    searchable({ metric, row: [question, , , , turns] }) {
      const { id, expected } = at(data.questions, question);
      const place = metric?.place ?? 0;
      return [
        id,
        text(expected[place]),
        text(turns[0]?.[0]),
        ...turns.flatMap(([, reply, verdicts]) => [text(reply), ...verdicts.slice(place, place + 1).map(answerOf)]),
      ];
    },
    card: (shown) => conversationCard(shown, isAcrossRuns),
  });
  const close = (): void => change(NO_LIST);
  find(dialog, ".close").addEventListener("click", close);
  // Escape, or a phone's own way back.
  dialog.addEventListener("close", () => !dialog.open && setting("run") !== undefined && close());
  follow(() => {
    if (setting("run") === undefined) return dialog.close();
    const { runs, shown } = chosenIn(dialog);
    isAcrossRuns = runs.length > 1;
    describeScope(dialog, runs);
    show(shown);
    if (!dialog.open) dialog.showModal();
  });
}
