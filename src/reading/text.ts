import { remembering } from "../core/once.js";

/** How far either side of a mention its context is read. A fixed reach keeps reading linear in the reply's length. */
export const REACH = 160;

/** A stretch of a reply's plain text. */
export interface Span {
  start: number;
  end: number;
}

const NOT_ASCII = /[^\n -~]/;
const MARKUP = /[*_`'"#<\\$~]/;

/** A reply without its typography: no Markdown, quotes or accents, single spaces and single line breaks. */
export const plainText = remembering((reply: string): string => {
  let text = reply;
  if (NOT_ASCII.test(text)) {
    text = text
      .replace(/\p{M}{9,}/gu, "")
      .normalize("NFKD")
      .replace(/[\u0300-\u036f\u200b\u2060\ufeff]|\ufe0f/g, "")
      .normalize("NFC")
      .replace(/[‘’]/g, "'")
      .replace(/[“”«»]/g, "")
      .replace(/[‐–−]/g, "-")
      .replace(/—/g, " - ")
      .replace(/[\r\u2028\u2029]/g, "\n")
      .replace(/[^\S\n]/g, " ");
  }
  if (MARKUP.test(text)) {
    text = text
      .replace(/~~[^~\n]{1,80}~~/g, "")
      .replace(/<(?:br ?\/?|\/li|\/p)>/gi, "\n")
      .replace(/<\/?(?:b|i|p|em|strong|ul|ol|li|answer)>|```[a-z]*/gi, " ")
      .replace(/(?<=\d)\^\{(?:\\text\{)?(st|nd|rd|th)\}{1,2}/g, "$1")
      .replace(/\\boxed\{/g, " answer: {")
      .replace(/\\text(?:bf)?|[*`"$\\]|#(?!\d)|(?<!\w)'|'(?!\w)/g, "")
      .replace(/_/g, " ");
  }
  return text
    .replace(/\b[A-Z](?:\.[A-Z]){1,4}\b(?:\.(?! [A-Z]))?/g, (initials) => initials.replaceAll(".", ""))
    .replace(/[ \n]{2,}/g, (blank) => (blank.includes("\n") ? "\n" : " "))
    .trim();
});

/** The text that leads up to a place, going back no further than `limit`. */
export function before(text: string, place: number, limit = 0): string {
  return text.slice(Math.max(limit, place - REACH), place);
}

/** The text that follows a place, going no further than `limit`. */
export function after(text: string, place: number, limit = text.length): string {
  return text.slice(place, Math.min(limit, place + REACH));
}

export function lastSentence(text: string): string {
  let start = text.length;
  while (start > 0 && text[start - 1] !== "\n" && !(text[start - 1] === " " && /[.!?;]/.test(text.charAt(start - 2))))
    start--;
  return text.slice(start);
}

export function firstSentence(text: string): string {
  return text.split(/[.!?;](?: |$)|\n/, 1)[0] ?? "";
}

/** All matches of a global pattern. `matchAll` copies the pattern each time, which for our long ones costs more than the search. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === "") pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

/** A pattern that matches any of these, in any case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}
