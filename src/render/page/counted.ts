import type { Conversation } from "../../conversation/transcript.js";

/** The conversations behind a figure. The analysis that made the figure names them, and the page only lists them. */
export interface Counted {
  /** A run's label. */
  run: string;
  /** Absent if the figure takes an answer whole. */
  metric?: string;
  /** Heads the list and names it in the address, so it must differ from the other figures of its run and metric. */
  figure: string;
  conversations: Conversation[];
  /** For a rate, the number that it is a share of. */
  of?: number;
}

/** The cases of a rate, and the test for those that it counts. Without a test, it is a plain count of them. */
export type Share<Case> = [cases: Case[], holds?: (each: Case) => boolean];

export function countedIn<Case>(
  [cases, holds]: Share<Case>,
  conversationOf: (each: Case) => Conversation | undefined,
): Pick<Counted, "conversations" | "of"> {
  const conversations = (holds ? cases.filter(holds) : cases).flatMap((each) => conversationOf(each) ?? []);
  return { conversations, of: holds && cases.length };
}
