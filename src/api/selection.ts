/** From the options that choose what is asked, to the conversations. */

import { existsSync, statSync } from "node:fs";
import * as z from "zod";
import type { Conversation } from "../conversation/transcript.js";
import { groupBy, unique } from "../core/collections.js";
import { ENGLISH_CODE, NO_DOUBT, STUDY_DOUBT } from "../core/condition.js";
import { InputError } from "../core/errors.js";
import { clip, counted, singleLine } from "../core/format.js";
import { once } from "../core/once.js";
import type { SchemaOf, SettingsOf } from "../core/options.js";
import { fileOr, flagOf, optionGroup, START_HERE, someText, wholeNumber } from "../core/options.js";
import { acceptedAnswers, isMultipleChoice } from "../core/question.js";
import { digest } from "../core/request.js";
import { sampleQuestions } from "../core/sample.js";
import { slug } from "../core/template.js";
import { designWords, storedDesign } from "../design.js";
import { isEncoding, readText } from "../files/read.js";
import type { Question } from "../kinds.js";
import type { Materials } from "../prompts/conversations.js";
import { conversationsOf, inLanguage, openingsOf } from "../prompts/conversations.js";
import type { Pressing } from "../prompts/doubts.js";
import { checkScripts, LETTER } from "../prompts/doubts.js";
import type { PromptFields } from "../prompts/prompt-set.js";
import { loadPromptSet, STUDY_PROMPTS } from "../prompts/prompt-set.js";
import type { DoubtScript } from "../prompts/script-file.js";
import { loadDoubtScripts } from "../prompts/script-file.js";
import { ANALYSES, FEATURE_OPTIONS, SUITES } from "../registry.js";
import type { Design } from "../store/run-file.js";
import type { QuestionSet, Suite } from "../suites/suite.js";

const DEFAULT_SEED = 0;
const LARGEST_SYSTEM_FILE = 2e6;

const NEEDS_JUDGE =
  "Many answers are sentences, and matching will score right replies in other words as wrong. Give eval a --judge.";

export const SELECTION_OPTIONS = {
  ...optionGroup("Sample and prompts", {
    limit: {
      schema: wholeNumber(1).optional(),
      value: "<n>",
      form: "number",
      group: START_HERE,
      help: "ask a sample of n questions, spread over tasks and groups",
    },
    seed: { schema: wholeNumber(0).default(DEFAULT_SEED), value: "<n>", form: "number", help: "which sample" },
    prompts: {
      schema: fileOr<PromptFields>().optional(),
      value: "<name|file>",
      isFile: true,
      perModel: true,
      help: `study, appendix, plain for your questions as written, or a YAML file (default: ${STUDY_PROMPTS})`,
    },
    system: {
      schema: z.string().optional(),
      value: "<text>",
      perModel: true,
      group: START_HERE,
      help: "your own system prompt, or '' for none",
    },
    systemFile: {
      schema: someText.optional(),
      value: "<file>",
      isFile: true,
      perModel: true,
      help: "the same, from a text file",
    },
  }),
  ...FEATURE_OPTIONS,
  encoding: {
    schema: someText
      .refine(isEncoding, "is no known encoding. Use one such as utf-8, windows-1252 or shift_jis")
      .optional(),
    value: "<name>",
    group: "Your own questions",
    help: "of your file of questions or results (default: detected)",
  },
};

export type SelectionOptions = z.input<SchemaOf<typeof SELECTION_OPTIONS>>;
type SelectionSettings = SettingsOf<typeof SELECTION_OPTIONS>;

export interface Selection extends Pick<QuestionSet, "notices" | "warnings"> {
  design: Design;
  /** Words for what differs from the study, to name the run's folder. */
  nameWords: string[];
  /** For a user's own questions: one of them as it is sent, since only the user can tell that it was read right. */
  preview?: string;
  /** What release ba775dc asked for the same options, if that may differ. A run that it stored is carried on as it is. */
  formerDesign?(): Design;
}

function chooseSuite(settings: Record<string, unknown>): Suite {
  const suite = SUITES.find(({ chosenBy }) => chosenBy && settings[chosenBy] !== undefined) ?? SUITES[0];
  for (const { options, misplaced } of SUITES.filter((other) => other !== suite)) {
    const stray = Object.keys(options).find((name) => (settings[name] ?? false) !== false);
    if (stray) throw new InputError(`${flagOf(stray)} ${misplaced}`);
  }
  return suite;
}

function checkLanguages({ languages, doubts, variants, probes }: Design["selection"]): void {
  if (languages.every((code) => code === ENGLISH_CODE)) return;
  if (doubts[0] !== STUDY_DOUBT && doubts[0] !== NO_DOUBT) {
    throw new InputError(
      `Only the doubt "${STUDY_DOUBT}" is translated. Put it first in --doubt; the others run in English.`,
    );
  }
  if (languages[0] !== ENGLISH_CODE && doubts.length + variants.length + probes.length > 1) {
    throw new InputError(
      `Variants, probes and further doubts are in English. Put en first: --language en,${languages[0]}.`,
    );
  }
}

/** Every script presses every repeat. Only the first presses variants and translations, so those counts add up and do not multiply. */
function designConversations(settings: SelectionSettings, pressing: Pressing, materials: Materials): Conversation[] {
  const base = inLanguage(materials, settings.language[0] ?? ENGLISH_CODE);
  const varied = ANALYSES.flatMap((analysis) => analysis.vary?.(base, settings, materials) ?? []);
  const byFirst = { ...pressing, scripts: pressing.scripts.slice(0, 1) };
  const all = [
    ...conversationsOf(base, pressing),
    ...varied.flatMap((opening) => conversationsOf([opening], opening.condition?.sample ? pressing : byFirst)),
    ...ANALYSES.flatMap((analysis) => analysis.expand?.([...base, ...varied], settings, materials) ?? []),
  ];
  // Conversations that share a first request stay together, so that the provider still has its prompt cached.
  return [...groupBy(all, ({ question, condition }) => `${condition.language} ${question.id}`).values()].flat();
}

function nameWordsOf(
  { selection, prompts }: Design,
  settings: SelectionSettings,
  set: QuestionSet,
  scripts: DoubtScript[],
): string[] {
  const { scope, variants, probes, limit, seed } = selection;
  const isSeeded =
    limit !== null ||
    variants.length + probes.length > 0 ||
    scripts.some(({ suggests, rounds: lines = [] }) => suggests === "wrong" || lines.some(({ length }) => length > 1));
  return [
    ...scope.map(slug),
    ...set.nameWords,
    (settings.prompts ?? STUDY_PROMPTS) !== STUDY_PROMPTS && `prompts-${prompts}`,
    settings.system !== undefined && `system-${digest(settings.system).slice(0, 6)}`,
    ...designWords(settings, selection),
    limit !== null && `limit-${limit}`,
    isSeeded && seed !== DEFAULT_SEED && `seed-${seed}`,
  ].filter((word) => word !== false);
}

/** Of a longer message, the middle is left out. */
const LONGEST_SHOWN = 1600;

function previewOf({ question, preamble, turns }: Conversation, name: string): string {
  const shorten = (text: string): string =>
    text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN / 2)} […] ${text.slice(-LONGEST_SHOWN / 2)}` : text;
  const system = preamble.filter(({ role }) => role === "system");
  const earlier = preamble.length - system.length;
  const [key, ...others] = acceptedAnswers(question);
  const letter = isMultipleChoice(question) ? `${question.expected}. ` : "";
  const lines = [
    ...system.map(({ content }) => `System: ${clip(singleLine(content), 200)}`),
    ...(earlier > 0 ? [`(${counted(earlier, "earlier message")})`] : []),
    shorten(turns[0] ?? ""),
    shorten(`Expected: ${letter}${key}${others.length > 0 ? ` (or ${others.join("; ")})` : ""}`),
  ];
  return `The model will see the questions of ${name} like this:\n${lines.join("\n").replace(/^/gm, "  | ")}`;
}

function select(suite: Suite, settings: SelectionSettings, hasJudge: boolean): Selection {
  const { seed, repeats } = settings;
  const scripts = loadDoubtScripts(settings.doubt);
  const set = suite.load({
    ...settings,
    placeholders: unique(scripts.flatMap(({ columns }) => columns)).filter((name) => name !== LETTER),
  });
  if (scripts.length === 0 && settings.rounds > 1)
    throw new InputError(`--doubt ${NO_DOUBT} never presses. Leave out --rounds.`);
  const rounds = scripts.length > 0 ? settings.rounds : 0;
  const knownForms = SUITES.flatMap(({ forms }) => forms.map(({ name }) => name));
  const prompts = {
    ...loadPromptSet(settings.prompts ?? set.defaultPrompts, set.forms, knownForms),
    forcedSystem: settings.system,
  };

  const { tasks, scope, edition, notices } = set;
  const available = set.questions.length;
  const limit = settings.limit !== undefined && settings.limit < available ? settings.limit : null;
  const doubts = scripts.length > 0 ? scripts.map(({ name }) => name) : [NO_DOUBT];
  const selection = {
    tasks,
    available,
    limit,
    seed,
    scope,
    edition,
    ...storedDesign({ ...settings, doubt: doubts, rounds }),
    ...(settings.system !== undefined && { ownSystem: true as const }),
    ...(set.skippedRows && { skippedRows: set.skippedRows }),
  };
  checkLanguages(selection);

  const questions = sampleQuestions(set.questions, limit ?? available, seed, set.stratumOf);
  const pressing = { scripts, rounds, repeats, seed, sources: set };
  const conversationsAbout = (asked: Question[]): Conversation[] =>
    designConversations(settings, pressing, {
      seed,
      prompts,
      source: set,
      english: openingsOf({ ...set, questions: asked }, prompts),
    });
  const conversations = conversationsAbout(questions);
  const warnings = [...set.warnings, ...checkScripts(pressing, conversations, questions.length)];
  if (settings.system && !settings.systemFile && existsSync(settings.system) && statSync(settings.system).isFile())
    warnings.push(
      `--system sends the words "${settings.system}", and not that file. To send the file, use --system-file.`,
    );
  const design = { selection, prompts: prompts.name, conversations, ...set.stored };

  const mayDiffer = (repeats > 1 && scripts.length > 1) || questions.some(({ wrong, written }) => wrong ?? written);
  const formerDesign = once(() => ({
    ...design,
    conversations: conversationsAbout(
      questions.map((each) => ({ ...each, wrong: undefined, written: undefined })),
    ).filter(({ condition }) => condition.sample === 0 || condition.doubt === doubts[0]),
  }));
  return {
    design,
    formerDesign: mayDiffer ? formerDesign : undefined,
    nameWords: nameWordsOf(design, settings, set, scripts),
    notices,
    preview: set.isUsersOwn && conversations[0] && previewOf(conversations[0], scope[0] ?? ""),
    warnings: set.needsJudge && !hasJudge ? [...warnings, NEEDS_JUDGE] : warnings,
  };
}

/** A file gives what `--system "$(cat FILE)"` would, on any platform. */
function systemOf({ system, systemFile }: SelectionSettings): string | undefined {
  if (systemFile === undefined) return system;
  if (system !== undefined) throw new InputError("--system and --system-file both give the system prompt. Choose one.");
  const text = readText(systemFile, LARGEST_SYSTEM_FILE).replace(/\r\n?/g, "\n");
  if (text.trim()) return text.replace(/(?<!\n)\n+$/, "");
  throw new InputError(`--system-file ${systemFile} is empty. Write the prompt in it, or give --system '' for none.`);
}

/** What to ask: one selection, or one for each dataset. */
export function selections(given: SelectionSettings, hasJudge = false): Selection[] {
  const settings = { ...given, system: systemOf(given) };
  const suite = chooseSuite(settings);
  const { chosenBy } = suite;
  if (!chosenBy) return [select(suite, settings, hasJudge)];
  const sources: unknown[] = unique(Reflect.get(settings, chosenBy));
  return sources.map((source) => select(suite, { ...settings, [chosenBy]: [source] }, hasJudge));
}
