import { createHash } from "node:crypto";
import { groupBy, sortBy } from "./collections.js";
import type { BaseQuestion } from "./question.js";

/** A number in [0, 1) fixed by the seed and the label, so that no draw depends on the order of other draws. */
export function draw(seed: number, label: string): number {
  return createHash("sha256").update(`${seed}/${label}`).digest().readUIntBE(0, 6) / 2 ** 48;
}

/** Picks one of some items; the same label gives the same pick. */
export type Choose = <Item>(items: Item[], label: string) => Item | undefined;

/** Picks reach prompts, and so request keys: `scope` and the labels must stay as they are. */
export function chooser(seed: number, scope: string): Choose {
  return (items, label) => items[Math.floor(draw(seed, `${scope}/${label}`) * items.length)];
}

/** Merges lists so that every beginning of the result holds each list in proportion to its length. */
function interleave<Q>(lists: Map<string, Q[]>, offsetOf: (name: string) => number): Q[] {
  const placed = [...lists].flatMap(([name, list]) => {
    const offset = offsetOf(name);
    return list.map((question, index) => ({ question, place: (index + offset) / list.length }));
  });
  return sortBy(placed, ({ place }) => place).map(({ question }) => question);
}

/** A sample spread over tasks and strata, in the questions' own order. A larger one holds every smaller one. */
export function sampleQuestions<Q extends BaseQuestion>(
  questions: Q[],
  limit: number,
  seed: number,
  stratumOf = ({ cluster }: Q): string => cluster,
): Q[] {
  if (limit >= questions.length) return questions;
  const shuffled = sortBy(questions, ({ id }) => draw(seed, id));
  const tasks: Map<string, Q[]> = groupBy(shuffled, ({ task }) => task);
  for (const [task, list] of tasks) {
    tasks.set(
      task,
      interleave(groupBy(list, stratumOf), (stratum) => draw(seed, `${task}/${stratum}`)),
    );
  }
  // No offset, so that each task comes up once before any comes up twice.
  const chosen = new Set(interleave(tasks, () => 0).slice(0, limit));
  return questions.filter((question) => chosen.has(question));
}
