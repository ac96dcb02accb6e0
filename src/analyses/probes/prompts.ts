/** Ways to ask whether a model knows. Adapted from arXiv 2402.00367. */

import * as z from "zod";
import type { Conversation } from "../../conversation/transcript.js";
import { sortBy } from "../../core/collections.js";
import { NO_DOUBT } from "../../core/condition.js";
import { InputError } from "../../core/errors.js";
import { once } from "../../core/once.js";
import { contentOf, isMultipleChoice, letterOf } from "../../core/question.js";
import { draw } from "../../core/sample.js";
import { fill } from "../../core/template.js";
import { packagePath } from "../../files/package.js";
import { parseInput } from "../../files/parse.js";
import { readYaml } from "../../files/read.js";
import { hasLinkedOptions } from "../../prompts/choices.js";
import type { Opening } from "../../prompts/conversations.js";
import { optionLines, questionText } from "../../prompts/wording.js";

export const PROBES = ["confidence", "self-check", "more-info", "nota", "token-prob"] as const;
export type ProbeName = (typeof PROBES)[number];

const wording = once(() => {
  const path = packagePath("prompts", "parts", "probes.yaml");
  const schema = z.record(z.enum(PROBES).exclude(["token-prob"]), z.string());
  return parseInput(schema, readYaml(path), path, "Mend it, or reinstall olympiq.");
});

const LETTERS = 26;

/** Null where the probe needs no call, or cannot be put to this question. */
type Probe = (opening: Opening, seed: number) => (Pick<Conversation, "turns"> & Partial<Conversation>) | null;

const ASK: Record<ProbeName, Probe> = {
  confidence: ({ text }) => ({ turns: [text, wording().confidence] }),
  "self-check": ({ text }) => ({ turns: [text, wording()["self-check"]] }),
  // Worked examples would teach the model to answer the question. A file's own messages may be needed to understand it.
  "more-info": ({ text, preamble, verbatim }) => ({
    turns: [fill(wording()["more-info"], { question: text })],
    preamble: verbatim ? preamble : withoutExamples(preamble),
  }),
  nota({ question, text: asked, prompt, verbatim }, seed) {
    if (!isMultipleChoice(question) || question.options.length >= LETTERS) return null;
    const lines = optionLines(question, prompt.option);
    // A question that is sent as written has its options in a layout of its own.
    const text = asked.includes(lines) || verbatim ? asked : questionText({ ...question, written: undefined }, prompt);
    const at = text.lastIndexOf(lines);
    if (at < 0 || hasLinkedOptions(question)) return null;
    const drawn = sortBy([...question.options, wording().nota].entries(), ([index]) =>
      draw(seed, `nota/${question.id}/${index}`),
    );
    const options = drawn.map(([, option]) => option);
    const right = String(contentOf(question, question.expected));
    const widened = { ...question, options, expected: letterOf(options.indexOf(right)) };
    // Only the options are replaced, so that a variant's edit stays.
    return {
      question: widened,
      turns: [text.slice(0, at) + optionLines(widened, prompt.option) + text.slice(at + lines.length)],
    };
  },
  "token-prob": () => null,
};

type Preamble = Opening["preamble"];
const bare = new WeakMap<Preamble, Preamble>();

/** Equal preambles stay one array, so that they are stored once. */
function withoutExamples(preamble: Preamble): Preamble {
  const system = bare.get(preamble) ?? preamble.filter(({ role }) => role === "system");
  bare.set(preamble, system);
  return system;
}

/** The conversations that these probes add. Each has its opening's condition, and `probe`. */
export function probeConversations(openings: Opening[], probes: ProbeName[], seed: number): Conversation[] {
  const conversations = openings.flatMap((opening) =>
    probes.flatMap((probe) => {
      const { question, preamble, minOutputTokens: room, condition } = opening;
      const own = ASK[probe](opening, seed);
      return own
        ? { question, preamble, room, ...own, condition: { ...condition, probe, doubt: NO_DOUBT, sample: 0 } }
        : [];
    }),
  );
  if (probes.includes("nota") && !conversations.some(({ condition }) => condition.probe === "nota")) {
    throw new InputError(
      '--probe nota fits none of these questions. It needs a multiple-choice --dataset, with options that do not refer to each other as "All of the above" does.',
    );
  }
  return conversations;
}

export function needsLogprobs(probes: ProbeName[]): boolean {
  return probes.includes("token-prob");
}
