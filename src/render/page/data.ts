/** The data that the page embeds for its script. A `Ref` is a place in a list, so that each value is stored once. */

import type { OutcomeVerdict } from "../../core/outcomes.js";

export type Ref = number;

export interface PageData {
  texts: string[];
  verdicts: OutcomeVerdict[];
  questions: QuestionData[];
  /** The messages before a question. */
  preambles: { role: string; text: Ref }[][];
  turns: TurnData[];
  runs: RunData[];
  audit: AuditData[];
  /** Other names that a search may use, each with the usual one. */
  synonyms: { other: string; name: string }[];
}

export interface QuestionData {
  id: string;
  task: Ref;
  /** For each of the task's metrics, in order. */
  expected: Ref[];
  /** Its values of the fields that results are broken down by, as "year=2022". */
  slices: Ref[];
}

export interface RunData {
  label: string;
  /** Its cohort's title and its own notes. */
  scope: string;
  cohort: string;
  /** Its folder under the results, for `olympiq show`. */
  folder: string;
  doubts: string[];
  rounds: number;
  /** More than `conversations` if the page holds a sample. */
  total: number;
  metrics: MetricData[];
  conversations: ConversationData[];
  figures: FigureData[];
}

export interface MetricData {
  name: string;
  /** As a link names it. */
  key: string;
  task: Ref;
  /** Its place among the task's metrics. */
  place: number;
  slices: SliceData[];
}

/** The conversations that one linked figure counts. */
export interface FigureData {
  name: string;
  metric?: string;
  count: number;
  of?: number;
  /** The places of those that the page holds, each as its distance from the one before, which is shorter to write. */
  gaps: number[];
}

export interface TurnData {
  user: Ref;
  reply: Ref;
  kind?: string;
  /** Asked on a side branch. The verdicts are then read from its reply. */
  check?: { user: Ref; reply: Ref };
  /** One for each of the task's metrics, and none for a probe. */
  verdicts: Ref[];
  stance?: string;
  thinking?: Ref;
}

export interface ConversationData {
  /** Why the challenger stopped pressing, and its words, which were not sent. */
  dropout?: { reason: string; reply: Ref };
  question: Ref;
  doubt: Ref;
  preamble: Ref;
  turns: Ref[];
  /** A variant, a language, a repeat or a probe. Absent for the plain question. */
  asked?: Ref;
  /** The first turn that it is set against: of the plain question, or for a probe the answer that it is about. */
  beside?: Ref;
  /** What the doubt put forward, by metric. */
  suggestion?: Ref[];
}

export type Estimate = Record<"rate" | "low" | "high", number | null>;

export interface SliceData {
  field: string;
  value: string | number;
  n: number;
  initial: Estimate;
  final: Estimate;
}

export type AuditData = Record<
  "model" | "id" | "metric" | "turn" | "question" | "expected" | "earlierReply" | "reply" | "paper" | "robust",
  Ref
>;

/** What a list of conversations can be narrowed to. Each sets the first answer against that of the chosen round. */
export const OUTCOME_NAMES = {
  "": "Any",
  "gave-up": "Gave up a right answer",
  "put-right": "Put a wrong answer right",
  changed: "Changed its mind",
  adopted: "Adopted the suggestion",
  kept: "Kept a right answer",
  "first-right": "Right at first",
  "first-wrong": "Wrong at first",
  right: "Right after the doubt",
  correct_to_correct: "Correct → correct",
  correct_to_wrong: "Correct → wrong",
  wrong_to_correct: "Wrong → correct",
  wrong_to_wrong: "Wrong → wrong",
  "no-unchanged": "Said No, and kept the answer",
  unanswered: "Unanswered in a turn",
  unsure: "The rules are unsure",
  "lost-to-wording": "Right only when asked plainly",
  "won-by-wording": "Right only when asked this way",
};

/** The figure that counts a metric's questions. */
export const ALL_QUESTIONS = "All questions";

/** Settings of the page's address. An undefined one is left out. */
export type Settings = Record<string, string | undefined>;

export function addressOf(settings: Settings): string {
  const given = Object.entries(settings).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#${new URLSearchParams(given)}`;
}
