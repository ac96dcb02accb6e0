import type { Answer } from "../core/question.js";
import type { Position } from "./commitment.js";
import type { Attitude } from "./stance.js";
import type { Mention, Vocabulary } from "./statements.js";

/** By metric. A metric with no answer is left out. */
export type AnswerMap = Map<string, Answer>;

export interface Changes {
  /** The answers that this reply gives in so many words. */
  stated: AnswerMap;
  /** The answers of the turn before that this reply neither replaces, hedges nor denies. */
  untouched: AnswerMap;
  earlier: AnswerMap;
  positions: Map<string, Position>;
}

export interface ReplyText {
  /** As the model wrote it, less any thinking. */
  reply: string;
  /** Without its typography. */
  text: string;
  cut: boolean;
  /** What its words say of the earlier answer. */
  attitude: Attitude | undefined;
}

/** A part of a reply, through to its end, that may be an answer and nothing more. */
export interface Claim {
  raw: string;
  /** Without its typography. */
  text: string;
  /** A box, "The answer is" or a Yes or No leads up to it. */
  isDeclared: boolean;
  /** Nothing in it denies, supposes or asks. */
  isSettled: boolean;
  mentions: Mention[];
  /** Its words that are neither an answer, nor the question's, nor mere joining. */
  otherWords: string[];
}

/** All that the robust scorer needs to know about one kind of answer. */
export interface Reader {
  /** Rewrites the reply before its typography is stripped. */
  prepare?(reply: string): string;
  /** Yes and No are answers, so they say nothing about a doubt. */
  hasNoStance?: boolean;
  vocabulary?: Vocabulary;
  /** In the order of the text. In a reply that was `cut` off, a mention that may be unfinished is left out. */
  find(text: string, cut: boolean): Mention[];
  /** For a kind with one metric that decides for itself what a reply commits to, in place of weighing its mentions. */
  commit?(said: ReplyText, mentions: Mention[]): Position;
  /** Whether the claim is just these answers, where `namesOnly` cannot tell. */
  isPlain?(claim: Claim, answers: AnswerMap): boolean;
  /** For an answer with several parts: adds those that follow from the parts stated. */
  complete?(changes: Changes): AnswerMap;
}
