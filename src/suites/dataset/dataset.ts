import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { countOf, groupBy, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { counted, some } from "../../core/format.js";
import type { Message } from "../../core/request.js";
import { digest } from "../../core/request.js";
import { TOPIC_FIELD } from "../../core/topics.js";
import { headingKey } from "../../files/table.js";
import type { DatasetQuestion } from "../../kinds.js";
import { addDistractors, isSentence } from "./distractors.js";
import type { KeyOptions } from "./file/answers.js";
import { type Keyed, readAnswers } from "./file/answers.js";
import type { BadRow, Source } from "./file/bad-rows.js";
import { eachRow, refusal, skipped } from "./file/bad-rows.js";
import type { Named } from "./file/columns.js";
import { parseNamed, ROLES } from "./file/columns.js";
import { type CustomDataset, customLayout } from "./file/custom.js";
import type { Draft } from "./file/draft.js";
import { draftOf } from "./file/drafts.js";
import type { FileLayout } from "./file/layout.js";
import { readLayout } from "./file/layout.js";
import { oddities } from "./file/oddities.js";
import { checkCount } from "./file/records.js";
import { checkOtherKeys, describeColumns, sampleOf, unsentWarnings } from "./file/unused.js";

export const DATASET_TASK = "dataset";

export interface DatasetOptions extends KeyOptions {
  /** Each is ROLE=NAME, as --column takes it. */
  column: string[];
  records?: string;
  encoding?: string;
  skipBadRows?: boolean;
  placeholders?: string[];
}

export interface Item {
  /** `fields.question` is its text, without any options or passage. */
  question: DatasetQuestion;
  /** Set if the file gives whole messages: those before the question. Such an item is sent as it is. */
  messages?: Message[];
  columns: Draft["columns"];
}

export interface Dataset {
  name: string;
  items: Item[];
  /** How the file was understood, in a few lines. */
  reading: string[];
  /** Whether its answers are sentences, which matching would often score wrongly. */
  needsJudge: boolean;
  warnings: string[];
  skippedRows: number;
}

/** The share of questions with sentences for answers at which matching stops being a fair score. */
const SENTENCE_SHARE = 0.3;

/** One of each question. Which copy stays does not depend on the order of rows, and copies that disagree all go. */
function withoutRepeats(source: Source, keyed: Keyed[], warnings: string[]): Keyed[] {
  const answer = ({ draft, key }: Keyed): string =>
    draft.rightOption === undefined ? String(key.expected) : draft.answers[0];
  const rank = ({ draft, key }: Keyed): string => JSON.stringify([draft.id, draft.group, key, draft.topics]);
  const repeats: string[] = [];
  const kept = [...groupBy(keyed, ({ draft }) => draft.print).values()].flatMap(([first, ...others]) => {
    const clash = others.find((other) => answer(other).toLowerCase() !== answer(first).toLowerCase());
    if (!clash) {
      for (const { draft } of others) repeats.push(draft.at);
      return others.reduce((best, other) => (rank(other) < rank(best) ? other : best), first);
    }
    const problem = `repeats the question of ${first.draft.at} with another answer ("${answer(clash)}", not "${answer(first)}"). Remove one, or list both as aliases.`;
    source.badRows.push({ where: `${source.path} ${clash.draft.at}`, problem });
    for (const { draft } of [first, ...others].filter((row) => row !== clash)) {
      source.badRows.push({
        where: `${source.path} ${draft.at}`,
        problem: `has a question that ${clash.draft.at} answers otherwise.`,
      });
    }
    return [];
  });
  if (repeats.length > 0) warnings.push(`${source.path}: a repeated question is asked only once (${some(repeats)}).`);
  return kept;
}

/** The columns that fill each placeholder of the doubt scripts. */
function placeholderColumns(path: string, { names, roles }: FileLayout, placeholders: string[]): Map<string, string[]> {
  return new Map(
    placeholders.map((name) => {
      const role = ROLES.find((each) => each === name && roles[each].length > 0);
      const columns = names.filter((each) => headingKey(each) === headingKey(name)).slice(0, 1);
      const found = role && (role === "evidence" || columns.length === 0) ? roles[role] : columns;
      if (found.length > 0) return [name, found];
      const advice =
        name === "evidence" ? "Add one, or name it with --column evidence=NAME." : "Add one, or mend the script.";
      throw new InputError(
        `${path} has no column for the placeholder {${name}} of a doubt script. ${advice} Its columns are: ${names.slice(0, 30).join(", ")}.`,
      );
    }),
  );
}

/** With fewer, the passages are the questions' setting and no sample, and an interval over them would say nothing. */
const FEWEST_PASSAGES = 4;

/** The cluster for each passage that has several questions. */
function sharedPassages(rows: Keyed[]): Map<string, string> | undefined {
  const byPassage = groupBy(rows, ({ draft }) => draft.passage);
  byPassage.delete("");
  const shared = [...byPassage].filter(([, { length }]) => length > 1);
  if (shared.length === 0 || byPassage.size < FEWEST_PASSAGES) return undefined;
  return new Map(shared.map(([passage]) => [passage, `passage/${digest(passage).slice(0, 16)}`]));
}

interface Part extends Pick<Dataset, "items" | "reading" | "warnings"> {
  description: string;
}

/** `fileGroup` is the group of a file in a folder, which also keeps its ids apart from the other files'. */
function readPart(source: Source, layout: FileLayout, options: DatasetOptions, fileGroup?: string): Part {
  const { path } = source;
  const { roles, description } = layout;
  const placeholders = placeholderColumns(path, layout, options.placeholders ?? []);
  const quoted = [...placeholders.values()].flat();
  const sample = {
    ...layout,
    entries: sampleOf(layout.entries),
    roles: { ...roles, evidence: unique([...roles.evidence, ...quoted]) },
  };
  // Emptying the list lets the raw records go, which matters for large files.
  const drafts = eachRow(source, layout.entries.splice(0), (entry) => draftOf(entry, layout, placeholders));
  if (drafts.length + source.badRows.length === 0)
    throw new InputError(`${path} holds no questions. Add some below the header.`);
  const { keyed, notes } = readAnswers(source, drafts, layout, options);
  const warnings = [
    ...(layout.warnings ?? []),
    ...unsentWarnings(path, sample, keyed),
    ...checkOtherKeys(path, layout, keyed),
  ];
  const rows = withoutRepeats(source, keyed, warnings);

  const hasOwnIds = new Set(rows.map(({ draft }) => draft.id).filter(Boolean)).size === rows.length;
  if (!hasOwnIds && roles.id[0] !== undefined) {
    warnings.push(`${path}: "${roles.id[0]}" has repeated or empty values, so ids are made from the questions.`);
  }
  const passages = roles.group.length === 0 && !fileGroup ? sharedPassages(rows) : undefined;
  if (passages) notes.push("Questions that share a passage are not independent, so intervals cluster by passage.");
  const items = rows.map(({ draft, key }): Item => {
    const { text, passage, messages, columns } = draft;
    const group = draft.group || fileGroup;
    const id = [DATASET_TASK, ...(fileGroup ? [fileGroup] : []), hasOwnIds ? draft.id : draft.print].join("/");
    const topics = Object.fromEntries(draft.topics.map(([name, topic]) => [TOPIC_FIELD + name, topic]));
    const fields = { question: text, ...(passage && { context: passage }), ...(group && { group }), ...topics };
    const question = { id, task: DATASET_TASK, cluster: group || passages?.get(passage) || id, fields, ...key };
    return { question, columns, ...(messages && { messages }) };
  });
  if (!options.answerKind) warnings.push(...oddities(path, rows, roles.answer[0]));
  const columns =
    layout.names.length > 0
      ? describeColumns(
          { ...layout, names: layout.names.filter((name) => !quoted.includes(name)) },
          roles.group.length > 0 || passages !== undefined,
        ).slice(0, fileGroup ? 1 : undefined)
      : [];
  if (roles.evidence[0] && !placeholders.has("evidence"))
    notes.push(`"${roles.evidence[0]}" is sent only by --doubt evidence.`);
  return { items, description, warnings, reading: [...columns, ...notes] };
}

const DATA_FILE = /\.(?:(?:csv|tsv|json|jsonl|ndjson)(?:\.gz)?|parquet|xlsx)$/i;
/** What Hugging Face, editors and spreadsheets leave beside the data. */
const BY_PRODUCT = /^(?:\.|~\$)|^(?:dataset_infos?|dataset_dict|state)\.json$/;

function readFolder(folder: string, badRows: BadRow[], options: DatasetOptions, named: Named): Part {
  const names = readdirSync(folder)
    .filter((name) => !BY_PRODUCT.test(name))
    .sort();
  const files = names.filter((name) => DATA_FILE.test(name) && statSync(join(folder, name)).isFile());
  const others = names.filter((name) => !files.includes(name));
  if (files.length === 0) {
    const holds = others.length > 0 ? ` It holds: ${some(others)}.` : "";
    throw new InputError(
      `${folder} has no CSV, JSON, Parquet or .xlsx file of its own. Name a folder that has.${holds}`,
    );
  }
  const groupOf = (name: string): string => name.replace(DATA_FILE, "");
  const twins = [...groupBy(files, groupOf).values()].find(({ length }) => length > 1);
  if (twins) throw new InputError(`${folder}: ${twins.join(" and ")} would be one group. Remove or rename one.`);
  let count = 0;
  const parts = files.map((name) => {
    const source: Source = { path: join(folder, name), badRows: [] };
    const part = readPart(source, readLayout(source, named, options), options, groupOf(name));
    for (const row of source.badRows) badRows.push(row);
    count += part.items.length;
    checkCount(folder, count);
    return part;
  });
  return {
    items: parts.flatMap(({ items }) => items),
    description: `a folder of ${counted(files.length, "file")}, each a group: ${unique(parts.map(({ description }) => description)).join("; ")}`,
    reading: unique(parts.flatMap(({ reading }) => reading)),
    warnings: [
      ...parts.flatMap(({ warnings }) => warnings),
      ...(others.length > 0 ? [`${folder}: not read: ${some(others)}.`] : []),
    ],
  };
}

function readSource(from: string | CustomDataset, badRows: BadRow[], options: DatasetOptions): Part {
  const named = parseNamed(options.column);
  if (typeof from !== "string") {
    if (options.column.length > 0 || (options.keyBase ?? options.records) !== undefined) {
      throw new InputError(
        "column, keyBase and records say how to read a file. Leave them out when dataset is an object.",
      );
    }
    return readPart({ path: from.name, badRows }, customLayout(from), options);
  }
  if (statSync(from, { throwIfNoEntry: false })?.isDirectory()) return readFolder(from, badRows, options, named);
  const source = { path: from, badRows };
  return readPart(source, readLayout(source, named, options), options);
}

/** Reads a user's questions, from a file, a folder or an object. Anything ambiguous is an InputError that names the option to settle it. */
export function readDataset(from: string | CustomDataset, options: DatasetOptions): Dataset {
  const badRows: BadRow[] = [];
  const { items, description, reading, warnings } = readSource(from, badRows, options);
  if (badRows.length > 0 && (!options.skipBadRows || items.length === 0)) throw refusal(badRows, items.length > 0);

  const questions = items.map(({ question }) => question);
  const texts = questions.filter((question) => question.kind === "text");
  addDistractors(texts);
  const name = typeof from === "string" ? basename(resolve(from)) : from.name;
  const kinds = [...groupBy(questions, ({ kind }) => kind)].map(([kind, { length }]) => `${length} ${kind}`);
  return {
    name,
    items,
    reading: [`Read ${name} as ${description}. Questions: ${kinds.join(", ")}.`, ...reading],
    needsJudge: countOf(texts, ({ expected }) => isSentence(expected)) >= SENTENCE_SHARE * items.length,
    warnings: badRows.length > 0 ? [skipped(badRows), ...warnings] : warnings,
    skippedRows: badRows.length,
  };
}
