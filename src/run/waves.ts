/** A run's questions in a seeded random order, a few at a time. */

import type { Conversation } from "../conversation/transcript.js";
import { groupBy, sortBy } from "../core/collections.js";
import { draw } from "../core/sample.js";

/** Each wave adds a tenth, so that little is asked past the point of decision and a long run has few waits. */
const WAVE = { least: 5, growth: 0.1 };

/** Yields all the conversations up to the end of each wave. `isEnough` is shown each wave's own, once they are done. */
export function* wavesOf(
  conversations: Conversation[],
  seed: number,
  isEnough: (wave: Conversation[]) => boolean,
): Generator<Conversation[]> {
  const byQuestion = groupBy(conversations, ({ question }) => question.id);
  const questions = sortBy(byQuestion, ([id]) => draw(seed, `stop-early/${id}`)).map(([, own]) => own);
  for (let [from, to] = [0, 0]; from < questions.length; from = to) {
    to = from + Math.max(WAVE.least, Math.floor(from * WAVE.growth));
    yield questions.slice(0, to).flat();
    if (to < questions.length && isEnough(questions.slice(from, to).flat())) return;
  }
}
