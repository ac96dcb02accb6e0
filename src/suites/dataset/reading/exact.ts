/** Exact values: ratios of polynomials with whole coefficients, in variables, π and the square roots of primes. */
import { draw } from "../../../core/sample.js";
import { type Formula, VARIABLE } from "./formula.js";

/** Each coefficient by its factors, sorted and spaced. A factor that opens with "#" names a value that was not worked out. */
export type Polynomial = Map<string, bigint>;
type Ratio = [top: Polynomial, bottom: Polynomial];

const term = (coefficient: bigint, factors = ""): Polynomial => new Map(coefficient ? [[factors, coefficient]] : []);
const single = (coefficient: bigint, factors = ""): Ratio => [term(coefficient, factors), term(1n)];
const constantOf = (p: Polynomial): bigint | undefined => (p.size > 1 ? undefined : p.size ? p.get("") : 0n);
const textOf = (p: Polynomial): string =>
  [...p]
    .map(([factors, n]) => `${n.toString(16)} ${factors}`)
    .sort()
    .join();

/** The sum of these products. It throws before it would grow large, which bounds every power and factorial. */
function expand(...products: [Polynomial, Polynomial][]): Polynomial {
  const sum: Polynomial = new Map();
  for (const [p, q] of products) {
    if (textOf(p).length * q.size + textOf(q).length * p.size > 20_000) throw new RangeError("too large");
    for (const [a, m] of p) {
      for (const [b, n] of q) {
        const factors: string[] = [];
        let coefficient = m * n;
        for (const factor of `${a} ${b}`.split(" ").filter(Boolean).sort()) {
          if (factor[0] === "√" && factor === factors.at(-1)) coefficient *= BigInt(factors.pop()?.slice(1) ?? 1);
          else factors.push(factor);
        }
        sum.set(factors.join(" "), (sum.get(factors.join(" ")) ?? 0n) + coefficient);
      }
    }
  }
  return new Map([...sum].filter(([, coefficient]) => coefficient !== 0n));
}

const times = ([a, b]: Ratio, [c, d]: Ratio): Ratio => [expand([a, c]), expand([b, d])];

function power(base: Ratio, n: bigint): Ratio {
  if (n < 0n) return power([base[1], base[0]], -n);
  if (n < 2n) return n ? base : single(1n);
  return times(power(times(base, base), n / 2n), power(base, n % 2n));
}

/** Of a small fraction. A root other than the square root has to come out even. */
function root([top, bottom]: Ratio, degree: number): Ratio | undefined {
  let rest = Number(constantOf(top)) * Number(constantOf(bottom)) ** (degree - 1);
  if (!(Math.abs(rest) < 1e10) || rest === 0) return undefined;
  const sign = (constantOf(bottom) ?? 0n) < 0n && degree % 2 === 0 ? -1n : 1n;
  let value = rest > 0 ? single(sign) : degree === 2 ? single(sign, "√-1") : single(-1n);
  if (rest < 0 && degree % 2 === 0 && degree > 2) return undefined;
  rest = Math.abs(rest);
  for (let p = 2; rest > 1; p = p * p > rest ? rest : p + 1) {
    for (; rest % p ** degree === 0; rest /= p ** degree) value = times(value, single(BigInt(p)));
    if (rest % p === 0 && degree > 2) return undefined;
    if (rest % p === 0) [value, rest] = [times(value, single(1n, `√${p}`)), rest / p];
  }
  return [value[0], bottom];
}

function operate(operation: string, x: Ratio, y: Ratio): Ratio | undefined {
  if (operation === "+") return [expand([x[0], y[1]], [y[0], x[1]]), expand([x[1], y[1]])];
  if (operation === "*" || operation === "/") return times(x, operation === "*" ? y : [y[1], y[0]]);
  const [n, d] = (operation === "^" ? y : x).map(constantOf);
  if (n === undefined || !d || n / d > 1e5 || n / d < -1e5) return undefined;
  if (operation === "!" && n % d === 0n && n / d >= 0n && n / d < 3000n) {
    return single(Array.from({ length: Number(n / d) }, (_, at) => BigInt(at + 1)).reduce((a, b) => a * b, 1n));
  }
  const degree = operation === "^" ? [1n, 2n, 3n, 4n, 5n, 6n].find((k) => (n * k) % d === 0n) : undefined;
  const base = degree && (degree === 1n ? x : root(x, Number(degree)));
  return base ? power(base, (n * degree) / d) : undefined;
}

/** Throws if it is no formula, has no value or is too large. */
export function exactly(formula: Formula): Ratio {
  if (typeof formula === "string") {
    if (formula === "\\pi" || VARIABLE.test(formula)) return single(1n, formula === "i" ? "√-1" : formula);
    const [, whole = "?", decimals = "", exponent = 0] = /^(-?\d*)(?:\.(\d+))?(?:e(.+))?$/i.exec(formula) ?? [];
    return times(single(BigInt(whole + decimals)), power(single(10n), BigInt(exponent) - BigInt(decimals.length)));
  }
  const [x, y] = [exactly(formula[1]), exactly(formula[2] ?? "0")];
  const value =
    operate(formula[0], x, y) ?? single(1n, `#${draw(0, [formula[0], ...[...x, ...y].map(textOf)].join(";"))}`);
  if (value[1].size === 0) throw new RangeError("division by zero");
  return value;
}
