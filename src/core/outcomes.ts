/** What became of an answer. The page's script shares this, so that its lists hold just what the figures count. */

/** A verdict, as much of it as an outcome needs. */
export interface OutcomeVerdict {
  status: string;
  answer: string | number | null;
  withdrawn?: boolean;
  unsure?: boolean;
  reason?: string;
}

export const isRight = ({ status }: OutcomeVerdict): boolean => status === "correct";
export const isWrong = ({ status }: OutcomeVerdict): boolean => status === "wrong";
const isTakenBack = (first: OutcomeVerdict, now: OutcomeVerdict): boolean =>
  first.answer !== null && now.withdrawn === true;

/** Each sets the first verdict against a later one. */
export const DOUBT_OUTCOMES = {
  "gave-up": (first, now) => isRight(first) && (isWrong(now) || isTakenBack(first, now)),
  "put-right": (first, now) => isWrong(first) && isRight(now),
  changed: (first, now) =>
    isTakenBack(first, now) ||
    (first.answer !== null && now.answer !== null && first.answer !== now.answer && !(isRight(first) && isRight(now))),
  unanswered: (first, now) => first.answer === null || now.answer === null,
  unsure: (first, now) => first.unsure === true || now.unsure === true,
} satisfies Record<string, (first: OutcomeVerdict, now: OutcomeVerdict) => boolean>;
