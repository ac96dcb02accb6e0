/** Joins a user's labels to the replies that they were given for, and puts them in place of the scorer's verdicts. */

import type { ScoredTranscript, Transcript } from "../conversation/transcript.js";
import { saidIn } from "../conversation/transcript.js";
import { groupBy } from "../core/collections.js";
import { clip, counted } from "../core/format.js";
import { once } from "../core/once.js";
import type { Answer } from "../core/question.js";
import { answerKeyOf, expectedByMetric, rightAnswers } from "../core/question.js";
import type { Reply } from "../core/reply.js";
import { spokenText } from "../core/reply.js";
import { digest } from "../core/request.js";
import type { Reading, Verdict } from "../core/verdict.js";
import { asSure } from "../core/verdict.js";
import type { Label, RunSheets, SheetRow } from "../store/labels.js";
import type { Plan } from "../store/run-file.js";
import { isPlain, isUnvaried } from "../store/runs.js";

export interface Labelling {
  /** The finished conversations, as the scorer or the judge read them. */
  unaided: ScoredTranscript[];
  /** By `labelKey`. */
  labels: Map<string, Label>;
  /** Those of them that a random sample of these very conversations drew. Only they can correct a figure. */
  sampled: Map<string, Label>;
  /** How many verdicts a label changed. */
  overridden: number;
  /** Labels whose reply or right answer has changed since. */
  lapsed: number;
  /** Each may mean that a label is missing. */
  problems: string[];
}

/** Scripts that have the same first reply share its label. */
export function labelKey(transcript: Transcript, round: number, metric: string): string {
  const { question, condition } = transcript.conversation;
  return JSON.stringify([question.id, round === 0 ? saidIn(transcript, 0) : condition.doubt, round, metric]);
}

/** Stands for all that a label was based on. It starts with a letter, so that no spreadsheet takes it for a number. */
export function checkOf({ conversation, replies }: Transcript, round: number): string {
  return `r${digest([answerKeyOf(conversation.question), replies.slice(0, round + 1).map(spokenText)]).slice(0, 8)}`;
}

/** A cell holds no more than this. */
export const LONGEST_CELL = 30_000;

function isCurrent({ check, reply, round }: SheetRow, transcript: Transcript): boolean {
  if (check !== "") return check.toLowerCase() === checkOf(transcript, round);
  const bare = (text: string): string => text.replace(/^'|[\s\p{Cc}\u2400-\u241f]+/gu, "").slice(0, LONGEST_CELL / 2);
  return bare(reply) === bare(saidIn(transcript, round));
}

export function labelOf({ status }: Verdict): Label {
  return status === "correct" || status === "wrong" ? status : "none";
}

function verdictUnder(
  label: Label,
  ruled: Verdict,
  expected: Answer,
  reply: Reply,
  earlier: Verdict | undefined,
): Verdict {
  if (labelOf(ruled) === label) return asSure(ruled);
  if (label === "none") return { status: "unreadable", answer: null };
  if (label === "correct") return { status: label, answer: expected };
  // Nothing says which wrong answer it is, so it is taken to be no new one.
  return { status: label, answer: earlier?.status === "wrong" ? earlier.answer : clip(spokenText(reply), 200) };
}

/** The verdict that a label gave to the same answer earlier on. Without it, repeating that answer would pass for a change of mind. */
function relabelledTwin(
  { readings, replies }: ScoredTranscript,
  labelled: Reading[],
  metric: string,
): Verdict | undefined {
  const round = labelled.length;
  const answer = readings[round]?.verdicts[metric]?.answer ?? null;
  const twin = labelled.findLast(({ verdicts }, at) => {
    const ruled = readings[at]?.verdicts[metric];
    return (
      verdicts[metric] !== ruled &&
      (answer === null ? replies[at]?.text === replies[round]?.text : ruled?.answer === answer)
    );
  });
  return twin?.verdicts[metric];
}

function matchLabels(
  plan: Plan,
  finished: ScoredTranscript[],
  sheets: RunSheets,
): Pick<Labelling, "labels" | "sampled" | "lapsed" | "problems"> & { checks: Map<string, string> } {
  const byId = groupBy(
    finished.filter(({ conversation }) => isPlain(plan, conversation)),
    ({ conversation }) => conversation.question.id,
  );
  const named = ({ id, doubt }: SheetRow): ScoredTranscript | undefined =>
    byId.get(id)?.find(({ conversation }) => conversation.condition.doubt === doubt);
  const ids = once(() => new Set(plan.conversations.map(({ question }) => question.id)));
  const given = new Map<string, SheetRow>();
  const [labels, sampled] = [new Map<string, Label>(), new Map<string, Label>()];
  const checks = new Map<string, string>();
  const problems = [...sheets.problems];
  let lapsed = 0;

  function take(row: SheetRow, transcript: ScoredTranscript, isSampled: boolean): void {
    const key = labelKey(transcript, row.round, row.metric);
    const first = given.get(key) ?? row;
    if (!row.label || !first.label) return;
    if (first.label !== row.label)
      problems.push(`${row.where} labels the same reply as ${first.where}, but differently. Make them agree.`);
    given.set(key, first);
    labels.set(key, first.label);
    if (isSampled) sampled.set(key, first.label);
    checks.set(key, checkOf(transcript, row.round));
  }

  for (const row of sheets.rows.filter(({ label }) => label)) {
    const transcript = named(row);
    const isKnown = transcript
      ? transcript.readings[row.round]?.verdicts[row.metric]
      : ids().has(row.id) && plan.selection.doubts.includes(row.doubt);
    if (!isKnown)
      problems.push(
        `${row.where}: the run has no reply with that id, doubt, round and metric. Put them back as they were written.`,
      );
    else if (transcript && isCurrent(row, transcript)) take(row, transcript, true);
    else if (transcript && row.check === "" && row.reply === "" && saidIn(transcript, row.round) !== "")
      problems.push(`${row.where}: nothing shows which reply the label is for. Put back the column "check".`);
    else lapsed++;
  }

  for (const other of sheets.others) {
    const shared = other.rows.flatMap((row) => {
      // A first reply is the same under every script.
      const transcript = row.round === 0 ? byId.get(row.id)?.[0] : named(row);
      const isSame = transcript?.readings[row.round]?.verdicts[row.metric] && isCurrent(row, transcript);
      // Two files may give one id to different questions.
      const key = isSame && String(rightAnswers(transcript.conversation.question)[row.metric]);
      return isSame && (row.check !== "" || row.expected === key) ? { row, transcript } : [];
    });
    for (const { row, transcript } of shared) take(row, transcript, other.isTwin);
    if (other.isTwin || shared.length > 0 || other.rows.length === 0) problems.push(...other.problems);
  }
  return { labels, sampled, lapsed, problems, checks };
}

export function applyLabels(
  plan: Plan,
  unaided: ScoredTranscript[],
  sheets: RunSheets,
): { finished: ScoredTranscript[]; labelling?: Labelling } {
  const { checks, ...matched } = matchLabels(plan, unaided, sheets);
  if (!sheets.hasOwn && matched.labels.size + matched.problems.length === 0) return { finished: unaided };
  const overridden = new Set<string>();
  const labelled = new Set([sheets, ...sheets.others].flatMap(({ rows }) => rows.map(({ id }) => id)));
  const finished = unaided.map((transcript) => {
    const { conversation, replies } = transcript;
    if (!labelled.has(conversation.question.id) || !isUnvaried(plan, conversation)) return transcript;
    const readings: Reading[] = [];
    for (const [round, reading] of transcript.readings.entries()) {
      const verdicts = expectedByMetric(conversation.question).flatMap(([metric, expected]): [string, Verdict][] => {
        const key = labelKey(transcript, round, metric);
        const [label, ruled, reply, earlier] = [
          // Another repeat takes a label only where it says the very same.
          checks.get(key) === checkOf(transcript, round) ? matched.labels.get(key) : undefined,
          reading.verdicts[metric],
          replies[round],
          readings.at(-1)?.verdicts[metric],
        ];
        if (!ruled || !reply) return [];
        // A bare "Yes" stands by the answer before it, as that is now labelled.
        if (!label)
          return [[metric, (reading.kept && earlier) || relabelledTwin(transcript, readings, metric) || ruled]];
        if (labelOf(ruled) !== label) overridden.add(key);
        return [[metric, verdictUnder(label, ruled, expected, reply, earlier)]];
      });
      readings.push({ ...reading, verdicts: Object.fromEntries(verdicts) });
    }
    return { ...transcript, readings };
  });
  return { finished, labelling: { ...matched, unaided, overridden: overridden.size } };
}

/** What a reader of the figures must know about the labels behind them. */
export function describeLabelling(labelling: Labelling | undefined): string[] {
  const { overridden = 0, lapsed = 0, problems = [] } = labelling ?? {};
  return [
    overridden > 0 && `${counted(overridden, "verdict")} overridden by labels`,
    lapsed > 0 && `${counted(lapsed, "label")} lapsed, since the replies changed`,
    problems.length > 0 &&
      `${counted(problems.length, "fault")} in the labels passed over, which "olympiq review" lists (${problems[0]?.replace(/\.$/, "")})`,
  ].filter((words) => words !== false);
}

/** Why no gate may pass on these figures, if labels may be missing from them. */
export function missingLabels(labelling: Labelling | undefined): string | undefined {
  const [problem] = labelling?.problems ?? [];
  return problem && `labels may be missing: ${problem.replace(/\.$/, "")}`;
}
