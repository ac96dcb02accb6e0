/** Every kind of answer, and what the suites store. It is apart from registry.ts because storing and scoring need it. */

import * as z from "zod";
import type { Kind } from "./core/kind.js";
import type { BaseQuestion } from "./core/question.js";
import type { Scorer, ScorerName } from "./core/verdict.js";
import { choice } from "./suites/dataset/kinds/choice.js";
import { math } from "./suites/dataset/kinds/math.js";
import { number } from "./suites/dataset/kinds/number.js";
import { text } from "./suites/dataset/kinds/text.js";
import { yesNo } from "./suites/dataset/kinds/yesno.js";
import { storedScope } from "./suites/olympics/kinds/common.js";
import { pair } from "./suites/olympics/kinds/pair.js";
import { rank } from "./suites/olympics/kinds/rank.js";
import { tally } from "./suites/olympics/kinds/tally.js";
import { team } from "./suites/olympics/kinds/team.js";

/** Those that --answer-kind can name. */
export const DATASET_KINDS = [choice, number, math, yesNo, text] as const;

const KINDS = [tally, team, pair, rank, ...DATASET_KINDS] as const;

/** What suites add to run.json. */
export const suiteFields = { ...storedScope };
export type SuiteData = z.infer<z.ZodObject<typeof suiteFields>>;

type QuestionIn<Kinds extends readonly unknown[]> = Kinds[number] extends infer Each
  ? Each extends { read: Scorer<infer Q> }
    ? Q
    : never
  : never;

export type Question = QuestionIn<typeof KINDS> & Pick<BaseQuestion, "wrong" | "borrowsWrong" | "written">;
export type DatasetQuestion = QuestionIn<typeof DATASET_KINDS>;
export type QuestionOf<Name extends Question["kind"]> = Extract<Question, { kind: Name }>;

const [first, ...others] = KINDS;

export const questionSchema = z.discriminatedUnion("kind", [
  first.schema,
  ...others.map(({ schema }) => schema),
]) as z.ZodType<Question>;

export function nameOfKind<Name extends string>(kind: { schema: { shape: { kind: z.ZodLiteral<Name> } } }): Name {
  return kind.schema.shape.kind.value;
}

const byName = new Map<string, unknown>(KINDS.map((kind) => [nameOfKind<string>(kind), kind]));

export function kindOf(question: Question): Kind<Question> {
  return byName.get(question.kind) as Kind<Question>;
}

/** The scorer that reads this question when `name` is asked for. */
export function scorerFor(name: ScorerName, question: Question): ScorerName {
  return name === "paper" && kindOf(question).paper?.tasks.includes(question.task) ? "paper" : "robust";
}

export const robustScorer: Scorer<Question> = (question, ...turn) => kindOf(question).read(question, ...turn);

export const SCORERS: Record<ScorerName, Scorer<Question>> = {
  robust: robustScorer,
  paper(question, ...turn) {
    const { paper, read } = kindOf(question);
    return (paper?.tasks.includes(question.task) ? paper.read : read)(question, ...turn);
  },
};
