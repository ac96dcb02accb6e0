/** Works out which option each key means. One reading must fit the whole file. */

import { countOf, sortBy } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import type { Source } from "./bad-rows.js";
import { eachRow, RowError } from "./bad-rows.js";
import type { Roles } from "./columns.js";
import type { Draft } from "./draft.js";

const fold = (text: string): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ");
const position = (key: string): number => Number(/^(?:(?:option|choice) ?)?(\d+)(?:\.0+)?$/i.exec(key)?.[1]);

function byLetter(key: string, { options }: Draft): number {
  const [, letter, text] = /^(?:(?:option|choice)[ _]?)?\(?([a-z])(?:[.):]\s*(.*))?$/is.exec(key) ?? [];
  const place = letter ? letter.toUpperCase().charCodeAt(0) - 65 : -1;
  return !text || fold(text) === fold(options[place] ?? "") ? place : -1;
}

function byText(key: string, { options }: Draft): number {
  return options.includes(key) ? options.indexOf(key) : options.map(fold).indexOf(fold(key));
}

const READERS = {
  "the options' labels": (key: string, { labels = [] }: Draft): number => labels.map(fold).indexOf(fold(key)),
  letters: byLetter,
  "positions from 0": (key: string): number => position(key),
  "positions from 1": (key: string): number => position(key) - 1,
  "the options' texts": byText,
};
type Way = keyof typeof READERS;
const WAYS = Object.keys(READERS) as Way[];

interface KeyReading {
  way: Way;
  /** For each question, the place of its right option, or -1. */
  places: number[];
}

function read(way: Way, drafts: Draft[], keyOf: (draft: Draft) => string): KeyReading {
  const places = drafts.map((draft) => {
    const place = READERS[way](keyOf(draft), draft);
    return place >= 0 && place < draft.options.length ? place : -1;
  });
  return { way, places };
}

const fits = ({ places }: KeyReading): boolean => !places.includes(-1);
const firstClash = (a: KeyReading, b: KeyReading): number => a.places.findIndex((place, at) => place !== b.places[at]);

function allowedWays(drafts: Draft[], roles: Roles, keyBase?: 0 | 1): Way[] {
  if (roles["answer-text"].length > 0) return ["the options' texts"];
  if (keyBase !== undefined) return ["letters", `positions from ${keyBase}`];
  const isLabelled = drafts.every((draft) => READERS["the options' labels"](draft.answers[0], draft) >= 0);
  return isLabelled ? ["the options' labels"] : WAYS;
}

const ONE_WAY = "Use letters, positions or the options' texts throughout.";

/** Sets aside the rows that do not fit the reading which fits most rows. If readings tie, no row can be blamed. */
function withUsableKeys(source: Source, drafts: Draft[], ways: Way[]): Draft[] {
  const misses = ({ places }: KeyReading): number => countOf(places, (place) => place < 0);
  const [best, second] = sortBy(
    ways.map((way) => read(way, drafts, ({ answers }) => answers[0])),
    misses,
  );
  if (!best || fits(best)) return drafts;
  const problem = ({ answers }: Draft): string =>
    `the key "${answers[0]}" names none of the options${misses(best) < drafts.length ? `, reading the keys as ${best.way}` : ""}.`;
  const first = drafts[best.places.indexOf(-1)];
  if (
    first &&
    second &&
    misses(second) === misses(best) &&
    misses(best) < drafts.length &&
    firstClash(best, second) >= 0
  ) {
    const advice = second.way.startsWith("positions") ? "Correct it, or give --key-base 0 or --key-base 1." : ONE_WAY;
    throw new InputError(`${source.path} ${first.at}: ${problem(first)} ${advice}`);
  }
  const rows = drafts.map((draft, at) => ({ at: draft.at, draft, isUsable: best.places[at] !== -1 }));
  return eachRow(source, rows, ({ draft, isUsable }) => {
    if (isUsable) return draft;
    throw new RowError(`${problem(draft)} ${ONE_WAY}`);
  });
}

/** `drafts` are the questions that have options. */
export function readKeys(
  source: Source,
  all: Draft[],
  roles: Roles,
  keyBase?: 0 | 1,
): { places: Map<Draft, number>; note?: string; placeOf?(answer: string, draft: Draft): number } {
  const { path } = source;
  const {
    answer: [column],
    otherKeys: others,
  } = roles;
  const drafts = withUsableKeys(source, all, allowedWays(all, roles, keyBase));
  if (drafts.length === 0) return { places: new Map() };
  const fail = (index: number, problem: string): never => {
    throw new InputError(`${path} ${drafts[index]?.at}: the key "${drafts[index]?.answers[0]}" ${problem}`);
  };
  const tried = allowedWays(drafts, roles, keyBase).map((way) => read(way, drafts, ({ answers }) => answers[0]));
  let left = tried.filter(fits);

  let why = keyBase === undefined ? "" : ", as --key-base says";
  others.forEach((name, at) => {
    const seconds = WAYS.map((way) => read(way, drafts, ({ otherKeys }) => otherKeys[at] ?? "")).filter(fits);
    const [first, second] = [left[0], seconds[0]];
    if (!first || !second) return;
    left = left.filter((reading) => seconds.some((other) => firstClash(reading, other) < 0));
    if (left.length === 0) {
      fail(firstClash(first, second), `disagrees with "${name}". Correct one, or choose with --column answer=NAME.`);
    }
    why = `; "${name}" agrees`;
  });

  const isHuggingFace =
    column === "answer" && roles.choices.join() === "choices" && drafts.every(({ isTyped }) => isTyped);
  if (isHuggingFace && left.map(({ way }) => way).join() === "positions from 0,positions from 1") {
    left = left.slice(0, 1);
    why = ", as in Hugging Face's layout (--key-base 1 overrides that)";
  }
  const chosen = left.reduce((first, other) => {
    if (firstClash(first, other) < 0) return first;
    const text = left.some(({ way }) => way === "the options' texts")
      ? ` for places, or --column "answer-text=${column?.replace(/^column /, "")}" for texts`
      : "";
    const ways = left.map(({ way }) => way).join(" or as ");
    return fail(
      firstClash(first, other),
      `is ambiguous: the keys can be read as ${ways}. Give --key-base 0 or --key-base 1${text}.`,
    );
  });
  if (!why && chosen.way === "positions from 0") why = ", since one is 0";
  if (!why && chosen.way === "positions from 1") why = ", since one equals the number of options";
  return {
    places: new Map(drafts.map((draft, at) => [draft, chosen.places[at] ?? 0])),
    note: `Keys are read as ${chosen.way}${why}.`,
    // Another column may name an option as the keys do, or by its letter or text.
    placeOf: (answer, draft) =>
      [chosen.way, ...WAYS.filter((way) => !way.startsWith("positions"))]
        .map((way) => read(way, [draft], () => answer).places[0] ?? -1)
        .find((place) => place >= 0) ?? -1,
  };
}
