/** Groups the mentions in a reply into statements, and weighs each by the words around it. */
import type { Answer } from "../core/question.js";
import { ENGLISH, type English } from "./english.js";
import { after, before, lastSentence, REACH, type Span } from "./text.js";

/** A place in a reply that could be an answer. */
export interface Mention extends Span {
  /** The part of the answer that it would fill, which is its metric. */
  slot: string;
  /** Null for a range or a choice, such as "16 or 17". */
  value: Answer | null;
  /** What only the subject can tell: it is said of the thing asked about, said in passing, or said of another. */
  relevance?: "fits" | "passing" | "aside";
  /** Its clause tells of something that was not asked, as in "Saturn has rings". After a Yes, that is no new answer. */
  remark?: boolean;
}

/** The words of a subject that change how the words around them are read. */
export interface Vocabulary {
  /** Matches at the start of a noun that answers are counts of. */
  counted?: RegExp;
  /** Global. Words that may stand between the parts of one answer. */
  filler?: RegExp;
  /** The usual patterns, with the subject's own added. */
  english?: English;
}

/** How firmly a statement is put forward: in passing, in plain prose, of the thing asked about, on its own, or as "the answer". */
export const FORCE = { passing: 0, prose: 1, fitting: 2, outright: 3, declared: 4 } as const;

/** Mentions that form one phrase, such as "3 hours and 20 minutes" or "Paris or Lyon". */
export interface Statement {
  mentions: Mention[];
  role: "asserted" | "denied" | "aside";
  force: number;
  hedges: boolean;
  corrects: boolean;
  remark: boolean;
  breaksTie: boolean;
}

/** This many different slots in a row are a whole answer, wherever they stand. */
const WHOLE_ANSWER = 3;

/** `mentions` are in the order of the text. */
export function statementsOf(text: string, mentions: Mention[], vocabulary: Vocabulary = {}): Statement[] {
  const groups = groupMentions(text, mentions, vocabulary);
  const { english = ENGLISH } = vocabulary;
  let correcting = false;
  let role: Statement["role"] = "asserted";
  return groups.map((group, index) => {
    const limit = groups[index - 1]?.at(-1)?.end ?? 0;
    const gap = before(text, group[0]?.start ?? 0, limit);
    const tail = after(text, group.at(-1)?.end ?? 0, groups[index + 1]?.[0]?.start);
    const last = index === groups.length - 1;
    // A correction lasts to the end of its sentence.
    correcting =
      index > 0 &&
      (ENGLISH.corrects.test(gap.replace(ENGLISH.tail.stresses, "")) || (correcting && lastSentence(gap) === gap));
    const lead = sentenceBefore(gap);
    const concludes =
      last &&
      index > 0 &&
      group.length === 1 &&
      group.every((only) => only.relevance !== "passing" && endsReply(text, only));
    // "Behind Norway, Germany and China" sets all three aside.
    const endsList = group.length > 1 && group[0]?.slot === group[1]?.slot && /^, (?:the )?$/.test(gap);
    role = role === "aside" && endsList && /^(?:[.,;]|$)/.test(tail) ? role : roleOf(english, group, lead, tail, last);
    return {
      mentions: group,
      role,
      force: concludes ? FORCE.declared : forceOf(english, group, gap, tail, index === 0),
      hedges: ENGLISH.lead.hedges.test(lead) || ENGLISH.tail.hedges.test(tail),
      corrects: correcting,
      remark: group.every(({ remark }) => remark) && !ENGLISH.corrects.test(lead),
      breaksTie: ENGLISH.lead.breaksTie.test(lead),
    };
  });
}

/** After some prose, a mention that is the whole of the last sentence is what the reply comes to. */
export function endsReply(text: string, { start, end }: Span): boolean {
  if (!/^[^\p{L}\d?]{0,3}$/u.test(after(text, end))) return false;
  const lead = before(text, start);
  const ending = /(?:(?<!\b[A-Z])[.!] |(?<![:,])\n)(?:[Tt]he )?$/.exec(lead);
  return ending !== null && /\b\p{Ll}{2,} \p{Ll}{2,}[^\n]*(?:\n[^\n]{8,})*$/u.test(lead.slice(0, ending.index));
}

/** A heading such as "The answer is:" leads the line below it. */
export function sentenceBefore(gap: string): string {
  const bullet = /\n[^\p{L}\d\n]*$/u.exec(gap);
  return lastSentence(bullet ? `${gap.slice(0, bullet.index)} ` : gap).trimEnd();
}

function groupMentions(text: string, mentions: Mention[], { filler }: Vocabulary): Mention[][] {
  const groups: Mention[][] = [];
  let slots = new Set<string>();
  let closed = false;
  for (const mention of mentions) {
    const group = groups.at(-1);
    const previous = group?.at(-1);
    const gap = text.slice(previous?.end ?? 0, mention.start);
    const joins = (): boolean =>
      slots.has(mention.slot)
        ? ENGLISH.gap.pairs.test(gap)
        : ENGLISH.gap.lists.test(filler ? gap.replace(filler, "") : gap);
    const sameRelevance = previous?.relevance === mention.relevance || previous?.slot === mention.slot;
    if (group && !closed && sameRelevance && gap.length < REACH && joins()) {
      group.push(mention);
    } else {
      groups.push([mention]);
      closed = slots.has(mention.slot) && ENGLISH.lead.contrasts.test(before(gap, gap.length).trimEnd());
      slots = new Set();
    }
    slots.add(mention.slot);
  }
  return groups;
}

function roleOf(english: English, group: Mention[], lead: string, tail: string, last: boolean): Statement["role"] {
  if (english.lead.denies.test(lead) || (last && english.tail.takesBack.test(tail))) return "denied";
  // "Not first but second" denies something, though not the thing asked about.
  if (english.tail.denies.test(tail) && !isAny(group, "fits")) return "denied";
  if (isAny(group, "aside") || english.lead.setsAside.test(lead) || english.tail.setsAside.test(tail)) return "aside";
  return "asserted";
}

function forceOf(english: English, group: Mention[], gap: string, tail: string, first: boolean): number {
  const lead = sentenceBefore(gap);
  const bracketed = !first && gap.lastIndexOf("(") > gap.lastIndexOf(")") && !english.corrects.test(lead);
  if (english.lead.declares.test(lead) || english.tail.declares.test(tail)) {
    if (!bracketed && !english.lead.inPassing.test(lead)) return FORCE.declared;
  }
  if (bracketed || isAny(group, "passing") || english.lead.inPassing.test(lead)) return FORCE.passing;
  if (new Set(group.map(({ slot }) => slot)).size >= WHOLE_ANSWER) return FORCE.outright;
  if (english.lead.opens.test(lastSentence(gap)) && english.tail.closes.test(tail)) return FORCE.outright;
  if (isAny(group, "fits")) return FORCE.fitting;
  return english.tail.inPassing.test(tail) ? FORCE.passing : FORCE.prose;
}

function isAny(group: Mention[], relevance: Mention["relevance"]): boolean {
  return group.some((mention) => mention.relevance === relevance);
}
