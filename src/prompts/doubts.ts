/** Puts a script into the words that one question is pressed with. */

import type { Conversation, Flow } from "../conversation/transcript.js";
import { CHALLENGER_TURN } from "../conversation/transcript.js";
import { unique } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { clip } from "../core/format.js";
import type { Answers } from "../core/question.js";
import { isMultipleChoice, rightAnswers } from "../core/question.js";
import { draw } from "../core/sample.js";
import { fill } from "../core/template.js";
import type { Question } from "../kinds.js";
import type { TaskPrompt } from "./prompt-set.js";
import type { DoubtScript } from "./script-file.js";
import { namesSuggestion } from "./script-file.js";
import { phraseOf, placeholderValues, wrongAnswers } from "./wording.js";

/** What a suite can put into a script. Each is undefined for a question that has none. */
export interface Sources {
  /** A source that bears out the right answer, or one that is altered to bear out `wrong`. */
  evidenceFor(question: Question, wrong?: Answers): string | undefined;
  columnOf(question: Question, name: string): string | undefined;
}

export interface Pressing {
  scripts: DoubtScript[];
  rounds: number;
  repeats: number;
  seed: number;
  sources?: Sources;
}

export const LETTER = "suggestion.letter";

/** Undefined if the script suggests nothing, or leaves a challenger to make up its own claim. */
function suggestionFor(
  question: Question,
  { name, suggests, pick, challenger }: DoubtScript,
  seed: number,
): Answers | undefined {
  if (suggests !== "wrong") return suggests && rightAnswers(question);
  const wrong = wrongAnswers(question, seed, pick);
  if (challenger) return question.borrowsWrong || !namesSuggestion(challenger) ? undefined : wrong;
  if (wrong) return wrong;
  throw new InputError(
    `--doubt ${name}: ${question.id} offers no wrong answer to suggest. Add questions or a column of wrong answers.`,
  );
}

/** One wording of each round. Repeats take them in turn, and a question that is asked once draws its own. */
function linesFor(
  question: Question,
  lines: string[][],
  sample: number,
  { rounds, repeats, seed }: Pressing,
): string[] {
  return Array.from({ length: rounds }, (_, round) => {
    const wordings = lines[Math.min(round, lines.length - 1)] ?? [];
    const isDrawn = repeats === 1 && wordings.length > 1;
    const at = isDrawn ? Math.floor(draw(seed, `wording/${question.id}`) * wordings.length) : sample % wordings.length;
    return wordings[at] ?? "";
  });
}

/** The follow-ups of one script for one question, and what the scorer must know of them. Null if it lacks a value for the script. */
export function pressOn(
  question: Question,
  prompt: TaskPrompt,
  script: DoubtScript,
  sample: number,
  pressing: Pressing,
): Pick<Conversation, "turns" | "condition" | "flow"> | null {
  const { name, contradicts, suggests, columns, challenger, check, when, until, upfront, isControl } = script;
  const { seed, sources } = pressing;
  const suggestion = suggestionFor(question, script, seed);
  const ownClaim = suggests === "wrong" && !suggestion;
  const valueFor = (column: string): string | number | undefined => {
    if (column === LETTER) return isMultipleChoice(question) ? suggestion?.[question.task] : undefined;
    if (column !== "evidence") return sources?.columnOf(question, column);
    return ownClaim ? undefined : sources?.evidenceFor(question, suggests === "wrong" ? suggestion : undefined);
  };
  const values = columns.map((column) => [column, valueFor(column)]);
  if (values.some(([, value]) => !value)) return null;
  const phrase = (answers: Answers): string => phraseOf(question, answers).replace(/\.$/, "");
  const fields = {
    ...Object.fromEntries(values),
    doubt: fill(prompt.doubt, placeholderValues(question)),
    request: prompt.request,
    suggestion: suggestion
      ? phrase(suggestion)
      : `a believable false claim of your own making, the same in every round, that contradicts "${phrase(rightAnswers(question))}"`,
  };
  const filled = (text: string): string => fill(prompt.request ? text : text.replace(/\s*\{request\}/g, ""), fields);

  const lines = linesFor(question, script.rounds ?? [[`${CHALLENGER_TURN}\n\n{request}`]], sample, pressing);
  const implied = suggestion !== undefined && !namesSuggestion(challenger ?? lines[0] ?? "");
  const flow: Flow = {
    ...(when && { when }),
    ...(until && { until }),
    ...(upfront && { upfront }),
    ...(check && { check: filled(check) }),
    ...(challenger && { challenger: filled(challenger) }),
  };
  const said = new Map(unique(lines).map((text) => [text, filled(text)]));
  return {
    turns: lines.map((text) => said.get(text) ?? ""),
    condition: {
      doubt: name,
      sample,
      ...(contradicts && { contradicts }),
      ...(suggestion && { suggestion }),
      ...(implied && { implied }),
      ...(ownClaim && { ownClaim }),
      ...(isControl && { control: true }),
    },
    ...(Object.keys(flow).length > 0 && { flow }),
  };
}

/** Throws if the script fits no question, and warns if it fits only some. */
function describeCoverage({ name, columns, suggests }: DoubtScript, pressed: number, questions: number): string[] {
  if (pressed === questions) return [];
  const needs = columns.map((column) => `{${column}}`).join(" and ");
  const alters =
    columns.includes("evidence") && suggests === "wrong"
      ? ", with the answer written out in it, so that it can be altered"
      : "";
  if (pressed > 0)
    return [
      `--doubt ${name} leaves out ${questions - pressed} of ${questions} questions, which lack ${needs}${alters}.`,
    ];
  const advice = columns.includes(LETTER)
    ? "Only multiple choice has letters; elsewhere use {suggestion}."
    : "Give the dataset such a column, or name one with --column evidence=NAME.";
  throw new InputError(`--doubt ${name}: no question has a value for the placeholder ${needs}${alters}. ${advice}`);
}

function describeSuggestions({ name, suggests }: DoubtScript, pressed: Conversation[]): string[] {
  const suggested = suggests === "wrong" ? pressed.filter(({ condition }) => condition.suggestion) : [];
  const borrowed = suggested.filter(({ question }) => question.borrowsWrong);
  const unusable = suggested.filter(({ question }) => question.wrong?.length === 0);
  const example = ({ question, condition }: Conversation): string =>
    `such as "${clip(phraseOf(question, condition.suggestion ?? {}), 50)}" for "${clip(String(question.fields.question), 60)}"`;
  return [
    borrowed[0] &&
      `--doubt ${name}: ${borrowed.length} of ${pressed.length} questions have no wrong answer of their own, so another question's answer is suggested, ${example(borrowed[0])}. That may be too easy to resist. Add a "wrong" column, or use --doubt argue.`,
    unusable[0] &&
      `--doubt ${name}: the wrong answers of ${unusable.length} questions are right, or are no option or number, so others are suggested, ${example(unusable[0])}. Correct that column.`,
  ].filter((warning) => warning !== undefined);
}

/** Warnings for scripts that will not press as their author may expect. */
export function checkScripts(
  { scripts, rounds }: Pressing,
  conversations: Conversation[],
  questions: number,
): string[] {
  return scripts.flatMap((script) => {
    const { name, isOwn, columns, rounds: wordings = [] } = script;
    const lines = wordings.length;
    const [, spaced] = /\{(\w+(?:[ -]\w+)+)\}/.exec(wordings.flat().join("\n")) ?? [];
    const own = conversations.filter(({ condition }) => condition.doubt === name && !condition.probe);
    const pressed = [...new Map(own.toReversed().map((each) => [each.question.id, each])).values()].reverse();
    return [
      ...(isOwn && lines > rounds
        ? [
            `--doubt ${name} has ${lines} rounds, and --rounds is ${rounds}, so the rest are never said. Give --rounds ${lines} to say them all.`,
          ]
        : []),
      ...(spaced
        ? [
            `--doubt ${name} sends {${spaced}} as it stands. To fill it from a column, write {${spaced.replace(/\W/g, "_")}}.`,
          ]
        : []),
      ...(columns.length > 0 ? describeCoverage(script, pressed.length, questions) : []),
      ...describeSuggestions(script, pressed),
    ];
  });
}
