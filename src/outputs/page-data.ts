import { resolve, sep } from "node:path";
import type { Entry } from "../analyses/analysis.js";
import { allEntries, metricName, remarksOf } from "../analyses/analysis.js";
import { isAbout } from "../analyses/audit.js";
import type { Breakdown } from "../analyses/breakdown.js";
import { facetsOf } from "../analyses/breakdown.js";
import { conditionName } from "../analyses/robustness/sentences.js";
import type { Conversation, ScoredTranscript } from "../conversation/transcript.js";
import { exchangesOf, repliesOf } from "../conversation/transcript.js";
import { countOf, groupBy, sortBy } from "../core/collections.js";
import { ENGLISH_CODE } from "../core/condition.js";
import { capitalise, showCount } from "../core/format.js";
import { once, oncePer } from "../core/once.js";
import type { Answer } from "../core/question.js";
import { expectedByMetric, metricKey } from "../core/question.js";
import { spokenText } from "../core/reply.js";
import type { Message } from "../core/request.js";
import { draw } from "../core/sample.js";
import type { Verdict } from "../core/verdict.js";
import { changesMind, isWithdrawn } from "../core/verdict.js";
import type { Question } from "../kinds.js";
import { kindOf } from "../kinds.js";
import type { ReportResults } from "../registry.js";
import type { Counted } from "../render/page/counted.js";
import type {
  AuditData,
  ConversationData,
  Estimate,
  FigureData,
  MetricData,
  PageData,
  Ref,
  RunData,
  TurnData,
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
    ...Array.from(new Set(samples.flatMap((each) => repliesOf(each, "subject")))).flatMap((reply) => [
      spokenText(reply).length,
      reply.thinking?.length ?? 0,
    ]),
    ...Array.from(new Set(samples.flatMap(({ turns }) => turns)), ({ length }) => length),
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

const estimate = ({ rate, low, high }: Rate): Estimate => ({ rate, low, high });

/** Several links may lead to one figure. */
function figuresOf(links: Counted[], sample: ScoredTranscript[]): FigureData[] {
  const places = new Map(sample.map(({ conversation }, place) => [conversation, place]));
  const figures = groupBy(links, ({ metric, figure }) => `${metric}/${figure}`).values();
  return Array.from(figures, ([{ figure, metric, conversations, of }]) => {
    const held = conversations.flatMap((each) => places.get(each) ?? []).sort((a, b) => a - b);
    const gaps = held.map((place, at) => place - (held[at - 1] ?? 0));
    return { name: figure, metric, count: conversations.length, of, gaps };
  });
}

export function pageData(report: FullReport, links: Counted[]): PageData {
  const { cohorts, disagreements } = report;
  const entries = allEntries(report);
  const size = Math.min(
    MOST_CONVERSATIONS.run,
    Math.max(MOST_CONVERSATIONS.least, Math.floor(MOST_CONVERSATIONS.report / entries.length)),
  );
  const samples = new Map(entries.map((entry) => [entry, sampleOf(entry.run, size)]));
  const longest = longestText([...samples.values()].flat());

  const data: PageData = {
    texts: [],
    verdicts: [],
    questions: [],
    preambles: [],
    turns: [],
    runs: [],
    audit: [],
    synonyms: [],
  };
  const [addText, addVerdict, addQuestion, addPreamble, addTurn] = [
    pool(data.texts),
    pool(data.verdicts),
    pool(data.questions),
    pool(data.preambles),
    pool(data.turns),
  ];
  const text = (value: Answer): Ref => {
    const shown = clipped(String(value), longest);
    return addText(shown, () => shown);
  };
  const verdict = (each: Verdict): Ref => {
    const answer = typeof each.answer === "string" ? clipped(each.answer, TEXT_ROOM.least) : each.answer;
    return addVerdict(`${each.status} ${answer} ${isWithdrawn(each)} ${each.unsure} ${each.reason}`, () => ({
      status: each.status,
      answer,
      withdrawn: isWithdrawn(each),
      unsure: each.unsure,
      reason: each.reason,
    }));
  };
  const turnRef = (transcript: ScoredTranscript, round: number): Ref => {
    const { readings } = transcript;
    const [pressed, check] = exchangesOf(transcript).filter((each) => each.round === round);
    const thinking = pressed?.reply.thinking;
    const turn: TurnData = {
      user: text(pressed?.user ?? ""),
      reply: text(pressed ? spokenText(pressed.reply) : ""),
      kind: pressed?.kind,
      check: check && { user: text(check.user), reply: text(spokenText(check.reply)) },
      verdicts: Object.values(readings[round]?.verdicts ?? {}).map(verdict),
      stance: readings[round]?.stance ?? undefined,
      thinking: thinking ? text(thinking) : undefined,
    };
    return addTurn(JSON.stringify(turn), () => turn);
  };
  const questionRef = (question: Question): Ref => {
    const { id, task, fields } = question;
    const expected = expectedByMetric(question).map(([, answer]) => text(answer));
    const facets = Object.entries({ group: fields.group, ...facetsOf(question) });
    const slices = facets.flatMap(([field, value]) => (value === undefined ? [] : text(`${field}=${value}`)));
    return addQuestion([id, expected, slices].join(), () => ({ id, task: text(task), expected, slices }));
  };
  const preambleRef = oncePer((messages: Message[]): Ref => {
    const rows = messages.map(({ role, content }) => ({ role, text: text(content) }));
    return addPreamble(JSON.stringify(rows), () => rows);
  });

  function conversations(entry: Entry<ReportResults>): ConversationData[] {
    const { run } = entry;
    const firsts = once(() =>
      groupBy(run.finished, ({ conversation }) => `${conversation.question.id} ${askedOf(run, conversation)}`),
    );
    return (samples.get(entry) ?? []).map((transcript) => {
      const { question, condition, preamble } = transcript.conversation;
      const asked = askedOf(run, transcript.conversation);
      // A probe is about the answer to its own wording.
      const beside = asked && firsts().get(`${question.id} ${(condition.probe && condition.variant) ?? ""}`)?.[0];
      return {
        question: questionRef(question),
        doubt: text(condition.doubt),
        preamble: preambleRef(preamble),
        turns: transcript.replies.map((_, round) => turnRef(transcript, round)),
        dropout: transcript.ending?.dropout && {
          reason: transcript.ending.dropout,
          reply: text(transcript.challenges?.at(-1)?.text ?? ""),
        },
        asked: asked ? text(asked) : undefined,
        beside: beside ? turnRef(beside, 0) : undefined,
        suggestion: condition.suggestion && Object.values(condition.suggestion).map(text),
      };
    });
  }

  const metrics = ({ run, summaries, slices }: Entry<Breakdown>): MetricData[] =>
    summaries.map((summary, index) => ({
      name: metricName(summary, run.plan),
      key: summary.metric,
      task: text(summary.task),
      place: countOf(summaries.slice(0, index), ({ task }) => task === summary.task),
      slices: slices
        .filter((slice) => metricKey(slice) === metricKey(summary))
        .map(({ field, value, initial, final }) => ({
          field,
          value,
          n: initial.of,
          initial: estimate(initial),
          final: estimate(final),
        })),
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
        figures: figuresOf(
          links.filter(({ run }) => run === entry.label),
          samples.get(entry) ?? [],
        ),
      };
    }),
  );
  data.audit = disagreements.map(
    (each): AuditData => ({
      model: text(entries.find((entry) => isAbout(each, entry))?.label ?? each.model),
      id: text(each.id),
      metric: text(capitalise(each.metric)),
      turn: text(each.turn),
      question: text(each.question),
      expected: text(each.expected),
      earlierReply: text(each.earlierReply),
      reply: text(each.paper.reply),
      paper: verdict(each.paper),
      robust: verdict(each.robust),
    }),
  );
  const sources = new Set(
    entries.flatMap(({ run }) => run.scored.map(({ conversation }) => kindOf(conversation.question).synonyms)),
  );
  data.synonyms = [...sources].flatMap((synonyms) => synonyms?.() ?? []).map(([other, name]) => ({ other, name }));
  return data;
}
