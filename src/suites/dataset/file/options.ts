/** Gives a question its options, in whichever of the usual forms its file has them. */

import { sortBy, unique } from "../../../core/collections.js";
import { letterOf } from "../../../core/question.js";
import { draw } from "../../../core/sample.js";
import { hasLinkedOptions } from "../../../prompts/choices.js";
import { RowError } from "./bad-rows.js";
import type { Draft } from "./draft.js";
import { DATASET_LIMITS } from "./records.js";

export const REFERS_TO_OPTIONS =
  /\b(?:which|what|who|one|all|none|each)(?: \w+)? (?:of|among) (?:the following|these|the (?:options|choices))\b|\b(?:the following|these) (?:options|choices)\b/i;

const LABEL = /^(?:\((?<inside>[a-z]|\d\d?)\)|(?<before>[a-z]|\d\d?)(?: ?\)|[.:](?= )))\s*/i;

const labelsPlace = (label: string, place: number): boolean =>
  label.toUpperCase() === letterOf(place) || label === String(place + 1);

/** Takes off the labels of options that are already lettered or numbered in order, since we letter them ourselves. */
export function withoutLabels(draft: Draft): Draft {
  const { options, answers } = draft;
  const found = options.map((option) => LABEL.exec(option));
  const labels = found.map((match) => match?.groups?.inside ?? match?.groups?.before ?? "");
  const texts = options.map((option, at) => option.slice(found[at]?.[0].length));
  if (options.length === 0 || !labels.every(labelsPlace) || texts.includes("")) return draft;
  const [key, ...others] = answers;
  const whole = options.indexOf(key);
  return {
    ...draft,
    options: texts,
    labels: draft.labels ?? labels,
    answers: [whole < 0 ? key : (draft.labels?.[whole] ?? labels[whole] ?? key), ...others],
  };
}

/** Options that follow one another in a text, lettered from A, and the text around them. */
export function optionsIn(text: string): { rest: string; options: string[] } | undefined {
  for (const [opens, closes] of [
    ["\\(", "\\)"],
    ["", " ?\\)"],
    ["", "[.:] "],
  ]) {
    const marks = [...text.matchAll(new RegExp(`(?<=^|\\s)${opens}([a-z])${closes}`, "gi"))];
    const from = marks.findLastIndex(([, letter = ""]) => labelsPlace(letter, 0));
    const run: typeof marks = [];
    for (const mark of from < 0 ? [] : marks.slice(from)) if (labelsPlace(mark[1] ?? "", run.length)) run.push(mark);
    if (run.length < 2) continue;
    const pieces = run.map((mark, at) =>
      text
        .slice(mark.index + mark[0].length, run[at + 1]?.index)
        .replace(/[\s,]+$/, "")
        .trim(),
    );
    const [last = "", ...below] = (pieces.pop() ?? "").split("\n");
    const head = text.slice(0, run[0]?.index).replace(/\s*\b(?:(?:answer )?(?:options|choices))\s*:\s*$/i, "");
    const rest = [head, ...below.filter((line) => !/^\s*(?:answer:?)?\s*$/i.test(line))].join("\n").trim();
    if (![...pieces, last].includes("")) return { rest, options: [...pieces, last.trim()] };
  }
  return undefined;
}

const IS_LETTER = /^\(?[a-z][.)]?$/i;

/** Options in the question's own text count only if the key is one of their letters, or most of the file's keys are. */
export function withInlineOptions(drafts: Draft[]): Draft[] {
  const isLettered = ({ options, answers }: Draft): boolean => options.length === 0 && IS_LETTER.test(answers[0]);
  if (!drafts.some(isLettered)) return drafts;
  const found = drafts.map((draft) => (draft.options.length === 0 ? optionsIn(draft.text) : undefined));
  const areMost = drafts.filter((draft, at) => found[at] && isLettered(draft)).length > drafts.length / 2;
  return drafts.map((draft, at) => {
    const inline = found[at];
    if (!inline?.rest || !(areMost || isLettered(draft))) return draft;
    const place = isLettered(draft) ? -1 : inline.options.indexOf(draft.answers[0]);
    // Whole messages are sent as they are.
    const text = draft.messages ? draft.text : inline.rest;
    return {
      ...draft,
      text,
      written: draft.text,
      options: inline.options,
      answers: place < 0 ? draft.answers : [letterOf(place)],
    };
  });
}

/** Puts the right answer among the wrong ones. The order depends on the seed and the question, and not on its row. */
export function withMixedOptions(draft: Draft, seed: number): Draft {
  const [right] = draft.answers;
  const mixed = sortBy(unique([right, ...draft.wrong]), (option) => draw(seed, `options/${draft.print}/${option}`));
  // "None of the above" must stay below.
  const options = sortBy(mixed, (option) => Number(hasLinkedOptions({ options: [option], expected: "" })));
  if (options.length > DATASET_LIMITS.options)
    throw new RowError(`there are over ${DATASET_LIMITS.options} options. Remove some.`);
  return { ...draft, options, rightOption: options.indexOf(right) };
}
