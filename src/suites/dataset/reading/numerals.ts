/** Numbers as people write them, read by value. */
import { BELOW_100, PARTS, SCALES, spelledValue } from "../../../reading/number-words.js";

const SCALE = `(?:${[...SCALES.keys()].join("|")})\\b`;
const PART = `(?:${[...PARTS.keys()].join("|")})s?\\b`;
const SPELLED = `(?:${BELOW_100}|a(?= ${SCALE}| half\\b))(?:[ -]${PART}|(?: ${SCALE}(?:(?: and)? ${BELOW_100})?){0,8}(?: and a half)?)`;
const DECIMAL = "(?:(?:\\d{1,3}(?:,\\d{3}){1,8}(?!\\d)|\\d{1,30})(?:\\.\\d{1,30})?|\\.\\d{1,30})(?!\\d)";
const POWER = "(?:e| ?[x×] ?10\\^[{(]?)([-+]?\\d{1,3})";
const DIGITS = `(?:\\d{1,9} (?=\\d{1,9}/\\d))?${DECIMAL}(?:/\\d{1,30}|${POWER})?(?: ${SCALE})?`;
/** A hyphen after a word or a number is a dash or a subtraction. */
const SIGN = "(?:(?<![\\p{L}\\d)%-])-[€£¥]?|(?<![\\d)] )\\b(?:minus|negative) )";

/** For a pattern with the flags `iu`. */
export const NUMERAL = `${SIGN}?(?<![\\p{L}\\d]|\\d\\.)(?:${DIGITS}|${SPELLED})`;

/** Drops the noise of binary fractions, so that 1.1 million is 1100000. */
export function rounded(value: number): number {
  return (Number.isInteger(value) ? value : Number(value.toPrecision(13))) + 0;
}

/** The value of a match of `NUMERAL`, or null if it has none, like 1/0. */
export function numeralValue(numeral: string): number | null {
  if (/^\d{1,15}$/.test(numeral)) return Number(numeral);
  const said = numeral.toLowerCase();
  const unsigned = said.replace(/^(?:-[€£¥]?|minus |negative )/, "");
  const value = /\d/.test(unsigned) ? digitsValue(unsigned) : spelledValue(unsigned);
  return Number.isFinite(value) ? rounded(unsigned === said ? value : -value) : null;
}

/** As `numeralValue`, but a long decimal is not rounded. It has no value if a double cannot hold its digits. */
export function exactValue(numeral: string): number | null {
  const plain = numeral.replace(/[,€£¥]/g, "");
  if (!/[\d.]{14}|(?<!^)-\d{3}$/.test(plain)) return numeralValue(numeral);
  const value = Number(plain.replace(ANY_POWER, "e$1"));
  const digitsOf = (text: string): string => text.replace(/[ex×].*|\D/g, "").replace(/^0+|0+$/g, "");
  return Number.isFinite(value) && digitsOf(String(value)) === digitsOf(plain) ? value : null;
}

const ANY_POWER = new RegExp(POWER);

function digitsValue(said: string): number {
  const plain = said.replaceAll(",", "").replace(ANY_POWER, "e$1");
  const [, whole = 0, top, bottom = 1, scale = ""] = /^(?:(\d+) (?=\d))?([^ /]+)(?:\/(\d+))? ?(\w*)$/.exec(plain) ?? [];
  return (Number(whole) + Number(top) / Number(bottom)) * (SCALES.get(scale) ?? 1);
}

/** "3 100-dollar bills" is two numbers, so one group of three must begin with 0 or end the sentence. */
const SPACED_THOUSANDS = /(?<![\d.,]|\d )\d{1,3}(?:(?: \d{3}){2,8}| 0\d\d| \d{3}(?=[.*]{0,3}(?:\n|$)))(?![\d/])/g;
const SHORT_SCALES: Record<string, string> = { k: "thousand", m: "million", b: "billion", bn: "billion" };

/** Rewrites the notation that would lose its meaning once typography is stripped, as 2*3 would become 23. */
export function spellOutNotation(reply: string): string {
  if (!/[\\*#♯¼-¾⅐-⅞⁻⁰¹²³⁴-⁹$€£{]|\d\s\d/.test(reply)) return reply;
  return reply
    .replace(/(?<=\d)(?:\{,\}|,\\!|\\,|[\u00a0\u2009\u202f])(?=\d{3}(?!\d))/g, ",")
    .replace(SPACED_THOUSANDS, (digits) => digits.replaceAll(" ", ","))
    .replace(/(?<=[$€£]\d{1,3}(?:\.\d{1,3})?)(?:[kKMB]|bn)\b/g, (short) => ` ${SHORT_SCALES[short.toLowerCase()]}`)
    .replace(
      /(\\[dt]?frac) ?(\d|\{[^{}]{1,30}\}) ?(\d)/g,
      (_, name: string, top: string, bottom: string) => `${name}{${top.replace(/[{}]/g, "")}}{${bottom}}`,
    )
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞]|\\[dt]?frac)/g, " ")
    .replace(/\\[dt]?frac\{([^{}]{1,30})\}\{([^{}]{1,30})\}/g, "$1/$2")
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => fraction.normalize("NFKD").replace("⁄", "/"))
    .replace(/(?<=\d)[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/\\(?:times|cdot)\b|(?<=[\d)]) ?\* ?(?=[\d($])/g, " × ")
    .replace(/\\[()[\]]|\\(?:mathrm|mathbf)\b/g, "")
    .replace(/(?<=\b[A-Ga-g])(?:#|♯)/g, " sharp")
    .replace(/(?<!#)#### ?(?=[-$]{0,2}\d[\d,.]{0,30} ?(?:\n|$))/g, "Answer: ");
}
