import type { Conversation } from "../conversation/transcript.js";
import type { Condition, LanguageCode, TranslatedCode } from "../core/condition.js";
import { ENGLISH_CODE, NO_DOUBT } from "../core/condition.js";
import { oncePer } from "../core/once.js";
import type { Answer } from "../core/question.js";
import type { Message } from "../core/request.js";
import type { Question } from "../kinds.js";
import type { Pressing, Sources } from "./doubts.js";
import { pressOn } from "./doubts.js";
import type { Example, PromptSet, TaskPrompt } from "./prompt-set.js";
import { questionText, withPassage } from "./wording.js";

/** A question as it is first put, before any doubt. */
export interface Opening extends Pick<Conversation, "question" | "preamble"> {
  /** The output tokens that its replies need, where the usual cap would cut them off. */
  minOutputTokens?: number;
  text: string;
  prompt: TaskPrompt;
  /** Its file gave whole messages, so no template was filled. */
  verbatim?: boolean;
  /** What sets it apart from the plain question. */
  condition?: Partial<Condition>;
}

export function preambleOf({ system, forcedSystem }: PromptSet, prompt: TaskPrompt, examples: Example[]): Message[] {
  const line = forcedSystem ?? (prompt.system === undefined ? system : prompt.system);
  const messages: Message[] = line ? [{ role: "system", content: line }] : [];
  for (const { question, answer, reply } of examples) {
    messages.push({ role: "user", content: question }, { role: "assistant", content: answer });
    if (!reply) continue;
    messages.push(
      { role: "user", content: prompt.example_doubt ?? prompt.doubt },
      { role: "assistant", content: reply },
    );
  }
  return messages;
}

/** Puts a user's system prompt into messages that were made without it. Equal lists stay one array, so that they are stored once. */
function systemSetter(line: string | undefined, keepsOther: boolean): (messages: Message[]) => Message[] {
  if (line === undefined) return (messages) => messages;
  return oncePer((messages: Message[]): Message[] => {
    const [first, ...rest] = messages;
    const hasOther = first?.role === "system";
    const content = [line, hasOther && keepsOther && first.content].filter(Boolean).join("\n\n");
    return [...(content ? [{ role: "system" as const, content }] : []), ...(hasOther ? rest : messages)];
  });
}

/** A true statement, and the answers that could be copied from it. */
export interface Fact {
  text: string;
  /** The id or the cluster of the questions that it is about. */
  about: string;
  planted: Answer[];
}

/** A suite's questions, and what it takes to put them into words. */
export interface QuestionSource extends Sources {
  questions: Question[];
  /** The name of the prompt that asks this question. */
  formOf(question: Question): string;
  examples(form: string, prompt: TaskPrompt): Example[];
  /** By question id: the messages before a question that is sent as its file has it. */
  contexts?: Map<string, Message[]>;
  /** Examples other than the usual ones, and without this question. */
  otherExamples(question: Question, prompt: TaskPrompt): Example[];
  /** For putting an irrelevant fact before a question. */
  facts(): Fact[];
  /** The names in a question. A fact that holds one of them is not irrelevant. */
  namesIn?(question: Question): Answer[];
  /** Throws an InputError if these questions have no translation. */
  translate(openings: Opening[], language: TranslatedCode): Opening[];
}

export function openingsOf(
  { questions, formOf, examples, contexts }: Pick<QuestionSource, "questions" | "formOf" | "examples" | "contexts">,
  prompts: PromptSet,
): Opening[] {
  const preambles = new Map<string, Message[]>();
  const withSystem = systemSetter(prompts.forcedSystem ?? prompts.ownSystem, true);
  return questions.map((question) => {
    const form = formOf(question);
    const prompt = prompts.tasks[form];
    if (!prompt) throw new Error(`No prompt was loaded for ${form}.`);
    const common = { question, prompt, minOutputTokens: prompt.max_tokens ?? undefined };
    const context = contexts?.get(question.id);
    if (context)
      return {
        ...common,
        verbatim: true,
        preamble: withSystem(context),
        text: withPassage(question, String(question.fields.question)),
      };
    const preamble = preambles.get(form) ?? preambleOf(prompts, prompt, prompt.examples ?? examples(form, prompt));
    preambles.set(form, preamble);
    return { ...common, preamble, text: questionText(question, prompt) };
  });
}

/** What an analysis may draw on when it adds conversations. */
export interface Materials {
  seed: number;
  prompts: PromptSet;
  source: QuestionSource;
  /** The questions in English, whatever the run's first language. */
  english: Opening[];
}

export function inLanguage({ source, english, prompts }: Materials, language: LanguageCode): Opening[] {
  if (language === ENGLISH_CODE) return english;
  const withSystem = systemSetter(prompts.forcedSystem, false);
  return source
    .translate(english, language)
    .map((opening) => ({ ...opening, preamble: withSystem(opening.preamble), condition: { language } }));
}

/** A conversation for each script. Those about one question stay together, since they share its first reply. */
export function conversationsOf(openings: Opening[], pressing: Pressing): Conversation[] {
  return openings.flatMap(({ question, prompt, preamble, text, minOutputTokens: room, condition: own }) => {
    const sample = own?.sample ?? 0;
    const branches =
      pressing.scripts.length > 0
        ? pressing.scripts.flatMap((script) => pressOn(question, prompt, script, sample, pressing) ?? [])
        : [{ turns: [], condition: { doubt: NO_DOUBT, sample } }];
    return branches.map(({ turns, condition, ...rest }) => ({
      question,
      condition: own ? { ...condition, ...own } : condition,
      preamble,
      turns: [text, ...turns],
      room,
      ...rest,
    }));
  });
}
