import type { Message } from "../../../core/request.js";

/** A record as plain texts, before anything is decided about its file as a whole. */
export interface Draft {
  at: string;
  /** A hash of what the file asks. It is the question's id, unless the file has its own. */
  print: string;
  text: string;
  /** The text as the file has it, where options were taken out of it. */
  written?: string;
  passage: string;
  /** Set if the file gives whole messages: those before the question. */
  messages?: Message[];
  options: string[];
  /** The file's own names for the options. */
  labels?: string[];
  /** Set where the right option is known without reading a key. */
  rightOption?: number;
  /** Its file lists the right and the wrong answers as options, in an order that gives the right one away. */
  needsMixing: boolean;
  /** The first is the key; the others are right too. */
  answers: [string, ...string[]];
  /** Whether the key is a JSON number, and not text. */
  isTyped: boolean;
  /** What the other columns that look like keys hold. */
  otherKeys: string[];
  wrong: string[];
  id: string;
  group: string;
  /** By column: its subject, category and the like. */
  topics: [column: string, value: string][];
  /** By the name of the doubt scripts' placeholder that each fills. */
  columns: Record<string, string>;
}
