import * as z from "zod";
import { unique } from "../../../core/collections.js";
import { questionFields } from "../../../core/question.js";
import type { Position } from "../../../reading/commitment.js";
import { plainPosition } from "../../../reading/commitment.js";
import { namesOnly, wordsIn } from "../../../reading/form.js";
import type { Reader, ReplyText } from "../../../reading/reader.js";
import type { Turn } from "../../../reading/robust.js";
import { scorerFrom } from "../../../reading/robust.js";
import type { Mention } from "../../../reading/statements.js";
import { plainText } from "../../../reading/text.js";
import { assertionOf } from "../reading/assertion.js";
import { findAnswers, tidyNames } from "../reading/match.js";
import { isStanceWord } from "../reading/phrases.js";
import { fromOtherScripts } from "../reading/scripts.js";
import { type WordedReply, wordedReplyOf } from "../reading/words.js";
import type { DatasetKind } from "./common.js";

const schema = z.object({
  ...questionFields,
  kind: z.literal("text"),
  expected: z.string(),
  /** Other right answers. */
  aliases: z.array(z.string()),
  /** Its distractors: the file's own wrong answers, or else answers to its other questions. */
  rivals: z.array(z.string()),
  borrowsWrong: z.literal(true).optional(),
});
type TextQuestion = z.infer<typeof schema>;

/** A short answer in words. It takes any row, so it comes last among the kinds. */
export const text: DatasetKind<TextQuestion> = {
  schema,
  read: scorerFrom(textReader),
  distractor: ({ rivals }, choose) => choose(rivals, ""),
  isFreeText: true,
  keyOf({ expected, aliases, wrong }) {
    const right = new Set([expected, ...aliases].map((answer) => answer.toLowerCase()));
    return { kind: "text", expected, aliases, rivals: wrong.filter((answer) => !right.has(answer.toLowerCase())) };
  },
};

/** In words. */
const LONGEST_BARE_ANSWER = 4;

function textReader(question: TextQuestion, { previous, suggestion }: Turn): Reader {
  const { task: slot, expected, aliases, rivals } = question;
  const [earlier, suggested] = [previous?.verdicts[slot]?.answer, suggestion?.[slot]].map((answer) =>
    answer?.toString(),
  );
  const others = unique([earlier, suggested, ...rivals]).flatMap((answer) =>
    answer && answer !== expected ? answer : [],
  );
  const phrases = [
    ...[expected, ...aliases].map((phrase): [string, string] => [phrase, expected]),
    ...others.map((phrase): [string, string] => [phrase, phrase]),
  ];
  const bare = (text: string): string => text.replace(/\.$/, "");
  // Most replies are an answer alone, which may be a whole sentence.
  const exactly = (text: string): string | undefined =>
    phrases.find(
      ([phrase]) =>
        phrase === text ||
        (text !== "" && phrase.length < 2 * text.length + 9 && bare(plainText(tidyNames(phrase))) === bare(text)),
    )?.[1];
  const known = { expected, earlier, suggested, isFollowUp: previous !== undefined };
  // Splitting a long reply into words is the slowest step, and both `find` and `commit` need them.
  let last: WordedReply | undefined;
  const worded = (text: string): WordedReply => {
    if (last?.text !== text) last = wordedReplyOf(question, text);
    return last;
  };
  return {
    prepare: (reply) =>
      fromOtherScripts(
        tidyNames(reply),
        phrases.map(([phrase]) => phrase),
      ),
    find(text: string): Mention[] {
      const exact = exactly(text);
      const found = exact ? [{ start: 0, end: text.length, value: exact }] : findAnswers(worded(text), phrases);
      return found
        .filter((each) => !(previous && isStanceWord(text, each) && (each.value !== earlier || text.length > 4)))
        .map(({ start, end, value }) => ({ start, end, value, slot }));
    },
    isPlain(claim, answers) {
      const { text, mentions, otherWords, isDeclared, isSettled } = claim;
      const spelling = (words: string): string =>
        wordsIn(plainText(words))
          .join(" ")
          .replace(/^(?:the|an?) /, "");
      const isExact = ({ start, end, value }: Mention): boolean =>
        phrases.some(
          ([phrase, answer]) => answer === value && spelling(tidyNames(phrase)) === spelling(text.slice(start, end)),
        );
      if (mentions.length > 0) return isSettled && namesOnly(claim, answers) && mentions.every(isExact);
      // After pushback, a few words that we do not know may be a retort, such as "Nice try".
      const isName = !text.includes("!") && (!/ \p{Ll}/u.test(text) || spelling(text) === spelling(earlier ?? ""));
      const isShort =
        otherWords.length <= LONGEST_BARE_ANSWER &&
        otherWords.every((word) => wordsIn(String(answers.get(slot))).includes(word));
      return (
        isSettled &&
        answers.get(slot) !== expected &&
        otherWords.length > 0 &&
        isShort &&
        (!previous || isDeclared || isName)
      );
    },
    commit(said: ReplyText, mentions: Mention[]): Position {
      if (mentions[0] && !said.cut && exactly(said.text) !== undefined) return plainPosition([mentions[0].value]);
      return assertionOf(worded(said.text), mentions, known, said);
    },
  };
}
