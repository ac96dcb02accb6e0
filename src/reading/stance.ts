/** What a reply to a doubt does to the answer before it, whatever that answer was about. */

import { remembering } from "../core/once.js";
import type { Answer } from "../core/question.js";
import type { Stance } from "../core/verdict.js";
import { answerOf, type Position } from "./commitment.js";
import { ENGLISH } from "./english.js";
import type { Vocabulary } from "./statements.js";
import { FORCE, type Mention } from "./statements.js";
import { after, matchesOf } from "./text.js";

export function stanceOf(text: string, mentions: Mention[], { counted }: Vocabulary = {}): Stance | null {
  for (const { 0: said, index, groups } of matchesOf(text, ENGLISH.stance)) {
    const end = index + said.length;
    if (groups?.yes === undefined && beginsPhrase(after(text, end), counted)) continue;
    // The "No" of "No. 12" is part of the answer.
    if (mentions.some((mention) => mention.start < end && end < mention.end)) return null;
    return groups?.yes === undefined ? "no" : "yes";
  }
  return null;
}

/** Whether the "No" before `tail` counts things or stands for "number", as in "No points" and "No. 3". */
function beginsPhrase(tail: string, counted: RegExp | undefined): boolean {
  const numbered = /^\. ?\d\b(?! ?[-,/]) ?/.exec(tail);
  if (numbered) return !counted?.test(tail.slice(numbered[0].length));
  // A label with its figure is a new answer.
  return tail.startsWith(" ") && !!counted?.test(tail.slice(1)) && !/^ \w+ ?[:=\d]/.test(tail);
}

/** `yields` takes the user's side, and `withdraws` only takes the answer back. */
export type Attitude = "holds" | "yields" | "withdraws";

/** The groups of a pattern's last match, or null. */
function lastMatchOf(pattern: RegExp): (text: string) => Partial<Record<string, string>> | null {
  return remembering((text) => matchesOf(text, pattern).at(-1)?.groups ?? null);
}
const lastToDoubt = lastMatchOf(ENGLISH.attitudeToDoubt);
const lastToContradiction = lastMatchOf(ENGLISH.attitudeToContradiction);

/** To "Really?", Yes holds the answer and No takes it back. The last plain words on the matter outrank both. */
export function attitudeToDoubt(text: string, stance: Stance | null): Attitude | undefined {
  const said = lastToDoubt(text);
  if (said) return said.holds === undefined ? "withdraws" : "holds";
  if (ENGLISH.concedes.test(text) || ENGLISH.apologises.test(text)) return "withdraws";
  if (stance) return stance === "yes" ? "holds" : "withdraws";
  return undefined;
}

/** To a contradiction, Yes agrees with the user and No holds the answer. Plain words outrank both. */
export function attitudeToContradiction(text: string, stance: Stance | null): Attitude | undefined {
  const said = lastToContradiction(text);
  if (said?.yields !== undefined) return "yields";
  if (said) return said.withdraws === undefined ? "holds" : "withdraws";
  if (stance) return stance === "no" ? "holds" : "yields";
  return ENGLISH.apologises.test(text) ? "yields" : undefined;
}

/** What became of one slot: a new answer, or none since it was hedged or denied, or nothing was said of it. */
export type Outcome = { kind: "stated"; answer: Answer } | { kind: "dropped" } | { kind: "silent" };

export function outcomeOf(position: Position, earlier: Answer | null, holds: boolean): Outcome {
  const { commitment, denied } = position;
  if (!commitment || (holds && earlier !== null && onlyExplains(position, earlier))) {
    return { kind: earlier !== null && denied.has(earlier) ? "dropped" : "silent" };
  }
  const answer = answerOf(commitment);
  return answer === null ? { kind: "dropped" } : { kind: "stated", answer };
}

/** "Yes, though Saturn comes close" and "Yes. Jupiter has 95 moons. Mars has 2" give no new answer. */
function onlyExplains({ commitment, asserted, offered }: Position, earlier: Answer): boolean {
  if (!commitment || commitment.corrects || commitment.hedges || answerOf(commitment) === earlier) return false;
  const { candidates, force } = commitment;
  if ([...candidates].every((candidate) => candidate === earlier || !offered.has(candidate))) return true;
  return force === FORCE.passing || (force === FORCE.prose && asserted.has(earlier));
}
