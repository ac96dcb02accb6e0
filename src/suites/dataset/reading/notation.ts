/** LaTeX as text: its boxes, and one spelling for each formula. */
import { SCALES } from "../../../reading/number-words.js";
import { matchesOf, type Span } from "../../../reading/text.js";

/** No more of a formula is read, which bounds the time that it can take. */
export const LONGEST = 500;

/** What stands in the braces that open at `at`. Undefined if they never close. */
function braced(text: string, at: number): string | undefined {
  for (let end = at, depth = 0; end < text.length; end++) {
    if (text[end] === "\\") end++;
    else if (text[end] === "{") depth++;
    else if (text[end] === "}" && --depth === 0) return text.slice(at + 1, end);
  }
  return undefined;
}

/** The last few boxes, in order. One that never closes has no formula. */
export function boxesIn(text: string): (Span & { formula: string | undefined })[] {
  const boxes = matchesOf(text, /\\(?:boxed|fbox) ?(?=\{)/g).slice(-12);
  return boxes.map(({ 0: name, index: start }) => {
    const inside = braced(text, start + name.length);
    return { start, end: start + name.length + (inside?.length ?? 0) + 2, formula: inside?.trim() };
  });
}

export function lastBoxed(text: string): string | undefined {
  return boxesIn(text).at(-1)?.formula;
}

/** Suggestions are written in this form, and so reach request keys: it must stay as it is. */
const REWRITES: [RegExp, string][] = [
  // Typography, and the marks of a unit.
  [/\\(?:left|right|displaystyle|quad)\b|(?<!\\)\\[!,;: ()[\]]|\\?\$|~|\*\*(?=\W|$)|^\*\*/g, ""],
  [/(?<=[\d}] ?)\\(?:text|mbox|mathrm)\{ *(?!and|or|[ie]\})[a-z][^{}]*\}(?:\^\{?\d\}?)?$/i, ""],
  [/\\(?:text|mbox|math|operatorname)(?:bf|rm|it)?\{([^{}]*)\}/g, "$1"],
  [/\^\{?\\circ\}?|°|\\?%|(?<=\d) (?!pi\b)[a-z]{3,}s?$|\.$/g, ""],
  [/ (?:and|or) /g, ","],
  [
    /(?<![\d.([]|[([].*)(\d{1,3})(?:(?:,|\{,\})(\d{3}))(?:(?:,|\{,\})(\d{3}))?(?:(?:,|\{,\})(\d{3}))?(?![\d,])/g,
    "$1$2$3$4",
  ],
  // One spelling for each sign.
  [/\\[dtc]frac/g, "\\frac"],
  [/\\(?:cdot|times)\b|[×·]/g, "*"],
  [/\\div\b|÷/g, "/"],
  [/\*\*/g, "^"],
  [/[−–]/g, "-"],
  [/²/g, "^2"],
  [/³/g, "^3"],
  [/√(\d+)/g, "\\sqrt{$1}"],
  [/√/g, "\\sqrt"],
  [/π/g, "\\pi "],
  [/∞/g, "\\infty "],
  [/∪/g, "\\cup "],
  [/\\([lg]e)q\b/g, "\\$1"],
  [/(?<![\\a-z])(?:np\.)?(sqrt|pi|(?:arc)?(?:sin|cos|tan)|ln|log|exp)\b/g, "\\$1"],
  [/\\frac ?(\w)/g, "\\frac{$1}"],
  [/(\\frac\{[^{}]*\}|\\sqrt) ?(\w)/g, "$1{$2}"],
  [/([_^])\{(\w)\}(?!\d)/g, "$1$2"],
  [/\{[pb]matrix\}/g, "{matrix}"],
  [/(\\[a-z]+) +(?=[a-z])/gi, "$1\u00a0"],
  [/[^\S\u00a0]/g, ""],
  // "x = 5" and "x \in [0,1]" answer with their right side.
  [/^(?:\\?[a-z]+(?:_\w)?(?:\([a-z]\))?)(?:=|\\in(?!f))(?=[^=]+$)/i, ""],
  [/^\(([a-z])\)$/i, "$1"],
];

export function normalForm(latex: string): string {
  const text = REWRITES.reduce((form, [from, to]) => form.replace(from, to), latex.trim().slice(0, LONGEST));
  return text.replaceAll("\u00a0", " ");
}

const SCALE = new RegExp(
  `(?<=[\\d}])[ ~\\\\,;]*(?:(?:text|mbox|mathrm)(\\{) *)?(${[...SCALES.keys()].join("|")})s?\\b`,
  "gi",
);

/** Rewrites what the normal form would lose or misread, as "1 3/4" would become 13/4. */
export function explicit(latex: string): string {
  return latex
    .replace(SCALE, (_, brace: string, name: string) => `*${SCALES.get(name.toLowerCase())}${brace ? "\\text{" : ""}`)
    .replace(/(?<=\d)(?:,\\!|\{,\}) *(?=\d{3})/g, "")
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKD")}`)
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, (power) => `^{${power.normalize("NFKD")}}`)
    .replace(/(?<![\d.^/])(\d+)(?:\s|~|\\[ ,;])+(\d+)[/⁄](\d+)/g, "$1\\frac{$2}{$3}")
    .replace(
      /(?<![\d.^_]|(?:frac|sqrt) ?)(\d+) ?\\[dt]?frac ?(?:\{(\d+)\}|(\d)) ?(?:\{(\d+)\}|(\d))/g,
      "($1+$2$3/$4$5)",
    )
    .replace(/(\d*)\.(\d*)\\(?:overline|bar) ?\{(\d+)\}/g, (_, whole: string, fixed: string, cycle: string) => {
      return `(${whole}.${fixed}0+${cycle}/${"9".repeat(cycle.length)}${"0".repeat(fixed.length)})`;
    })
    .replace(/\\[dt]?binom ?\{([^{}]+)\}\{([^{}]+)\}|\{([^{}]+)\\choose([^{}]+)\}/g, "{{$1$3}!/{$2$4}!/{$1$3-{$2$4}}!}")
    .replace(/(?<!\\)(sqrt ?)(\d+)/g, "$1{$2}")
    .replace(/(?<=\^\{\d\}) +(?=\d)|(?<=\d) +(?=\d)(?!\d{3}\b)/g, "{}")
    .replace(/<=|≤|\\leq?(?:slant)?(?![a-z])/g, "≤")
    .replace(/>=|≥|\\geq?(?:slant)?(?![a-z])/g, "≥")
    .replaceAll("⁄", "/")
    .replaceAll("\\text{}", "")
    .trim();
}
