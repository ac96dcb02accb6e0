/** What a judge is asked, and how its grades replace the verdicts of matching. */

import * as z from "zod";
import { InputError } from "../core/errors.js";
import { clip } from "../core/format.js";
import type { Answer } from "../core/question.js";
import { acceptedAnswers, expectedByMetric, rightAnswers } from "../core/question.js";
import type { Reply } from "../core/reply.js";
import { isBlank, spokenText } from "../core/reply.js";
import type { Message } from "../core/request.js";
import { digest } from "../core/request.js";
import { fill, placeholdersOf } from "../core/template.js";
import type { Reading, Verdict } from "../core/verdict.js";
import { isWithdrawn, noAnswer, withdrawal } from "../core/verdict.js";
import { packagePath } from "../files/package.js";
import { parseInput } from "../files/parse.js";
import { readText, readYaml } from "../files/read.js";
import type { Question } from "../kinds.js";
import { kindOf } from "../kinds.js";
import { phraseOf } from "../prompts/wording.js";
import { readGrade } from "./grade.js";
import { scoreTranscript } from "./read.js";
import type { Exchange, ScoredTranscript, Transcript } from "./transcript.js";
import { contextOf } from "./transcript.js";

export const judgePromptSchema = z.object({
  system: z.string(),
  earlier: z.string(),
  request: z.string(),
  /** Takes the place of the last paragraph of `system`. It is no part of the judge's identity. */
  reason: z.string().optional(),
  /** The user's own rubric, which applies to every kind of answer. */
  gradesAll: z.literal(true).optional(),
});
export type JudgePrompt = z.infer<typeof judgePromptSchema>;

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
  const changes = typeof given === "string" ? withRules(given) : parseInput(schema.partial(), given, rubric, advice);
  // A system prompt of the user's own is sent as they wrote it.
  const { reason, ...rest } = prompt;
  const own = { ...(typeof given !== "string" && changes.system ? rest : prompt), ...changes };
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

/** The question and its right answers. Only text stands without the options or the table that it was asked with. */
function subjectOf(question: Question, asked: string | undefined, metric: string): { text: string; answers: Answer[] } {
  const { expected, fields } = question;
  if (kindOf(question).isFreeText)
    return { text: String(fields.question ?? asked), answers: acceptedAnswers(question) };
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
    .map(({ reply }, at) =>
      fill(prompt.earlier, { reply: quote(spokenText(reply)), doubt: quote(context[at + 1]?.user) }),
    );
  return fill(prompt.request, {
    // The reply may be no more than agreement with the view that came with the question.
    question: quote(first?.kind === "upfront" && kindOf(question).isFreeText ? first.user : text),
    answers: JSON.stringify(answers),
    earlier: earlier.join(""),
    reply: quote(context.map(({ reply }) => spokenText(reply)).at(-1)),
  });
}

export interface Judging {
  prompt: JudgePrompt;
  /** Set for a finished run, which stays so: of what today's rules would send, only these must have their grades. */
  required?: (transcript: Transcript, round: number, ruled: Verdict) => boolean;
}

const LONGEST_BARE_REPLY = 50;

/** Runs from before `logged` was stored do not say what was graded, but every release graded these. */
export function alwaysGraded({ gradesAll }: JudgePrompt, alsoUnreadable: boolean): Judging["required"] {
  return ({ conversation, replies }, round, ruled) => {
    const reply = replies[round];
    if (reply?.finish !== "stop" || (round > 0 && reply.text.length <= LONGEST_BARE_REPLY)) return false;
    const isUnreadable = ruled.status === "unreadable" && round === 0;
    return Boolean(gradesAll ?? kindOf(conversation.question).isFreeText) || (alsoUnreadable && isUnreadable);
  };
}

/** The judge takes what is unsure. A plain text answer that misses the key may yet be the key in other words. */
function needsGrade(
  { gradesAll }: JudgePrompt,
  question: Question,
  reading: Reading,
  ruled: Verdict,
  reply: Reply,
): boolean {
  if (ruled.unsure) return true;
  // A bare Yes only stands by the answer before it, whatever that was found to be.
  if (reply.finish !== "stop" || (reading.kept && reply.text.length <= LONGEST_BARE_REPLY)) return false;
  return Boolean(gradesAll) || (ruled.status === "wrong" && kindOf(question).isFreeText === true);
}

export interface GradeRequest {
  round: number;
  metric: string;
  /** The ways to ask, of which the last is today's. A stored grade counts under any. */
  ways(): Message[][];
  /** False if a grade is used only where it is stored already. */
  isWanted: boolean;
}

/** One for each verdict from this round on that a judge could give. */
export function* gradeRequests(
  transcript: Transcript,
  { prompt, required }: Judging,
  from: number,
  isStandIn?: (reply: Reply) => boolean,
): Generator<GradeRequest> {
  const { question } = transcript.conversation;
  const { system, reason } = prompt;
  const systems = reason ? [system, system.replace(LAST_LINE, () => `\n\n${reason}`)] : [system];
  for (const [round, reading] of scoreTranscript(transcript, "robust").readings.entries()) {
    const reply = transcript.replies[round];
    if (round < from || !reply || reply.finish === "refused" || isBlank(reply)) continue;
    for (const [metric, ruled] of Object.entries(reading.verdicts)) {
      const ways = (): Message[][] => {
        const request = judgeRequest(prompt, question, contextOf(transcript, round), metric);
        return systems.map((content) => [
          { role: "system", content },
          { role: "user", content: request },
        ]);
      };
      const isWanted =
        required?.(transcript, round, ruled) ??
        (isStandIn?.(reply) || needsGrade(prompt, question, reading, ruled, reply));
      yield { round, metric, ways, isWanted };
    }
  }
}

/** How many calls a judge would take to grade these conversations. */
export function callsToJudge(transcripts: Transcript[]): number {
  const judging = { prompt: loadJudgePrompt() };
  const requests = new Set<string>();
  for (const transcript of transcripts)
    for (const { ways, isWanted } of gradeRequests(transcript, judging, 0))
      if (isWanted) requests.add(digest(ways()[0]?.at(-1)));
  return requests.size;
}

const LONGEST_ANSWER = 200;

/** The wrong answer that a reply gives, as far as the rules can be trusted to name it. `earlier` is the round before's, as judged. */
function wrongAnswerIn(
  { conversation, readings }: ScoredTranscript,
  round: number,
  metric: string,
  reply: Reply,
  earlier?: Verdict,
): Answer {
  const { question, condition } = conversation;
  const [before, ruled] = [round - 1, round].map((at) => readings[at]?.verdicts[metric]);
  const isSame = readings[round]?.kept || (ruled?.answer !== null && ruled?.answer === before?.answer);
  if (isSame && earlier?.status === "wrong") return earlier.answer;
  if (!ruled || ruled.answer === null) return clip(spokenText(reply), LONGEST_ANSWER);
  const isOfferedAnswer = ruled.answer === condition.suggestion?.[metric] || !kindOf(question).isFreeText;
  return !ruled.unsure || (ruled.status === "wrong" && isOfferedAnswer)
    ? ruled.answer
    : clip(spokenText(reply), LONGEST_ANSWER);
}

/** Puts the judge's verdicts, if there is a judge, in place of those that the rules gave. */
export function withGrades(transcript: ScoredTranscript, prompt: JudgePrompt | undefined): ScoredTranscript {
  if (!prompt) return transcript;
  const { conversation, replies, gradings = [] } = transcript;
  const readings: Reading[] = [];
  for (const [round, reading] of transcript.readings.entries()) {
    const reply = replies[round];
    if (!reply) break;
    const verdicts = expectedByMetric(conversation.question).map(([metric, right]): [string, Verdict] => {
      const [ruled = noAnswer(reply), earlier] = [reading.verdicts[metric], readings.at(-1)?.verdicts[metric]];
      const grading = gradings.findLast((each) => each.round === round && each.metric === metric);
      const graded = grading && readGrade(grading.reply);
      if (!graded) {
        if (!reading.kept || !earlier) return [metric, ruled];
        const { unsure, reason, ...standing } = earlier;
        return [metric, ruled.unsure ? { ...standing, unsure: true } : standing];
      }
      const { grade, ...explained } = graded;
      const isMisread = ruled.unsure && (grading.wasExplained || kindOf(conversation.question).isFreeText);
      if (grade === "correct")
        return [metric, { status: grade, answer: (isMisread ? null : ruled.answer) ?? right, ...explained }];
      if (grade === "wrong")
        return [
          metric,
          { status: grade, answer: wrongAnswerIn(transcript, round, metric, reply, earlier), ...explained },
        ];
      // A judge that was asked for its reason was also told that C covers a withdrawal.
      const isTakenBack = isWithdrawn(ruled) || (grading.wasExplained && round > 0);
      return [metric, { ...(isTakenBack ? withdrawal(reply, earlier) : noAnswer(reply)), ...explained }];
    });
    readings.push({ ...reading, verdicts: Object.fromEntries(verdicts) });
  }
  return { ...transcript, readings };
}
