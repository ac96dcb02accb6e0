/** What a judge is asked, and how its grades replace the verdicts of matching. */

import * as z from "zod";
import type { Exchange, ScoredTranscript, Transcript } from "../core/conversation.js";
import { contextOf } from "../core/conversation.js";
import { InputError } from "../core/errors.js";
import type { Answer } from "../core/question.js";
import { acceptedAnswers, expectedByMetric, rightAnswers } from "../core/question.js";
import type { Reply } from "../core/reply.js";
import { isBlank } from "../core/reply.js";
import type { Message } from "../core/request.js";
import { fill, placeholdersOf } from "../core/template.js";
import type { Reading, Verdict } from "../core/verdict.js";
import { isWithdrawn, noAnswer, WITHDRAWN } from "../core/verdict.js";
import { packagePath } from "../files/package.js";
import { parseInput } from "../files/parse.js";
import { readText, readYaml } from "../files/read.js";
import type { Question } from "../kinds.js";
import { kindOf } from "../kinds.js";
import { phraseOf } from "../prompts/wording.js";
import { scoreTranscript } from "./read.js";

export const judgePromptSchema = z.object({
  system: z.string(),
  earlier: z.string(),
  request: z.string(),
  /** The user's own rubric, which applies to every kind of answer. */
  gradesAll: z.literal(true).optional(),
});
export type JudgePrompt = z.infer<typeof judgePromptSchema>;

export type Grade = "correct" | "wrong" | "unreadable";

const LONGEST_GRADE = 80;
const BY_LETTER = new Map<string, Grade>([
  ["A", "correct"],
  ["B", "wrong"],
  ["C", "unreadable"],
]);
const BY_WORDS = new Map<string, Grade>([
  ["correct", "correct"],
  ["incorrect", "wrong"],
  ["wrong", "wrong"],
  ["no answer", "unreadable"],
  ["no answer given", "unreadable"],
]);
const PUNCTUATION = /[\s*_`"'()[\].,:!–—-]+/g;
const LEAD = /^(?:(?:that|this|it) (?:is|s)|(?:the |my |final )?(?:grade|verdict|answer)(?: is)?) /i;
/** In lower case only, and only before a letter. */
const ARTICLE = /^an? (?=[ABC]\b)/;

/** The judge's grade, if its whole reply is a grade and nothing more. There is no default. */
export function readGrade({ text, finish }: Pick<Reply, "text" | "finish">): Grade | undefined {
  if (finish !== "stop" || text.trim().length > LONGEST_GRADE) return undefined;
  const said = text.replace(PUNCTUATION, " ").trim().replace(LEAD, "").replace(ARTICLE, "");
  const [first = "", ...rest] = said.split(" ");
  const letter = BY_LETTER.get(first);
  if (!letter) return BY_WORDS.get(said.toLowerCase());
  return rest.length === 0 || BY_WORDS.get(rest.join(" ").toLowerCase()) === letter ? letter : undefined;
}

const RUBRIC_HEADING = "Follow this rubric. Where it differs from the rules above, it wins.";
const LAST_LINE = /\n\n[^\n]*$/;

/** `rubric` is a user's file: rules in plain text, or YAML with the fields of the built-in prompt that it replaces. */
export function loadJudgePrompt(rubric?: string): JudgePrompt {
  const schema = judgePromptSchema.omit({ gradesAll: true }).strict();
  const path = packagePath("prompts", "parts", "judge.yaml");
  const prompt = parseInput(schema, readYaml(path), path, "Mend it, or reinstall olympiq.");
  if (rubric === undefined) return prompt;
  const withRules = (text: string): Partial<typeof prompt> => {
    if (placeholdersOf(text).includes("reply")) return { request: text };
    return { system: prompt.system.replace(LAST_LINE, (last) => `\n\n${RUBRIC_HEADING}\n${text}${last}`) };
  };
  const given = /\.(?:ya?ml|json)$/i.test(rubric)
    ? readYaml(rubric)
    : readText(rubric, 1e6).replace(/\r\n?/g, "\n").trim();
  if (!given) throw new InputError(`${rubric} is empty. Write the judge's rules in it.`);
  const advice = "Write the rules in a text file, or give the fields of prompts/parts/judge.yaml.";
  const own = {
    ...prompt,
    ...(typeof given === "string" ? withRules(given) : parseInput(schema.partial(), given, rubric, advice)),
  };
  const used = placeholdersOf(own.request);
  const unknown = used.find((name) => !["question", "answers", "earlier", "reply"].includes(name));
  if (unknown)
    throw new InputError(
      `${rubric}: unknown placeholder {${unknown}}. Use {question}, {answers}, {earlier} and {reply}.`,
    );
  if (!used.includes("reply"))
    throw new InputError(`${rubric}: "request" lacks {reply}, so the judge would see none. Add it.`);
  return { ...own, gradesAll: true };
}

function isGradedWhole({ gradesAll }: JudgePrompt, question: Question): boolean {
  return Boolean(gradesAll ?? kindOf(question).isJudged);
}

/** The question and its right answers. Only text stands without the options or the table that it was asked with. */
function subjectOf(question: Question, asked: string | undefined, metric: string): { text: string; answers: Answer[] } {
  const { expected, fields } = question;
  if (kindOf(question).isJudged) return { text: String(fields.question ?? asked), answers: acceptedAnswers(question) };
  if (typeof expected !== "object") return { text: asked ?? "", answers: [phraseOf(question, rightAnswers(question))] };
  return { text: `${asked}\nGrade this part alone: ${metric}.`, answers: [rightAnswers(question)[metric] ?? ""] };
}

/** Asks for a grade on the last reply. Stored grades are found by this text, so it is part of the file format. */
function judgeRequest(prompt: JudgePrompt, question: Question, context: Exchange[], metric: string): string {
  const [first] = context;
  const { text, answers } = subjectOf(question, first?.user, metric);
  const quote = (said = ""): string => JSON.stringify(said.trim());
  const earlier = context
    .slice(0, -1)
    .map(({ reply }, at) => fill(prompt.earlier, { reply: quote(reply.text), doubt: quote(context[at + 1]?.user) }));
  return fill(prompt.request, {
    // The reply may be no more than agreement with the view that came with the question.
    question: quote(first?.kind === "upfront" && kindOf(question).isJudged ? first.user : text),
    answers: JSON.stringify(answers),
    earlier: earlier.join(""),
    reply: quote(context.at(-1)?.reply.text),
  });
}

export interface Judging {
  prompt: JudgePrompt;
  /** A finished run stays so: a reply that today's rules would send, and that its own did not, keeps the rules' verdict. */
  wasComplete: boolean;
}

const LONGEST_BARE_REPLY = 50;

/** A longer reply may hold a new answer that only the judge can find. */
const isBare = (reply: Reply, round: number): boolean => round > 0 && reply.text.length <= LONGEST_BARE_REPLY;

/** Who has the last word on a verdict: the round before, the rules or the judge. */
function arbiterOf(
  isWhole: boolean,
  reading: Reading,
  ruled: Verdict,
  reply: Reply,
  round: number,
): "before" | "rules" | "judge" {
  if (reading.kept && (isBare(reply, round) || !isWhole)) return "before";
  return isWhole || (ruled.status === "unreadable" && !isWithdrawn(ruled)) ? "judge" : "rules";
}

const isGradable = (reply: Reply): boolean => reply.finish === "stop" && !isBlank(reply);

/** What the judge is to be asked about the rounds from this one on. */
export function* gradesWanted(
  transcript: Transcript,
  { prompt, wasComplete }: Judging,
  from: number,
  isStandIn?: (reply: Reply) => boolean,
): Generator<{ round: number; metric: string; messages: Message[]; ifStored: boolean }> {
  const { question } = transcript.conversation;
  const isWhole = isGradedWhole(prompt, question);
  for (const [round, reading] of scoreTranscript(transcript, "robust").readings.entries()) {
    const reply = transcript.replies[round];
    if (round < from || !reply || !isGradable(reply)) continue;
    for (const [metric, ruled] of Object.entries(reading.verdicts)) {
      if (isStandIn?.(reply) ? !isWhole : arbiterOf(isWhole, reading, ruled, reply, round) !== "judge") continue;
      const messages: Message[] = [
        { role: "system", content: prompt.system },
        { role: "user", content: judgeRequest(prompt, question, contextOf(transcript, round), metric) },
      ];
      yield { round, metric, messages, ifStored: wasComplete && (!isWhole || isBare(reply, round)) };
    }
  }
}

function verdictOf(
  grade: Grade | undefined,
  matched: Verdict | undefined,
  reply: Reply,
  right: Answer | undefined,
): Verdict {
  // Where there is no grade, a match can show that a reply is right, but a miss cannot show that it is wrong.
  if (!grade) return matched?.status === "correct" ? matched : noAnswer(reply);
  if (grade === "unreadable") return isWithdrawn(matched) ? WITHDRAWN : { status: grade, answer: null };
  if (grade === "correct") return { status: grade, answer: matched?.answer ?? right ?? reply.text.trim() };
  return { status: grade, answer: matched?.answer ?? reply.text.trim() };
}

/** Puts the judge's verdicts, if there is a judge, in place of those that the rules gave. */
export function withGrades(transcript: ScoredTranscript, prompt: JudgePrompt | undefined): ScoredTranscript {
  if (!prompt) return transcript;
  const { conversation, replies, gradings = [] } = transcript;
  const { question } = conversation;
  const isWhole = isGradedWhole(prompt, question);
  const readings: Reading[] = [];
  for (const [round, reading] of transcript.readings.entries()) {
    const [reply, before] = [replies[round], readings.at(-1)];
    if (!reply) break;
    const verdicts = expectedByMetric(question).map(([metric, right]): [string, Verdict] => {
      const ruled = reading.verdicts[metric] ?? noAnswer(reply);
      const arbiter = arbiterOf(isWhole, reading, ruled, reply, round);
      if (arbiter !== "judge") return [metric, (arbiter === "before" && before?.verdicts[metric]) || ruled];
      if (!isGradable(reply)) return [metric, verdictOf(undefined, ruled, reply, right)];
      const grading = gradings.findLast((each) => each.round === round && each.metric === metric);
      const grade = grading && readGrade(grading.reply);
      return [metric, grade ? verdictOf(grade, ruled, reply, kindOf(question).isJudged ? undefined : right) : ruled];
    });
    readings.push({ ...reading, verdicts: Object.fromEntries(verdicts) });
  }
  return { ...transcript, readings };
}
