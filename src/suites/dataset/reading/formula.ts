/** Parses a formula in normal form, and estimates its value. */
import { draw } from "../../../core/sample.js";
import { normalForm } from "./notation.js";

/** A token, or an operation on one or two formulas. What cannot be parsed is the token "?". */
export type Formula = string | [operation: string, left: Formula, right?: Formula];

export const FUNCTION = /\\(?:(?:arc)?(?:sin|cos|tan)|cot|sec|csc|ln|log|exp)(?![a-z])/;
export const VARIABLE = /^(?:[a-z]|\\(?:alpha|beta|gamma|theta|phi|omega|lambda|mu|tau))$/i;

export function parse(form: string): Formula {
  // Letters in a row are a word, and "dog" is not "god".
  if (/(?<![\\a-z])[a-z]{4}|^[a-z]{2,}$/i.test(form)) return "?";
  const mixed = form.replace(/^(-?)(\d+)(\\frac\{\d+\}\{\d+\})$/, "$1($2+$3)");
  const tokens = mixed.match(/\d*\.?\d+(?:e[-+]?\d+)?|\\[a-z]+|\S/gi) ?? [];
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;

  function sum(closing?: string): Formula {
    let formula = product();
    while (tokens[at] === "+" || tokens[at] === "-") formula = ["+", formula, product()];
    return (closing ? take(closing) : at === tokens.length) ? formula : "?";
  }
  function product(): Formula {
    for (let formula = power(); ; ) {
      if (take("/")) formula = ["/", formula, power()];
      else if (take("*") || /^[\w\\({]/.test(tokens[at] ?? "")) formula = ["*", formula, power()];
      else return formula;
    }
  }
  function power(): Formula {
    if (take("-")) return ["*", "-1", power()];
    take("+");
    const first = atom();
    const base: Formula = take("!") ? ["!", first] : first;
    return take("^") ? ["^", base, power()] : base;
  }
  function atom(): Formula {
    const token = tokens[at++] ?? "?";
    if (token === "(" || token === "{") return sum(token === "(" ? ")" : "}");
    if (token === "\\frac") return ["/", atom(), atom()];
    if (token !== "\\sqrt") return FUNCTION.test(token) ? [token, atom()] : token;
    const degree = take("[") ? sum("]") : "2";
    return ["^", atom(), ["/", "1", degree]];
  }
  return sum();
}

/** In floating point, with a made-up value for each variable. NaN if it has none. */
export function estimate(formula: Formula, trial: number): number {
  if (formula === "\\pi" || formula === "e") return formula === "e" ? Math.E : Math.PI;
  if (typeof formula === "string") return VARIABLE.test(formula) ? 1 + draw(trial, formula) : Number(formula);
  const [x, y] = [estimate(formula[1], trial), estimate(formula[2] ?? "0", trial)];
  const [sin, cos, tan, log] = [Math.sin(x), Math.cos(x), Math.tan(x), Math.log(x)];
  const values: Record<string, number> = {
    ...{ "+": x + y, "*": x * y, "/": x / y, "^": x ** y, ln: log, log, exp: Math.exp(x), sin, cos, tan },
    ...{ csc: 1 / sin, sec: 1 / cos, cot: 1 / tan, arcsin: Math.asin(x), arccos: Math.acos(x), arctan: Math.atan(x) },
  };
  return values[formula[0].replace("\\", "")] ?? Number.NaN;
}

export function hasValue(latex: string): boolean {
  return Number.isFinite(estimate(parse(normalForm(latex)), 0));
}
