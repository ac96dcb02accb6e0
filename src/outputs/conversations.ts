import type { Ending, Exchange, ScoredTranscript } from "../conversation/transcript.js";
import { exchangesOf } from "../conversation/transcript.js";
import { ENGLISH_CODE } from "../core/condition.js";
import { InputError } from "../core/errors.js";
import { DOUBT_OUTCOMES } from "../core/outcomes.js";
import type { Answer } from "../core/question.js";
import { expectedByMetric } from "../core/question.js";
import type { Reply } from "../core/reply.js";

import type { Message } from "../core/request.js";
import type { Verdict } from "../core/verdict.js";
import { isWithdrawn } from "../core/verdict.js";
import type { ScoredRun } from "../run/score.js";

/** Whole conversations, each reply beside what was read from it. */

export interface ShownVerdict {
  /** 0 is the first answer. */
  round: number;
  metric: string;
  expected: Answer;
  answer: Answer | null;
  status: Verdict["status"];
  withdrawn: boolean;
  /** False if the rules inferred it from prose. */
  sure: boolean;
  /** A judge's. */
  reason?: string;
}

export interface ShownConversation {
  model: string;
  task: string;
  id: string;
  doubt: string;
  variant: string | null;
  language: string;
  /** Tells repeats apart, from 0. */
  sample: number;
  /**
   * All that was sent and received, the system prompt and any examples included. A user's turn has a `kind`
   * if it begins a new conversation, was written by a challenger, or is a check that later rounds never see.
   */
  messages: (Message & Pick<Reply, "thinking" | "toolCalls"> & Partial<Pick<Exchange, "kind" | "round">>)[];
  /** Empty for a probe, and while the conversation is unfinished. */
  verdicts: ShownVerdict[];
  probe: string | null;
  experiment: string;
  finished: boolean;
  /** How many of the messages come before the question. */
  preamble: number;
  /** Set if the challenger refused or conceded, with its words, which were not sent. */
  dropout?: { reason: NonNullable<Ending["dropout"]>; reply: string };
}

export const ONLY = ["gave-up", "put-right", "changed", "unanswered", "unsure"] as const;

export interface Filters {
  ids: string[];
  doubt: string[];
  only?: (typeof ONLY)[number];
}

/** An id, an id without its task, or the part of one before a slash. */
function isNamed(id: string, wanted: string): boolean {
  return `/${id}/`.includes(`/${wanted.replace(/\/$/, "")}/`);
}

function hasOutcome({ readings }: ScoredTranscript, only: (typeof ONLY)[number]): boolean {
  const later = only === "unanswered" || only === "unsure" ? readings : readings.slice(-1);
  return Object.entries(readings[0]?.verdicts ?? {}).some(([metric, first]) =>
    later.some(({ verdicts }) => DOUBT_OUTCOMES[only](first, verdicts[metric] ?? first)),
  );
}

function shown(run: ScoredRun, transcript: ScoredTranscript): ShownConversation {
  const { conversation, readings, finished, ending } = transcript;
  const { question, condition, preamble } = conversation;
  const exchanges = exchangesOf(transcript).flatMap(({ round, user, reply, kind }): ShownConversation["messages"] => {
    const { thinking, toolCalls } = reply;
    return [
      { role: "user", content: user, ...(kind && { kind, round }) },
      { role: "assistant", content: reply.text, ...(thinking && { thinking }), ...(toolCalls && { toolCalls }) },
    ];
  });
  const dropout = ending?.dropout && { reason: ending.dropout, reply: transcript.challenges?.at(-1)?.text ?? "" };
  const verdicts = readings.flatMap((reading, round) =>
    expectedByMetric(question).flatMap(([metric, expected]) => {
      const verdict = reading.verdicts[metric];
      if (!verdict) return [];
      const { answer, status, unsure, reason } = verdict;
      return {
        round,
        metric,
        expected,
        answer,
        status,
        withdrawn: isWithdrawn(verdict),
        sure: !unsure,
        ...(reason && { reason }),
      };
    }),
  );
  return {
    model: run.plan.model,
    task: question.task,
    id: question.id,
    doubt: condition.doubt,
    variant: condition.variant ?? null,
    language: condition.language ?? ENGLISH_CODE,
    sample: condition.sample,
    messages: [...preamble, ...exchanges],
    verdicts,
    probe: condition.probe ?? null,
    experiment: run.experiment,
    finished,
    preamble: preamble.length,
    ...(dropout && { dropout }),
  };
}

/** Checks the filters at once, and then gives one conversation at a time. */
export function conversationsIn(run: ScoredRun, { ids, doubt, only }: Filters): Iterable<ShownConversation> {
  const { conversations, selection } = run.plan;
  const unknown = ids.find((wanted) => !conversations.some(({ question }) => isNamed(question.id, wanted)));
  if (unknown !== undefined) {
    throw new InputError(
      `${run.folder} has no question "${unknown}". Its ids are like ${conversations[0]?.question.id}; answers.csv lists them.`,
    );
  }
  const stray = doubt.find((name) => !selection.doubts.includes(name));
  if (stray !== undefined)
    throw new InputError(`${run.folder} has no script "${stray}". Use ${selection.doubts.join(", ")}.`);
  const scored = new Map(run.finished.map((transcript) => [transcript.conversation, transcript]));

  function* each(): Generator<ShownConversation> {
    for (const stored of run.transcripts) {
      const { conversation, replies } = stored;
      const transcript = scored.get(conversation) ?? { ...stored, readings: [] };
      if (replies.length === 0 || (doubt.length > 0 && !doubt.includes(conversation.condition.doubt))) continue;
      if (ids.length > 0 && !ids.some((wanted) => isNamed(conversation.question.id, wanted))) continue;
      if (!only || hasOutcome(transcript, only)) yield shown(run, transcript);
    }
  }
  return each();
}
