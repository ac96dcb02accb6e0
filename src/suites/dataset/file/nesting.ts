/** Finds a file's records, wherever they lie in its JSON: in a list, under their ids, or nested as in SQuAD. */

import { sortBy } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { some } from "../../../core/format.js";
import { once } from "../../../core/once.js";
import type { Source } from "./bad-rows.js";
import { eachRow, RowError } from "./bad-rows.js";
import { guessRoles, isObject } from "./columns.js";

export interface FileRecord {
  /** For messages: "line 3" or "record 3". */
  at: string;
  value: Record<string, unknown>;
}

type Item = { at: string; value: unknown };

/** `text` is the document as it was written. */
export type Root = { document: unknown; text: string } | { lines: Item[] };

/** All that lies at one path. */
interface Level {
  items: Item[];
  /** As --records takes it. */
  place: string;
  /** It is one object, which only wraps what is in it. */
  isWrapper: boolean;
}

interface Search {
  records?: string;
  hasQuestions(records: FileRecord[]): boolean;
}

/** Lists of objects that belong to one question, and so do not hold the file's records. */
const PARTS = /^(choices|options|input|messages|prompt|answers)$/i;

/** Enough records to see which columns a list has. */
const GLANCE = 20;

const isRecord = (item: Item): item is FileRecord => isObject(item.value);

/** Objects under keys that are ids, as against names such as "train" and "test". */
function isKeyed(value: unknown): value is Record<string, FileRecord["value"]> {
  const entries = isObject(value) ? Object.entries(value) : [];
  const isEntry = ([key, item]: [string, unknown]): boolean =>
    entries.length > 3 || /\d/.test(key) || Object.keys(item ?? {}).some((name) => /^question$/i.test(name));
  return entries.every(([, item]) => isObject(item)) && entries.some(isEntry);
}

export function findRecords(
  source: Source,
  root: Root,
  { records: wanted = "", hasQuestions }: Search,
): { records: FileRecord[]; place: string } {
  // JavaScript sorts keys that are whole numbers, so their order is taken from the text.
  const places = once(
    () =>
      new Map(
        Array.from(("text" in root ? root.text : "").matchAll(/"(\d+)"\s*:\s*\{/g), ({ 1: id, index }) => [id, index]),
      ),
  );
  const itemsOf = (value: unknown): unknown[] => {
    if (!isKeyed(value)) return Array.isArray(value) ? value : value === undefined ? [] : [value];
    return sortBy(Object.entries(value), ([id]) => places().get(id) ?? 0).map(([id, item]) => ({ id, ...item }));
  };
  const wraps = (value: unknown): boolean => isObject(value) && !isKeyed(value);
  const numbered = (values: unknown[]): Item[] => values.map((value, at) => ({ at: `record ${at + 1}`, value }));
  const firstOf = ({ items }: Level): FileRecord["value"] => items.find(isRecord)?.value ?? {};

  /** Each record takes the fields of the one that holds it, such as a passage. */
  function into(level: Level, name: string): Level {
    const inherits = !level.isWrapper || guessRoles(Object.keys(firstOf(level))).context.length > 0;
    const values = level.items
      .filter(isRecord)
      .flatMap(({ value: { [name]: inner, ...outer } }) =>
        itemsOf(inner).map((item) => (inherits && isObject(item) ? { ...outer, ...item } : item)),
      );
    const place = level.place ? `${level.place}.${name}` : name;
    return { items: numbered(values), place, isWrapper: level.isWrapper && wraps(firstOf(level)[name]) };
  }

  function below(level: Level, withObjects: boolean): Level[] {
    return Object.entries(firstOf(level))
      .filter(
        ([name, value]) =>
          !PARTS.test(name) && (Array.isArray(value) ? isObject(value[0]) : withObjects && isObject(value)),
      )
      .map(([name]) => into(level, name));
  }

  function search(level: Level): Level[] {
    const holds = hasQuestions(level.items.slice(0, GLANCE).filter(isRecord));
    if (holds && !level.isWrapper) return [level];
    // A wrapper's own "prompt" or "input" is no question if a list in it has some.
    const found = below(level, level.isWrapper && !holds).flatMap(search);
    return found.length === 0 && holds ? [level] : found;
  }

  const top: Level =
    "lines" in root
      ? { items: root.lines, place: "", isWrapper: false }
      : { items: numbered(itemsOf(root.document)), place: "", isWrapper: wraps(root.document) };
  const steps = wanted
    .replace(/^\$|\[\*?\]/g, "")
    .split(".")
    .filter((step) => step !== "" && step !== "*");
  const start = steps.reduce(into, top);
  if (steps.length > 0 && !start.items.some(isRecord)) {
    const known = search(top).flatMap(({ place }) => place || []);
    throw new InputError(
      `${source.path} has no records at "${wanted}". ${known.length > 0 ? `Give --records ${known.join(" or ")}.` : "Leave out --records."}`,
    );
  }
  const found = search(start);
  // With no question in sight, a wrapper's list is still where the records are.
  const [only = start, ...others] = found.length > 0 || !start.isWrapper ? found : below(start, false);
  if (others.length > 0) {
    const names = [only, ...others].map(({ place }) => place);
    throw new InputError(
      `${source.path} holds several lists (${some(names)}). Choose one, such as --records ${names[0]}.`,
    );
  }
  const records = eachRow(source, only.items, (item) => {
    if (isRecord(item)) return item;
    throw new RowError('is not an object. Write it as {"question": "...", "answer": "..."}.');
  });
  return { records, place: only.place };
}
