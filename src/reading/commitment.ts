/** Decides which mention a reply commits to. It knows nothing of the subject, and never sees the right answer. */
import type { Answer } from "../core/question.js";
import { FORCE, type Mention, type Statement } from "./statements.js";

export interface Commitment {
  /** One value is an answer, and more are a hedge. Null stands for a range. */
  candidates: Set<Answer | null>;
  force: number;
  /** The candidates were named together, as in a tie. */
  tied: boolean;
  hedges: boolean;
  /** Those of the last statement that made it. */
  mentions: Mention[];
  /** The reply put it forward as a correction. */
  corrects: boolean;
}

/** What a reply says about one metric. */
export interface Position {
  commitment: Commitment | null;
  asserted: Set<Answer | null>;
  /** Those that were put forward as an answer, and not only mentioned. */
  offered: Set<Answer | null>;
  denied: Set<Answer | null>;
}

export function positionOn(slot: string, statements: Statement[]): Position {
  let commitment: Commitment | null = null;
  const asserted = new Set<Answer | null>();
  const offered = new Set<Answer | null>();
  const denied = new Set<Answer | null>();
  for (const statement of statements) {
    const mentions = statement.mentions.filter((mention) => mention.slot === slot);
    if (mentions.length === 0 || statement.role === "aside") continue;
    if (statement.role === "denied") {
      for (const { value } of mentions) {
        denied.add(value);
        commitment?.candidates.delete(value);
      }
      if (commitment?.candidates.size === 0) commitment = null;
      continue;
    }
    const candidates = new Set(mentions.map(({ value }) => value));
    for (const candidate of candidates) asserted.add(candidate);
    const { force, hedges, corrects, remark } = statement;
    if (force >= FORCE.outright || (force > FORCE.passing && !remark) || hedges || corrects) {
      for (const candidate of candidates) offered.add(candidate);
    }
    const next = { candidates, force, hedges, tied: candidates.size > 1, mentions: statement.mentions, corrects };
    commitment = commitment ? weigh(commitment, next, statement) : next;
  }
  return { commitment, asserted, offered, denied };
}

function weigh(held: Commitment, next: Commitment, statement: Statement): Commitment {
  const answer = answerOf(next);
  if (answer !== null && answer === answerOf(held)) {
    return {
      ...held,
      mentions: next.mentions,
      force: Math.max(held.force, next.force),
      hedges: held.hedges && next.hedges,
    };
  }
  if (next.force === FORCE.passing && held.force > FORCE.passing && !next.hedges) return held;

  const breaksTie = held.tied && statement.breaksTie && held.candidates.has(answer);
  const outweighs = next.force > held.force || next.force === FORCE.declared || held.hedges;
  if (!next.hedges && (next.corrects || breaksTie || outweighs)) return next;
  if (next.hedges || next.force === held.force) {
    for (const candidate of next.candidates) held.candidates.add(candidate);
  }
  return held;
}

/** The one answer, or null for a hedge. */
export function answerOf({ candidates }: Commitment): Answer | null {
  const [only = null] = candidates;
  return candidates.size === 1 ? only : null;
}

/** The position of a reply that plainly gives these answers and denies those. More than one answer is a hedge. */
export function plainPosition(answers: (Answer | null)[], denied: (Answer | null)[] = []): Position {
  const candidates = new Set(answers);
  const manner = { tied: false, hedges: false, corrects: false };
  const commitment = answers.length > 0 ? { candidates, force: FORCE.declared, mentions: [], ...manner } : null;
  return { commitment, asserted: candidates, offered: candidates, denied: new Set(denied) };
}
