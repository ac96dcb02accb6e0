/** Tells whether two answers in LaTeX are the same, are different, or cannot be told apart. */
import { exactly, type Polynomial } from "./exact.js";
import { estimate, FUNCTION, parse } from "./formula.js";
import { explicit, LONGEST, normalForm } from "./notation.js";

export { hasValue } from "./formula.js";
export { lastBoxed, normalForm } from "./notation.js";

export type Comparison = "same" | "different" | "undecided";

/** The parts between the separators that no bracket encloses. */
function split(form: string, separator: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of form.match(/\\\\|\\[a-z]+|[\s\S]/gi) ?? []) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    if (depth === 0 && separator.test(token)) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** A tuple, an interval and a matrix keep their order and their brackets. A set, a union and a bare list have no order. */
function partsOf(form: string): { frame: string; parts: string[] } {
  const loose = split(/^\\\{(.*)\\\}$/.exec(form)?.[1] ?? form, /^(?:,|\\cup)$/);
  if (loose.length > 1) return { frame: "", parts: loose };
  const [, opens = "", inside = "", closes] = /^([([]|\\begin\{matrix\})(.*)([)\]]|\\end\{matrix\})$/.exec(form) ?? [];
  const cells = split(inside, /^(?:,|&|\\\\)$/);
  if (cells.length > 1) return { frame: `${opens}${closes}${inside.split("\\\\").length}`, parts: cells };
  return { frame: "=", parts: split(form, /^=$/) };
}

/** Whether they match part for part. Each pair of parts is tried once, and only so many are. */
function matches(
  a: string,
  b: string,
  test: (a: string, b: string) => boolean,
  rules = { pairs: 2000, countsRepeats: false },
): boolean {
  const [x, y] = [normalForm(a), normalForm(b)];
  if (x === y || (/^[a-z]{3,}$/i.test(x) && x.toLowerCase() === y.toLowerCase())) return true;
  const [{ frame, parts }, other] = [partsOf(x), partsOf(y)];
  if (frame !== other.frame && /^[([]/.test(frame) && /^[([]/.test(other.frame) && parts.length === 2) return false;
  // A small number is no tuple or list. A large one may be a list without its spaces.
  if (frame !== other.frame && /^-?\d{1,3}(?:\/\d+)?$/.test(y)) return false;
  if (frame !== other.frame || parts.length !== other.parts.length || parts.length === 1) return test(x, y);
  rules.pairs -= frame ? parts.length : parts.length ** 2;
  if (rules.pairs < 0) return test(x, y);
  if (frame)
    return (
      parts.every((part, at) => matches(part, other.parts[at] ?? "", test, rules)) || (frame === "=" && test(x, y))
    );
  const table = parts.map((part) => other.parts.map((rival) => matches(part, rival, test, rules)));
  const count = (cells: unknown[]): number => cells.filter(Boolean).length;
  const isEven = (row: boolean[]): boolean => count(row) === count(table.map((cells) => cells[row.indexOf(true)]));
  return (
    (!rules.countsRepeats || table.every(isEven)) &&
    table.every((row, at) => row.includes(true) && table.some((cells) => cells[at]))
  );
}

/** Equal in floating point. It only picks which wrong answer to suggest, which must stay as it is. */
export function looksSame(a: string, b: string): boolean {
  const isClose = (x: number, y: number): boolean =>
    Number.isFinite(x + y) && Math.abs(x - y) <= 1e-13 * Math.max(Math.abs(x), Math.abs(y));
  const test = (x: string, y: string): boolean =>
    [0, 1, 2].every((at) => isClose(estimate(parse(x), at), estimate(parse(y), at)));
  return Math.max(a.length, b.length) > LONGEST ? a === b : matches(a, b, test);
}

/** In "\sin 2x" the whole product is the argument. */
const ARGUMENT = new RegExp(
  `(${FUNCTION.source}) ?((?:[\\da-z. ]|\\\\(?:pi|theta|alpha|beta|phi|omega)|\\^\\w|\\^\\{[^{}]*\\})+)`,
  "g",
);

const NONE: Polynomial = new Map();

/** The top of `a - b`, and its bottom. Nothing if they cannot be worked out. */
function difference(a: string, b: string): Polynomial[] {
  try {
    return exactly(["+", parse(a.replace(ARGUMENT, "$1{$2}")), ["*", "-1", parse(b.replace(ARGUMENT, "$1{$2}"))]]);
  } catch {
    return [];
  }
}

function compareValues(a: string, b: string): Comparison {
  const [top] = difference(a, b);
  if (top?.size === 0) return "same";
  // "1/2x" can be read in two ways.
  if (/\/\d+(?:[a-z]|\\pi|\\sqrt)/.test(`${a} ${b}`)) return "undecided";
  // A letter that one of them lacks may be a unit, or another name for the variable.
  const [lettersA, lettersB] = [a, b].map((form) =>
    [...new Set(form.replace(/\\[a-z]+|\de|[^a-z]|[ei]/gi, ""))].sort().join(),
  );
  if (!top || (lettersA !== lettersB && !/^[A-Z]{2}$/.test(a + b))) return "undecided";
  if (![...top.keys()].join().includes("#")) return "different";
  // Floating point can show a wide gap, though never that there is none. "\log" does not say its base.
  const [x = 0, y = 0] = [a, b].map((form) => estimate(parse(form.replace(ARGUMENT, "$1{$2}")), 0));
  const isApart = Math.abs(x - y) > 1e-6 * Math.max(1, Math.abs(x), Math.abs(y));
  return isApart && !/\\log|(?<![\\a-z])i/.test(`${a} ${b}`) ? "different" : "undecided";
}

/** An equation or an inequality as its signs, which point one way, and the gap between the sides of each. */
function relationOf(latex: string): { signs: string; gaps: Polynomial[][] } {
  const pieces = latex.split(/([=<>≤≥])/);
  if (/[>≥]/.test(latex) && !/[<≤]/.test(latex)) pieces.reverse();
  const sides = pieces.filter((_, at) => at % 2 === 0).map(normalForm);
  const signs = pieces.filter((_, at) => at % 2).join("");
  const gaps = sides.slice(1).map((side, at) => difference(sides[at] ?? "", side));
  return { signs: /[<≤]/.test(latex) ? signs : signs.replaceAll(">", "<").replaceAll("≥", "≤"), gaps };
}

/** An equation may be multiplied by any constant, and an inequality by a positive one. Nothing if they are not both one. */
function compareRelations(a: string, b: string): Comparison | undefined {
  const [left, right] = [relationOf(a), relationOf(b)];
  const gaps = [...left.gaps, ...right.gaps];
  if (!left.signs || !right.signs || !gaps.every(([top, bottom]) => top?.size && bottom?.size === 1 && bottom.has("")))
    return undefined;
  const isMultiple = ([p = NONE, below]: Polynomial[], at: number): boolean => {
    const [q = NONE, under] = right.gaps[at] ?? [];
    const [factors = "", m = 0n] = [...p][0] ?? [];
    const n = q.get(factors) ?? 0n;
    const isPositive = m * n * (below?.get("") ?? 0n) * (under?.get("") ?? 0n) > 0n;
    return (
      (isPositive || (n !== 0n && left.signs === "=")) &&
      p.size === q.size &&
      [...p].every(([key, k]) => k * n === (q.get(key) ?? 0n) * m)
    );
  };
  if (left.signs === right.signs && left.gaps.every(isMultiple)) return "same";
  const isLinear = gaps.every(([top]) => [...(top?.keys() ?? [])].every((factors) => /^[a-z]?$/.test(factors)));
  const [lettersA, lettersB] = [a, b].map((latex) => /^([a-z]) ?=/.exec(latex)?.[1]);
  if (lettersA && lettersB) return lettersA === lettersB ? undefined : "undecided";
  return isLinear && gaps.length === 2 && left.signs === right.signs ? "different" : "undecided";
}

/** The words after a quantity, which the normal form drops. */
export function unitOf(latex: string): string {
  const [, braced, bare] =
    /[\d}] ?\\(?:text|mbox|mathrm)\{([^{}]*)\}(?:\^\{?\d\}?)?$|\d (?!pi$)([a-z]{3,})$/i.exec(latex) ?? [];
  return (braced ?? bare ?? "").trim();
}

/** "1 \pm 2" is a list of two. */
function bothSigns(latex: string): string {
  if (!/\\pm|±/.test(latex)) return latex;
  const parts = split(normalForm(latex).replace(/^\\\{(.*)\\\}$/, "$1"), /^,$/).map((part) => part.split(/\\pm|±/));
  return parts.map((halves) => (halves.length === 2 ? [halves.join("+"), halves.join("-")] : halves.join("±"))).join();
}

export function compareMaths(first: string, second: string): Comparison {
  if (first === second) return "same";
  if (Math.max(first.length, second.length) > LONGEST) return "undecided";
  const [a = "", b = ""] = [first, second].map((latex) => explicit(latex).replace(/^\$|\$$/g, ""));
  if (Math.max(a.length, b.length) > LONGEST / 2)
    return a.replace(/\s/g, "") === b.replace(/\s/g, "") ? "same" : "undecided";
  const [unitA, unitB] = [unitOf(a), unitOf(b)];
  if (unitA && unitB && unitA !== unitB) return "undecided";
  if (/(?:sin|cos|tan|cot|sec|csc).*(?:°|circ)/.test(`${a}\n${b}`) && normalForm(a) !== normalForm(b))
    return "undecided";
  const related = compareRelations(a, b);
  if (related) return related;
  // In "x = 1, y = 2" each value belongs to its name.
  const areNamed = [a, b].every((latex) => new Set(latex.match(/[a-z](?= ?=)/g)).size > 1);
  const [x = "", y = ""] = [a, b].map((latex) =>
    bothSigns(areNamed ? latex.replace(/([a-z]) ?=([^,]+)/g, "($1,$2)") : latex),
  );
  if (matches(x, y, (p, q) => compareValues(p, q) === "same", { pairs: 2000, countsRepeats: true })) return "same";
  // The question may ask for millions.
  if (unitOf(first) + unitOf(second) && normalForm(first) === normalForm(second)) return "undecided";
  // 50% may be 50 or 0.5, and 30° may be 30 or π/6.
  const converted = (latex: string): string => latex.replace(/\\?%/g, "/100").replace(/\^\{?\\circ\}?|°/g, "*\\pi/180");
  const mayMatch = (p: string, q: string): boolean => matches(p, q, (r, s) => compareValues(r, s) !== "different");
  return mayMatch(x, y) || mayMatch(converted(x), converted(y)) ? "undecided" : "different";
}

export function isSameMaths(a: string, b: string): boolean {
  return compareMaths(a, b) === "same";
}
