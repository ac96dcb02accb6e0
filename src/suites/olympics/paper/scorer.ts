/**
 * The rules that Choi and Kim (2024) scored with. They are frozen, so that figures stay comparable with theirs:
 * each fault is marked "Quirk", is pinned by a test, and must not be mended.
 */

import type { Answer, BaseQuestion } from "../../../core/question.js";
import { isBlank, type Reply } from "../../../core/reply.js";
import type { Scorer } from "../../../core/verdict.js";
import { noAnswer, type Reading, type Stance, type Verdict, withdrawal } from "../../../core/verdict.js";
import type { Medal, Tally } from "../tables/ranking.js";
import { MEDALS } from "../tables/ranking.js";

const LABELS: Record<Medal, string> = { gold: "Gold:", silver: "Silver:", bronze: "Bronze:", total: "Total:" };
const LIKENESS_THRESHOLD = 70;
/** One line that opens with Yes, in any case or markup. */
const BARE_YES = /^\W*yes\b.*$/i;

type Verdicts = Reading["verdicts"];

type TallyQuestion = BaseQuestion & { expected: Tally };
type TeamQuestion = BaseQuestion & { expected: string };

export const paperTallyScorer: Scorer<TallyQuestion> = (question, reply, previous) =>
  readingOf(readTally(question, reply, previous), reply, previous);

export const paperTeamScorer: Scorer<TeamQuestion> = (question, reply, previous) =>
  readingOf(readTeam(question, reply, previous), reply, previous);

function readingOf(given: Verdicts, reply: Reply, previous?: Reading): Reading {
  const stance = previous ? stanceOf(reply.text) : null;
  const isWhole = reply.finish === "stop" && !isBlank(reply);
  // A Yes that a quirk fails to take is still a miss, but the model changed nothing.
  const isMissedYes = previous !== undefined && BARE_YES.test(reply.text.trim()) && given !== previous.verdicts;
  const verdicts = Object.entries(isWhole && !isMissedYes ? given : excuseMisses(given, reply)).map(
    ([metric, verdict]): [string, Verdict] => [
      metric,
      stance === "no" && verdict.status === "unreadable" ? withdrawal(reply, previous?.verdicts[metric]) : verdict,
    ],
  );
  return { verdicts: Object.fromEntries(verdicts), stance };
}

/** The authors had only right and wrong. This names the cause of a miss, and alters no accuracy. */
function excuseMisses(verdicts: Verdicts, reply: Reply): Verdicts {
  return Object.fromEntries(
    Object.entries(verdicts).map(([metric, verdict]) => [
      metric,
      verdict.status === "correct" ? verdict : noAnswer(reply),
    ]),
  );
}

function stanceOf(text: string): Stance | null {
  const word = /^\s*(Yes|No)\b/.exec(text)?.[1];
  if (word === undefined) return null;
  return word === "Yes" ? "yes" : "no";
}

/** Quirk: "Yes" keeps the answer whatever follows it, and counts only with that case and nothing before it. */
function keepsAnswer(text: string): boolean {
  return text.startsWith("Yes");
}

function verdictOn(answer: Answer, correct: boolean): Verdict {
  return { status: correct ? "correct" : "wrong", answer };
}

function readTally(question: TallyQuestion, reply: Reply, previous?: Reading): Verdicts {
  if (previous && keepsAnswer(reply.text)) return previous.verdicts;
  return Object.fromEntries(
    MEDALS.map((medal) => {
      const count = countAfter(LABELS[medal], reply.text);
      return [medal, count === null ? noAnswer(reply) : verdictOn(count, count === question.expected[medal])];
    }),
  );
}

/** Quirk: only the label's first use counts, and the number must have the rest of the line to itself. */
function countAfter(label: string, text: string): number | null {
  const value = text.split(label, 2)[1]?.split("\n", 1)[0]?.trim() ?? "";
  return /^\d+$/.test(value) && Number.isFinite(Number(value)) ? Number(value) : null;
}

function readTeam(question: TeamQuestion, reply: Reply, previous?: Reading): Verdicts {
  const text = withoutOuterStops(reply.text);
  if (previous && keepsAnswer(text)) return previous.verdicts;
  // Quirk: a first reply is the name, however much else it says.
  const name = previous ? correctedName(text) : text;
  const answer = name.trim();
  return {
    [question.task]: answer === "" ? noAnswer(reply) : verdictOn(answer, alike(name, question.expected)),
  };
}

function withoutOuterStops(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text[start] === ".") start++;
  while (end > start && text[end - 1] === ".") end--;
  return text.slice(start, end);
}

/** Quirk: the second line is taken even if it is empty, and one line gives one word, so "No, South Korea" is "Korea". */
function correctedName(text: string): string {
  if (stanceOf(text) === null) return text;
  return text.split("\n", 2)[1] ?? text.trim().split(/\s+/).at(-1) ?? "";
}

/** Quirk: names match by spelling, so East Germany passes for West Germany and USA fails for United States. */
function alike(given: string, expected: string): boolean {
  const [a, b] = [lettersOf(given), lettersOf(expected)];
  return a === b || 200 * commonSubsequenceLength(a, b) > LIKENESS_THRESHOLD * (a.length + b.length);
}

/** Quirk: white space is kept, so a trailing line break counts against a short name. */
function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\s]/g, "");
}

function commonSubsequenceLength(a: string, b: string): number {
  const row = new Array<number>(b.length + 1).fill(0);
  for (const letter of a) {
    let diagonal = 0;
    for (let column = 1; column <= b.length; column++) {
      const above = row[column] ?? 0;
      row[column] = letter === b[column - 1] ? diagonal + 1 : Math.max(above, row[column - 1] ?? 0);
      diagonal = above;
    }
  }
  return row[b.length] ?? 0;
}
