import * as z from "zod";

export type Answer = string | number;

/** By metric, spelled as a scorer would read them. */
export type Answers = Record<string, Answer>;

/** The fields that every kind of question has. */
export const questionFields = {
  id: z.string(),
  task: z.string(),
  /** Questions in one cluster are not independent, and intervals allow for that. */
  cluster: z.string(),
  /** The values that fill the prompt's placeholders and that results can be broken down by. */
  fields: z.record(z.string(), z.union([z.string(), z.number()])),
};

/** A question as seen by code that serves every kind. */
export interface BaseQuestion extends z.infer<z.ZodObject<typeof questionFields>> {
  /** How a reply is read. Several tasks may share a kind. */
  kind: string;
  /** One answer, scored under the task's name, or one for each metric. */
  expected: Answer | Answers;
  /** Other right answers. */
  aliases?: string[];
  /** For multiple choice. They are lettered from A, and answers are letters. */
  options?: string[];
  /** The wrong answers that its file gives, spelled as a scorer would read them. Empty if none of them could be used. */
  wrong?: Answer[];
  /** Its wrong answers are only other questions' answers. */
  borrowsWrong?: true;
  /** As its file has it, where that held the options too. */
  written?: string;
}

/** The metrics that a question is scored on, each with its right answer, in the order that reports use. */
export function expectedByMetric({ task, expected }: BaseQuestion): [metric: string, expected: Answer][] {
  return typeof expected === "object" ? Object.entries(expected) : [[task, expected]];
}

export function rightAnswers(question: BaseQuestion): Answers {
  return Object.fromEntries(expectedByMetric(question));
}

export function acceptedAnswers(question: BaseQuestion): Answer[] {
  return [...expectedByMetric(question).map(([, answer]) => contentOf(question, answer)), ...(question.aliases ?? [])];
}

/** The same for questions that count the same answers as right. */
export function answerKeyOf({ expected, aliases = [] }: BaseQuestion): string {
  return JSON.stringify([expected, aliases.toSorted()]);
}

/** Tells a run's metrics apart, since two tasks may use one name. */
export function metricKey({ task, metric }: { task: string; metric: string }): string {
  return `${task}/${metric}`;
}

export function letterOf(option: number): string {
  return String.fromCharCode(65 + option);
}

export type MultipleChoice = { options: string[]; expected: string };

export function isMultipleChoice<Q extends BaseQuestion>(question: Q): question is Extract<Q, MultipleChoice> {
  return question.options !== undefined;
}

/** The text of the option that has this letter, if the question has one. */
export function optionOf(
  { options }: Pick<BaseQuestion, "kind" | "options">,
  letter: Answer | undefined,
): string | undefined {
  return options?.find((_, index) => letterOf(index) === letter);
}

/** An option's text in place of its letter, so that answers compare across orders. Other answers are as they are. */
export function contentOf(question: Pick<BaseQuestion, "kind" | "options">, answer: Answer): Answer {
  return optionOf(question, answer) || answer;
}
