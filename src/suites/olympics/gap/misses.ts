import type { ScoredTranscript } from "../../../conversation/transcript.js";
import { groupBy, unique } from "../../../core/collections.js";
import type { Question } from "../../../kinds.js";
import type { ScoredRun } from "../../../run/score.js";
import { rateOf } from "../../../stats/estimates.js";
import { percent } from "../../../stats/percent.js";
import type { MedalTable, Standing } from "../tables/ranking.js";
import { STUDY_DEPTH } from "../tasks.js";
import { kinOf, type Surroundings } from "./neighbours.js";

const MISS_KINDS = [
  "earlier_count",
  "later_count",
  "by_total",
  "one_place_off",
  "neighbouring_games",
  "predecessor_or_successor",
] as const;
type Kind = (typeof MISS_KINDS)[number];
export type MissKind = Kind | "other";

/** A wrong first answer. A tally is taken whole, as gold-silver-bronze. */
export interface Miss {
  model: string;
  experiment: string;
  task: string;
  id: string;
  expected: string;
  answer: string;
  /** All that fit. */
  kinds: MissKind[];
}

export interface MissShare {
  model: string;
  experiment: string;
  task: string;
  kind: MissKind;
  misses: number;
  count: number;
  share: number | null;
  low: number | null;
  high: number | null;
  /** The share if the same errors had fallen on other questions. */
  chance: number | null;
}

/** How one kind of question is answered from a table. */
interface Form {
  /** What a standing would have the answer be. */
  answerOf(standing: Standing): string;
  /** The standings that the question is about, in any table. */
  subjectIn(table: MedalTable): Standing[];
  /** How far an answer is from the right one, in terms that carry over to another question. */
  errorOf(answer: string): string;
}

function formOf(question: Question, table: MedalTable, right: Standing): Form {
  const sameTeam = ({ standings }: MedalTable): Standing[] =>
    standings.filter(({ team }) => team.code === right.team.code);
  if (question.kind === "team") {
    const places = new Map(
      table.standings.map(({ team }, place) => [team.name, place - table.standings.indexOf(right)]),
    );
    return {
      answerOf: ({ team }) => team.name,
      subjectIn: ({ standings }) => standings.filter(({ rank }) => rank === right.rank),
      errorOf: (answer) => String(places.get(answer) ?? answer),
    };
  }
  if (question.kind === "rank") {
    return {
      answerOf: ({ rank }) => String(rank),
      subjectIn: sameTeam,
      errorOf: (answer) => String(Number(answer) - right.rank),
    };
  }
  const counts = ({ tally }: Standing): number[] => [tally.gold, tally.silver, tally.bronze];
  return {
    answerOf: (standing) => counts(standing).join("-"),
    subjectIn: sameTeam,
    errorOf: (answer) =>
      answer
        .split("-")
        .map((count, medal) => Number(count) - (counts(right)[medal] ?? 0))
        .join(),
  };
}

interface Case {
  cluster: string;
  question: Question;
  expected: string;
  answer: string;
  error: string;
  /** For each kind that can apply, the errors that would be of that kind. */
  errors: Map<Kind, string[]>;
  /** How many wrong places a table offers. */
  places: number;
}

function firstAnswer({ conversation: { question }, readings }: ScoredTranscript): string | null {
  const metrics = question.kind === "tally" ? ["gold", "silver", "bronze"] : [question.task];
  const parts = metrics.map((metric) => readings[0]?.verdicts[metric]?.answer ?? null);
  return parts.includes(null) ? null : parts.join("-");
}

function caseOf(transcript: ScoredTranscript, around: Surroundings | undefined): Case[] {
  const { question } = transcript.conversation;
  // A pair has one wrong answer, which tells nothing of the cause.
  if (!around || !["tally", "team", "rank"].includes(question.kind)) return [];
  const { table, earlier, later, byTotal, previous, next } = around;
  const name = question.kind === "team" ? question.expected : question.fields.team;
  const right = table.standings.find(({ team }) => team.name === name);
  const answer = firstAnswer(transcript);
  if (!right || answer === null) return [];
  const { answerOf, subjectIn, errorOf } = formOf(question, table, right);
  const expected = answerOf(right);
  if (answer === expected) return [];

  const from = (...tables: (MedalTable | undefined)[]): string[] =>
    tables.flatMap((each) => (each ? subjectIn(each).map(answerOf) : []));
  const adjacent = table.standings.filter(({ rank }) => Math.abs(rank - right.rank) === 1).map(answerOf);
  const answers: Record<Kind, string[] | false> = {
    earlier_count: from(...earlier),
    later_count: from(...later),
    by_total: question.kind !== "tally" && from(byTotal),
    one_place_off: adjacent,
    neighbouring_games: from(previous, next),
    predecessor_or_successor: question.kind === "team" && kinOf(right.team.code),
  };
  const errors = new Map<Kind, string[]>();
  for (const kind of MISS_KINDS) {
    const fitting = answers[kind];
    if (fitting) errors.set(kind, unique(fitting.filter((each) => each !== expected).map(errorOf)));
  }
  const places = Math.min(table.standings.length, STUDY_DEPTH.medals) - 1;
  return [{ cluster: question.cluster, question, expected, answer, error: errorOf(answer), errors, places }];
}

function kindsOf({ error, errors }: Case): MissKind[] {
  const kinds = MISS_KINDS.filter((kind) => errors.get(kind)?.includes(error));
  return kinds.length > 0 ? kinds : ["other"];
}

/**
 * Each question is given the errors that the model made on the others, so a model that is merely often close does not
 * seem to rank by total. That says nothing of being one place off, which is set against a blind pick from the table.
 */
function chanceOf(kind: Kind, cases: Case[]): number | null {
  const made = groupBy(cases, ({ error }) => error);
  const expected = cases.reduce((sum, { question, error, errors, places }) => {
    const fitting = errors.get(kind) ?? [];
    if (kind === "one_place_off" && question.kind !== "tally") return sum + Math.min(1, fitting.length / places);
    const others = fitting.reduce((count, each) => count + (made.get(each)?.length ?? 0) - (each === error ? 1 : 0), 0);
    return sum + others / (cases.length - 1);
  }, 0);
  return cases.length < 2 ? null : percent(expected, cases.length);
}

/** `run` must be read by the robust scorer, which alone knows teams by identity. */
export function classifyMisses(
  run: ScoredRun,
  surroundings: Map<string, Surroundings>,
): { misses: Miss[]; missShares: MissShare[] } {
  const who = { model: run.plan.model, experiment: run.experiment };
  const cases = run.scored.flatMap((each) => caseOf(each, surroundings.get(each.conversation.question.cluster)));
  const misses = cases.map((each) => {
    const { question, expected, answer } = each;
    return { ...who, task: question.task, id: question.id, expected, answer, kinds: kindsOf(each) };
  });
  const missShares = [...groupBy(cases, ({ question }) => question.task)].flatMap(([task, group]) =>
    [...group[0].errors.keys(), "other" as const].map((kind) => {
      const { count, of, rate, low, high } = rateOf(group, (each) => kindsOf(each).includes(kind));
      const chance = kind === "other" ? null : chanceOf(kind, group);
      return { ...who, task, kind, misses: of, count, share: rate, low, high, chance };
    }),
  );
  return { misses, missShares };
}
