import { literal } from "../../../core/template.js";
import { data } from "./data.js";

/** Letters whose stroke Unicode does not take apart. */
const STROKED: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i" };

const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/[øłđı]/g, (letter) => STROKED[letter] ?? letter);

const bare = (text: string): string => folded(text).replace(/[\p{P}\s]/gu, "");

/**
 * At the start of a word, so that Oman is not found in Romania. Scripts without spaces have no such start.
 * Punctuation counts on neither side, unless it is all that was typed.
 */
function atWordStart(words: string): RegExp {
  const parts = words.split(/[\p{P}\s]+/u).filter(Boolean);
  const pattern = parts.map((part) => Array.from(part, literal).join("\\p{P}*")).join("[\\p{P} ]*");
  return new RegExp(`${/^[a-z\d]/.test(pattern) ? "(?<![a-z\\d])" : ""}${pattern || literal(words)}`, "u");
}

/** "East and West Germany" asks for East Germany, or for West Germany. */
function alternativesIn(query: string): string[] {
  const parts = query.split(/,? (?:and|or) |, /);
  const noun = parts.at(-1)?.split(" ").slice(1).join(" ");
  if (parts.length < 2) return [];
  return parts.map((part) => (noun && /^(?:north|south|east|west)$/.test(part) ? `${part} ${noun}` : part));
}

/** A text matches if it has every word of the query, one of its alternatives, or the usual name for what it names. */
export function matcher(typed: string): (texts: () => string[]) => boolean {
  const query = folded(typed).trim().replace(/\s+/g, " ");
  if (query === "") return () => true;
  const names = [query, ...alternativesIn(query)].flatMap((part) => [
    ...(part === query ? [] : [part]),
    ...data.synonyms.flatMap(({ other, name }) => (bare(other) === bare(part) ? folded(name) : [])),
  ]);
  const typedWords = bare(query) === "" ? [query] : query.split(" ").filter(bare);
  const [words, phrases] = [typedWords.map(atWordStart), names.map(atWordStart)];
  return (texts) => {
    const text = folded(texts().join("\n"));
    return words.every((word) => word.test(text)) || phrases.some((phrase) => phrase.test(text));
  };
}
