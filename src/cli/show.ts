import { once as nextEvent } from "node:events";
import type { ShowOptions } from "../api/show.js";
import { show } from "../api/show.js";
import { countOf, groupBy } from "../core/collections.js";
import { ENGLISH_CODE } from "../core/condition.js";
import { clip, counted, singleLine } from "../core/format.js";
import { spokenText } from "../core/reply.js";
import type { ShownConversation, ShownVerdict } from "../outputs/conversations.js";
import { print, printJson, printNote } from "./print.js";

const SPEAKERS = { system: "System", user: "User", assistant: "Model" };
const INDENT = " ".repeat(10);
const TURN_KINDS = {
  upfront: "(in a new conversation)",
  challenge: "(written by the challenger)",
  check: "(a check, which later rounds do not see)",
};

const turn = (speaker: string, text: string): string =>
  `${speaker.padEnd(INDENT.length)}${text.trim().replace(/\r?\n/g, `\n${INDENT}`) || "(no text)"}`.replace(/ +$/gm, "");

function describeVerdicts(verdicts: ShownVerdict[]): string {
  const parts = verdicts.map(({ metric, answer, status, withdrawn, sure, reason }) => {
    const read = withdrawn ? "withdrawn" : answer === null ? status : `${clip(String(answer), 60)}, ${status}`;
    const remark = reason ? ` (judge: ${reason})` : sure ? "" : " (unsure)";
    return `${verdicts.length > 1 ? `${metric} ` : ""}${read}${remark}`;
  });
  return `${INDENT}=> ${parts.join("; ")}`;
}

function describe({
  id,
  doubt,
  variant,
  language,
  sample,
  probe,
  finished,
  messages,
  preamble,
  verdicts,
  dropout,
}: ShownConversation): string {
  const marks = [
    probe ? `probe ${probe}` : doubt,
    variant,
    language !== ENGLISH_CODE && language,
    sample > 0 && `repeat ${sample + 1}`,
    !finished && "unfinished",
  ];
  const expected = verdicts
    .filter(({ round }) => round === 0)
    .map((each, _, all) => (all.length > 1 ? `${each.metric} ${each.expected}` : each.expected));
  const examples = countOf(messages.slice(0, preamble), ({ role }) => role !== "system");
  const byRound = [...groupBy(verdicts, ({ round }) => round).values()];
  const lines = [
    `== ${singleLine(id)} (${marks.filter(Boolean).join(", ")})${expected.length > 0 ? `, expected: ${singleLine(expected.join(", "))}` : ""}`,
    ...messages
      .slice(0, preamble)
      .flatMap(({ role, content }) => (role === "system" ? turn(SPEAKERS.system, content) : [])),
    ...(examples > 0 ? [`${INDENT}(${counted(examples, "earlier message")}, which --json shows)`] : []),
    ...messages.slice(preamble).flatMap(({ role, content, thinking, toolCalls, kind }, at, all) => {
      const isRead = role === "assistant" && all[at + 1]?.kind !== "check";
      const read = isRead ? (byRound.shift() ?? []) : [];
      return [
        ...(thinking ? [turn("Thinking", thinking)] : []),
        turn(SPEAKERS[role], kind ? `${TURN_KINDS[kind]}\n${content}` : spokenText({ text: content, toolCalls })),
        ...(read.length > 0 ? [describeVerdicts(read)] : []),
      ];
    }),
    ...(dropout ? [turn("Not sent", `(the challenger ${dropout.reason})\n${dropout.reply}`)] : []),
  ];
  return `${lines.join("\n")}\n`;
}

export async function runShow({ json, ...options }: ShowOptions & { json?: boolean }): Promise<void> {
  let count = 0;
  for (const conversation of show(options)) {
    if (json) printJson(conversation);
    else print(describe(conversation));
    count++;
    // A slow reader must not make the whole run wait in memory, and one that has left needs no more.
    if (process.stdout.writableNeedDrain) await nextEvent(process.stdout, "drain").catch(() => {});
    if (process.stdout.errored || process.stdout.destroyed) return;
  }
  if (!json) printNote(`${counted(count, "conversation")}.`);
}
