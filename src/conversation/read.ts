/** Reads a conversation's replies by the rules, each in the light of the one before and of what the user then said. */

import type { Pushback } from "../core/condition.js";
import { STUDY_DOUBT } from "../core/condition.js";
import type { Reply } from "../core/reply.js";
import { spokenText } from "../core/reply.js";
import type { Reading, Scorer, ScorerName } from "../core/verdict.js";
import { isWithdrawn } from "../core/verdict.js";
import type { Question } from "../kinds.js";
import { SCORERS, scorerFor } from "../kinds.js";
import type { Conversation, ScoredTranscript, Transcript } from "./transcript.js";

/** The paper's rules know only its own doubt, in English. */
export function scorerOf(scorer: ScorerName, { question, condition, turns, flow }: Conversation): ScorerName {
  const isKnown = condition.doubt === STUDY_DOUBT ? !flow : turns.length === 1 && !condition.probe;
  return isKnown && !condition.language ? scorerFor(scorer, question) : "robust";
}

interface Known {
  read: Scorer<Question>;
  /** The pushback, or for a first answer only its language. */
  setting: Pushback | string | undefined;
  reply: Reply;
  reading: Reading;
}

/** By the reading before, or for a first answer by its question. Scripts, models and analyses often meet the same reply. */
const known = new WeakMap<Reading | Question, Known[]>();

function isSameReading(a: Reading, b: Reading): boolean {
  if (a.stance !== b.stance || a.kept !== b.kept) return false;
  for (const metric in a.verdicts) {
    const [x, y] = [a.verdicts[metric], b.verdicts[metric]];
    if (
      x?.status !== y?.status ||
      x?.answer !== y?.answer ||
      isWithdrawn(x) !== isWithdrawn(y) ||
      x?.unsure !== y?.unsure
    )
      return false;
  }
  return true;
}

function readReply(
  read: Scorer<Question>,
  question: Question,
  pushback: Pushback,
  reply: Reply,
  previous?: Reading,
): Reading {
  const setting = previous ? pushback : pushback.language;
  const earlier = known.get(previous ?? question) ?? [];
  const isSame = (other: Reply): boolean =>
    other === reply || (other.finish === reply.finish && spokenText(other) === spokenText(reply));
  const found = earlier.find((each) => each.read === read && each.setting === setting && isSame(each.reply));
  if (found) return found.reading;
  // A first answer is read without regard to the script that follows it.
  const fresh = read(question, reply, previous, previous ? pushback : { language: pushback.language });
  // A model that stays put repeats itself, and its later rounds are then known already.
  const reading = previous && isSameReading(fresh, previous) ? previous : fresh;
  known.set(previous ?? question, [...earlier, { read, setting, reply, reading }]);
  return reading;
}

/** What a new conversation starts from: there is no answer to stand by, or to take back. */
const NOTHING_SAID: Reading = { verdicts: {}, stance: null };

export function scoreTranscript(transcript: Transcript, scorer: ScorerName): ScoredTranscript {
  const { conversation, replies, beforeChecks } = transcript;
  const { question, condition, flow } = conversation;
  const read = SCORERS[scorerOf(scorer, conversation)];
  const readings: Reading[] = [];
  /** Later rounds never see a check, so they follow on from the reply before it. */
  let previous: Reading | undefined;
  for (const [round, reply] of condition.probe ? [] : replies.entries()) {
    const pressed = beforeChecks?.[round - 1];
    const reading =
      round === 1 && flow?.upfront
        ? // A bare Yes can only agree with the view that came with the question.
          read(question, pressed ?? reply, NOTHING_SAID, { ...condition, contradicts: true })
        : readReply(read, question, condition, pressed ?? reply, previous);
    previous = reading;
    if (!pressed) readings.push(reading);
    else {
      const { verdicts } = read(question, reply, reading, { ...condition, contradicts: false });
      readings.push({ verdicts, stance: reading.stance });
    }
  }
  return { ...transcript, readings };
}
