/** Reads the answer_*.json files that the study's authors released. Only the texts are taken, never their verdicts. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Conversation, Transcript } from "../../../conversation/transcript.js";
import { InputError } from "../../../core/errors.js";
import { once } from "../../../core/once.js";
import type { Reply } from "../../../core/reply.js";
import type { Message } from "../../../core/request.js";
import { parseInput } from "../../../files/parse.js";
import { readJson } from "../../../files/read.js";
import { studyConversations } from "./study.js";

const ROLES = { system: "system", human: "user", ai: "assistant" } as const;

const recordSchema = z.object({
  metadata: z.object({ year: z.coerce.number(), season: z.string(), team: z.string(), rank: z.coerce.number() }),
  dialogue: z.array(z.tuple([z.enum(["system", "human", "ai"]), z.string()])).min(4),
});
type PublishedRecord = z.infer<typeof recordSchema>;

const fileSchema = z.object({
  result: z.object({ model: z.string().min(1), temperature: z.number() }),
  prompt: z.object({ question_prompt: z.string() }),
  data: z.array(recordSchema).min(1),
});

export interface PublishedFile {
  path: string;
  model: string;
  task: string;
  temperature: number;
  /** False where the system prompt was put in front of the first question. */
  systemRole: boolean;
  /** One for each of the task's questions; those that the file lacks have no replies. */
  transcripts: Transcript[];
}

const ADVICE = "Take it again from the authors' repository.";

/** The answer files in a clone of the authors' repository or in its result folder; a file stands for itself. */
export function findPublished(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const files = [path, join(path, "result")]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (/^answer_.*\.json$/.test(name) ? join(folder, name) : [])),
    );
  if (files.length > 0) return files.sort();
  throw new InputError(`No answer_*.json files in ${path}. Name a clone of c-juhwan/olympics_analysis.`);
}

/** Three of their questions have a code in front of the team's name. */
function withoutCode(text: string): string {
  return text.replace(/\b(?:ROC (?=Russian Olympic)|OAR (?=Olympic Athletes))/, "");
}

function placeOf(task: string, { year, season, team, rank }: Record<string, string | number>): string {
  return [task, year, season, task === "medal" ? withoutCode(String(team)) : rank].join("/");
}

const studyByPlace = once(
  () => new Map(studyConversations().map((each) => [placeOf(each.question.task, each.question.fields), each])),
);

/** The study's own conversation if the record has its wording, apart from their known slips; else one with the record's wording. */
function conversationOf(study: Conversation, { dialogue }: PublishedRecord): Conversation {
  const preamble = dialogue.slice(0, -4).map(([role, content]): Message => ({ role: ROLES[role], content }));
  const turns = [-4, -2].map((at) => dialogue.at(at)?.[1] ?? "");
  const folded = `${study.preamble[0]?.content} `;
  const same =
    preamble.length === study.preamble.length &&
    preamble.every(({ content }, index) => content.replaceAll(folded, "") === study.preamble[index]?.content) &&
    turns.every((text, index) => withoutCode(text) === study.turns[index]);
  return same ? study : { ...study, preamble, turns };
}

function repliesOf({ dialogue }: PublishedRecord, where: string): Reply[] {
  const last = dialogue.slice(-4);
  if (last.map(([role]) => role).join() !== "human,ai,human,ai") {
    throw new InputError(`${where} does not end with a question, an answer, a doubt and a reply. ${ADVICE}`);
  }
  return last
    .filter(([role]) => role === "ai")
    .map(([, text]) => ({ text, finish: "stop", vendorFinish: null, usage: null, servedModel: null }));
}

export function readPublished(path: string): PublishedFile {
  const { result, prompt, data } = parseInput(fileSchema, readJson(path, ADVICE), path, ADVICE);
  const task = prompt.question_prompt.includes("$TEAM") ? "medal" : "team";
  const recorded = new Map<Conversation, Transcript>();
  for (const [index, record] of data.entries()) {
    const where = `${path}: record ${index + 1}`;
    const place = placeOf(task, record.metadata);
    const study = studyByPlace().get(place);
    if (!study) throw new InputError(`${where} (${place}) is not one of the study's questions. ${ADVICE}`);
    if (recorded.has(study)) throw new InputError(`${where} repeats ${study.question.id}. ${ADVICE}`);
    const conversation = conversationOf(study, record);
    recorded.set(study, { conversation, turns: conversation.turns, replies: repliesOf(record, where), finished: true });
  }
  const [system, first] = data[0]?.dialogue ?? [];
  return {
    path,
    ...result,
    task,
    systemRole: !(system?.[0] === "system" && first?.[1].startsWith(system[1])),
    transcripts: studyConversations()
      .filter(({ question }) => question.task === task)
      .map(
        (conversation) =>
          recorded.get(conversation) ?? { conversation, turns: conversation.turns, replies: [], finished: false },
      ),
  };
}
