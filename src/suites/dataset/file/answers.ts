/** Gives each question its kind and its right answer. */

import { countOf, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { letterOf } from "../../../core/question.js";
import type { DatasetQuestion } from "../../../kinds.js";
import { DATASET_KINDS, nameOfKind } from "../../../kinds.js";
import type { Key } from "../kinds/common.js";
import { isFormula } from "../kinds/math.js";
import { lastBoxed, looksSame, normalForm } from "../reading/latex.js";
import type { Source } from "./bad-rows.js";
import { eachRow, RowError } from "./bad-rows.js";
import type { Draft } from "./draft.js";
import { readKeys } from "./keys.js";
import { labelsOf, withLabels, YES_OR_NO } from "./labels.js";
import type { FileLayout } from "./layout.js";
import { finalAnswer, numberOf, readNumbers } from "./numbers.js";
import { REFERS_TO_OPTIONS, withInlineOptions, withMixedOptions, withoutLabels } from "./options.js";

export interface Keyed {
  draft: Draft;
  key: Key<DatasetQuestion>;
}

export interface KeyOptions {
  keyBase?: 0 | 1;
  answerKind?: DatasetQuestion["kind"];
  seed?: number;
}

/** A row's own wrong answers, if it has any. `spell` gives undefined for one that cannot be suggested. */
function wrongField<Spelled>({ wrong }: Draft, spell: (answer: string) => Spelled | undefined): { wrong?: Spelled[] } {
  return wrong.length > 0 ? { wrong: unique(wrong.flatMap((answer) => spell(answer) ?? [])) } : {};
}

/** The key under the kind that --answer-kind names, or else under the first kind that takes the row. */
function openKey(draft: Draft, forced: KeyOptions["answerKind"]): Keyed["key"] {
  const { answers, wrong, options } = draft;
  const formulaFor = (answer: string): string | undefined =>
    answers.some((right) => looksSame(finalAnswer(right), finalAnswer(answer)))
      ? undefined
      : normalForm(finalAnswer(answer));
  const [expected = "", ...aliases] = unique(answers.map(finalAnswer));
  const row = { expected, aliases, wrong: unique(wrong) };
  const kinds = DATASET_KINDS.filter((kind) => !forced || nameOfKind<string>(kind) === forced);
  for (const kind of kinds) {
    const key = kind.keyOf?.(row, forced !== undefined);
    if (key) return key.kind === "math" && options.length === 0 ? { ...key, ...wrongField(draft, formulaFor) } : key;
  }
  throw new RowError(
    `"${expected}" is not ${kinds[0]?.description}. Correct it, or leave out --answer-kind ${forced}.`,
  );
}

/** The share of keys at which a file is one of numbers, or of maths, despite the rest. */
const MOSTLY = 0.75;

/** The kind that each row has from the file as a whole. Where it has none, the row's own key decides. */
function kindsOf(drafts: Draft[]): KeyOptions["answerKind"][] {
  const keys = drafts.map(({ answers }) => finalAnswer(answers[0]));
  const areBoxed = drafts.map(({ answers }) => lastBoxed(answers[0]) !== undefined);
  const areNumbers = drafts.map(
    (draft, at) => !areBoxed[at] && (numberOf(draft, ".") ?? numberOf(draft, ",")) !== undefined,
  );
  const areFormulas = keys.map((key, at) => areBoxed[at] === true || (!areNumbers[at] && isFormula(key)));
  const [numbers, formulas] = [countOf(areNumbers, Boolean), countOf(areFormulas, Boolean)];
  // A file of codes is text, though most of them could be numbers.
  const areCodes = keys.some((key) => /^0\d{3,}$/.test(key)) || keys.every((key) => /^0\d/.test(key));
  if (numbers >= MOSTLY * drafts.length && !areCodes) {
    return keys.map((_, at) => (areNumbers[at] ? "number" : areFormulas[at] ? "math" : undefined));
  }
  return keys.map(() => (formulas > 0 && numbers + formulas >= MOSTLY * drafts.length ? "math" : undefined));
}

/** Gives options to the rows that should have them, and leaves open those that should not. */
function withOptions(
  source: Source,
  all: Draft[],
  { roles, known }: FileLayout,
  { answerKind, seed = 0 }: KeyOptions,
): { drafts: Draft[]; labels?: string[] } {
  const labelled = all.map(withoutLabels);
  const drafts = answerKind && answerKind !== "choice" ? labelled : withInlineOptions(labelled);
  const labels = !answerKind || answerKind === "choice" ? labelsOf(drafts, roles.answer[0] ?? "") : undefined;
  if (labels) return { drafts: drafts.map((draft) => withLabels(draft, labels)), labels };
  const withTheirOwn = eachRow(source, drafts, (draft): Draft => {
    const { options, answers, wrong, needsMixing, text, messages } = draft;
    if (options.length > 0) return draft;
    const isWanted = answerKind
      ? answerKind === "choice"
      : ![answers[0], ...wrong].every((each) => YES_OR_NO.test(each)) &&
        (needsMixing || known?.answerKind === "choice" || (roles.aliases.length === 0 && REFERS_TO_OPTIONS.test(text)));
    if (isWanted && wrong.length > 0 && !messages) return withMixedOptions(draft, seed);
    if (answerKind !== "choice") return draft;
    throw new RowError(
      "has no options. Name their columns with --column choices=NAME,NAME or wrong=NAME,NAME, or leave out --answer-kind.",
    );
  });
  return { drafts: withTheirOwn };
}

export function readAnswers(
  source: Source,
  all: Draft[],
  layout: FileLayout,
  options: KeyOptions,
): { keyed: Keyed[]; notes: string[] } {
  const { path } = source;
  const { answerKind } = options;
  const { drafts, labels } = withOptions(source, all, layout, options);
  const withKeys = drafts.filter((draft) => draft.options.length > 0 && draft.rightOption === undefined);
  if (options.keyBase !== undefined && withKeys.length === 0 && drafts.length > 0) {
    throw new InputError(
      `${path} has no options for --key-base to count. Name their columns with --column choices=NAME,NAME, or leave it out.`,
    );
  }
  const keys =
    withKeys.length > 0
      ? readKeys(source, withKeys, layout.roles, options.keyBase ?? layout.known?.keyBase)
      : undefined;

  const keyed = new Map<string, Keyed>();
  const open: Draft[] = [];
  for (const draft of drafts) {
    const place = draft.rightOption ?? keys?.places.get(draft);
    if (draft.options.length === 0) open.push(draft);
    else if (place === undefined) continue;
    else if (!answerKind || answerKind === "choice") {
      const { options: shown, written, rightOption } = draft;
      const letterFor = (answer: string): string | undefined => {
        const other = keys?.placeOf?.(answer, draft) ?? -1;
        return other < 0 || shown[other] === shown[place] ? undefined : letterOf(other);
      };
      const wrong = rightOption === undefined && wrongField(draft, letterFor);
      const key = {
        kind: "choice" as const,
        expected: letterOf(place),
        options: shown,
        ...wrong,
        ...(written && { written }),
      };
      keyed.set(draft.at, { draft, key });
    } else
      open.push({
        ...draft,
        answers: [draft.options[place] ?? ""],
        isTyped: false,
        wrong: draft.options,
        otherKeys: [],
      });
  }

  const kinds = new Map((answerKind ? open.map(() => answerKind) : kindsOf(open)).map((kind, at) => [open[at], kind]));
  const numeric = eachRow(
    source,
    open.filter((draft) => kinds.get(draft) === "number"),
    (draft) => {
      if ((numberOf(draft, ".") ?? numberOf(draft, ",")) !== undefined) return draft;
      throw new RowError(
        `"${draft.answers.join("; ").slice(-80)}" is not one number of at most 15 digits. Correct it, or leave out --answer-kind number.`,
      );
    },
  );
  const numbers =
    numeric.length > 0 ? readNumbers(path, numeric, answerKind === "number", Boolean(layout.isWorkbook)) : undefined;
  const mark = numeric.every((draft, at) => numberOf(draft, ".") === numbers?.values[at]) ? "." : ",";
  for (const [at, draft] of numeric.entries()) {
    const expected = numbers?.values[at] ?? 0;
    const numberFor = (answer: string): number | undefined => {
      const value = numberOf({ ...draft, answers: [answer] }, mark);
      return value === expected ? undefined : value;
    };
    const wrong = draft.options.length === 0 && wrongField(draft, numberFor);
    keyed.set(draft.at, { draft, key: { kind: "number", expected, ...wrong } });
  }
  eachRow(
    source,
    open.filter((draft) => kinds.get(draft) !== "number"),
    (draft) => keyed.set(draft.at, { draft, key: openKey(draft, kinds.get(draft)) }),
  );

  const mixed = !labels && drafts.some(({ rightOption }) => rightOption !== undefined);
  const notes = [
    keys?.note,
    numbers?.note,
    labels && `The keys are ${labels.length} labels, which are shown as options. --answer-kind text asks without them.`,
    mixed ? "Right and wrong answers are shown as options, in an order set by --seed." : undefined,
  ];
  return { keyed: drafts.flatMap(({ at }) => keyed.get(at) ?? []), notes: notes.filter((note) => note !== undefined) };
}
