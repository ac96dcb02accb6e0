import type { Counted } from "./counted.js";

const MARKUP = Symbol("markup");

/** Markup that is safe to put in a page. Any plain string is text. */
export interface Html {
  [MARKUP]: string;
  /** What its links lead to, which the page must embed. */
  counted?: Counted[];
}

export type Content = Html | string | number | null | false | undefined | Content[];

export function toMarkup(content: Content): string {
  if (content === null || content === false || content === undefined) return "";
  if (Array.isArray(content)) return content.map(toMarkup).join("");
  if (typeof content === "object") return content[MARKUP];
  return String(content)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

export function countedBy(content: Content): Counted[] {
  if (Array.isArray(content)) return content.flatMap(countedBy);
  return (typeof content === "object" && content?.counted) || [];
}

/** A template whose values are escaped, in text and in quoted attributes alike. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  const markup = parts.map((part, index) => part.replace(/\n\s+/g, "\n") + toMarkup(values[index])).join("");
  return { [MARKUP]: markup, counted: countedBy(values) };
}

/** For our own script and styles, never for a name or a reply. */
export function trusted(markup: string): Html {
  return { [MARKUP]: markup };
}

/** JSON for a script element: without "<", nothing in it can end the element or open a comment. */
export function embeddedJson(value: unknown): Html {
  return trusted(JSON.stringify(value).replaceAll("<", "\\u003c"));
}
