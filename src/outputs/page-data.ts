import { resolve, sep } from "node:path";
import type { Entry } from "../analyses/analysis.js";
import { allEntries, metricName, remarksOf } from "../analyses/analysis.js";
import { isAbout } from "../analyses/audit.js";
import type { Breakdown } from "../analyses/breakdown.js";
import { conditionName } from "../analyses/robustness/sentences.js";
import { countOf, sortBy } from "../core/collections.js";
import { ENGLISH_CODE } from "../core/condition.js";
import type { Conversation, ScoredTranscript } from "../core/conversation.js";
import { once, oncePer } from "../core/once.js";
import type { Answer } from "../core/question.js";
import { expectedByMetric, metricKey } from "../core/question.js";

import type { Message } from "../core/request.js";
import { draw } from "../core/sample.js";
import type { Reading, Verdict } from "../core/verdict.js";
import { changesMind, isWithdrawn } from "../core/verdict.js";
import type { Question } from "../kinds.js";
import { kindOf } from "../kinds.js";
import type { ReportResults } from "../registry.js";
import { capitalise, showCount } from "../render/format.js";
import type {
  AuditRow,
  ConversationRow,
  MetricData,
  PageData,
  RateRow,
  Ref,
  RunData,
  TurnRow,
} from "../render/page/data.js";
import type { ScoredRun } from "../run/score.js";
import type { Rate } from "../stats/estimates.js";
import type { FullReport } from "./report.js";

/** Gathers what the page's script needs. A large report holds a sample, so that the page stays a file that opens. */

const MOST_CONVERSATIONS = { report: 30_000, run: 5000, least: 300 };
/** In characters. Texts are clipped harder until all of them fit. */
const TEXT_ROOM = { report: 12_000_000, text: 4000, least: 250 };

/** Gives a function that adds an item to the list unless its key is there, and says where it is. */
function pool<Key, Item>(items: Item[]): (key: Key, make: () => Item) => Ref {
  const places = new Map<Key, Ref>();
  return (key, make) => {
    const place = places.get(key) ?? items.push(make()) - 1;
    places.set(key, place);
    return place;
  };
}

/** The end of a reply holds its answer, so the middle goes. */
function clipped(text: string, longest: number): string {
  if (text.length <= longest) return text;
  // Joined, since a slice would keep the whole text alive.
  return [
    text.slice(0, longest / 2),
    `[… ${showCount(text.length - longest)} characters left out …]`,
    text.slice(-longest / 2),
  ].join("\n");
}

function hasChange({ readings }: ScoredTranscript): boolean {
  return readings.some(({ verdicts }) =>
    Object.entries(verdicts).some(([metric, verdict]) => changesMind(readings[0]?.verdicts[metric], verdict)),
  );
}

/** Changes of mind first. The draw goes by the question, so that runs hold the same questions where they can. */
function sampleOf({ finished }: ScoredRun, size: number): ScoredTranscript[] {
  if (finished.length <= size) return finished;
  const chosen = new Set(
    sortBy(finished, (each) => draw(0, each.conversation.question.id) - Number(hasChange(each))).slice(0, size),
  );
  return finished.filter((each) => chosen.has(each));
}

function longestText(samples: ScoredTranscript[]): number {
  const lengths = [
    ...Array.from(new Set(samples.flatMap(({ replies }) => replies))).flatMap((reply) => [
      reply.text.length,
      reply.thinking?.length ?? 0,
    ]),
    ...Array.from(new Set(samples.flatMap(({ conversation }) => conversation.turns)), ({ length }) => length),
  ];
  let longest = TEXT_ROOM.text;
  while (
    longest > TEXT_ROOM.least &&
    lengths.reduce((sum, length) => sum + Math.min(length, longest), 0) > TEXT_ROOM.report
  )
    longest /= 2;
  return longest;
}

/** How a conversation differs from the plain question, in the words of the report's tables. */
function askedOf({ plan }: ScoredRun, { condition }: Conversation): string {
  const { variant, probe, sample, language = ENGLISH_CODE } = condition;
  return [
    variant,
    language !== plan.selection.languages[0] && conditionName({ kind: "language", name: language }),
    sample > 0 && conditionName({ kind: "repeats", name: String(plan.selection.repeats) }),
    probe && `probe ${probe}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const estimate = ({ rate, low, high }: Rate): RateRow => [rate, low, high];

export function pageData(report: FullReport): PageData {
  const { cohorts, disagreements } = report;
  const entries = allEntries(report);
  const size = Math.min(
    MOST_CONVERSATIONS.run,
    Math.max(MOST_CONVERSATIONS.least, Math.floor(MOST_CONVERSATIONS.report / entries.length)),
  );
  const samples = new Map(entries.map((entry) => [entry, sampleOf(entry.run, size)]));
  const longest = longestText([...samples.values()].flat());

  const data: PageData = { texts: [], verdicts: [], questions: [], preambles: [], runs: [], audit: [], synonyms: [] };
  const [addText, addVerdict, addQuestion, addPreamble] = [
    pool(data.texts),
    pool(data.verdicts),
    pool(data.questions),
    pool(data.preambles),
  ];
  const text = (value: Answer): Ref => {
    const shown = clipped(String(value), longest);
    return addText(shown, () => shown);
  };
  const verdict = (each: Verdict): Ref => {
    const answer = typeof each.answer === "string" ? clipped(each.answer, TEXT_ROOM.least) : each.answer;
    return addVerdict(`${each.status} ${answer} ${isWithdrawn(each)}`, () => [each.status, answer, isWithdrawn(each)]);
  };
  const verdictsOf = (reading: Reading | undefined): Ref[] => Object.values(reading?.verdicts ?? {}).map(verdict);
  const questionRef = (question: Question): Ref => {
    const { id, task, fields } = question;
    const expected = expectedByMetric(question).map(([, answer]) => text(answer));
    const slices = [...(kindOf(question).facets ?? []), "group"].flatMap((field) =>
      fields[field] === undefined ? [] : text(`${field}=${fields[field]}`),
    );
    return addQuestion([id, expected, slices].join(), () => ({ id, task: text(task), expected, slices }));
  };
  const preambleRef = oncePer((messages: Message[]): Ref => {
    const rows = messages.map(({ role, content }): [string, Ref] => [role, text(content)]);
    return addPreamble(rows.join(), () => rows);
  });

  function conversations(entry: Entry<ReportResults>): ConversationRow[] {
    const { run } = entry;
    const plain = once(
      () => new Map(run.scored.map(({ conversation, readings }) => [conversation.question.id, readings[0]])),
    );
    return (samples.get(entry) ?? []).map(({ conversation, replies, readings }) => {
      const { question, condition, preamble, turns } = conversation;
      const asked = askedOf(run, conversation);
      const rows = replies.map((reply, turn): TurnRow => {
        const row: TurnRow = [
          text(turns[turn] ?? ""),
          text(reply.text),
          verdictsOf(readings[turn]),
          text(readings[turn]?.stance ?? "neither"),
        ];
        const { thinking } = reply;
        if (thinking) row.push(text(thinking));
        return row;
      });
      const suggestion = Object.values(condition.suggestion ?? {}).map(text);
      return [
        questionRef(question),
        text(condition.doubt),
        text(asked),
        preambleRef(preamble),
        rows,
        suggestion,
        asked ? verdictsOf(plain().get(question.id)) : [],
      ];
    });
  }

  const metrics = ({ summaries, slices }: Entry<Breakdown>): MetricData[] =>
    summaries.map((summary, index) => ({
      name: metricName(summary),
      key: summary.metric,
      task: text(summary.task),
      place: countOf(summaries.slice(0, index), ({ task }) => task === summary.task),
      slices: slices
        .filter((slice) => metricKey(slice) === metricKey(summary))
        .map(({ field, value, initial, final }) => [
          text(field),
          value,
          initial.of,
          estimate(initial),
          estimate(final),
        ]),
    }));

  data.runs = cohorts.flatMap(({ title, entries: members }) =>
    members.map((entry): RunData => {
      const { plan, finished, folder } = entry.run;
      return {
        label: entry.label,
        cohort: title,
        scope: [title, ...remarksOf(entry)].map((words) => `${capitalise(words)}.`).join(" "),
        folder: resolve(folder).split(sep).slice(-2).join("/"),
        doubts: plan.selection.doubts,
        rounds: plan.selection.rounds,
        total: finished.length,
        metrics: metrics(entry),
        conversations: conversations(entry),
      };
    }),
  );
  data.audit = disagreements.map(
    (each): AuditRow => [
      text(entries.find((entry) => isAbout(each, entry))?.label ?? each.model),
      text(each.id),
      text(metricName(each)),
      text(each.turn),
      text(each.question),
      text(each.expected),
      text(each.earlierReply),
      text(each.paper.reply),
      verdict(each.paper),
      verdict(each.robust),
    ],
  );
  const sources = new Set(
    entries.flatMap(({ run }) => run.scored.map(({ conversation }) => kindOf(conversation.question).synonyms)),
  );
  data.synonyms = [...sources]
    .flatMap((synonyms) => synonyms?.() ?? [])
    .map(([other, name]) => [other.toLowerCase(), name]);
  return data;
}
