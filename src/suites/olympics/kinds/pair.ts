import * as z from "zod";
import type { Kind } from "../../../core/kind.js";
import type { BaseQuestion } from "../../../core/question.js";
import { questionFields } from "../../../core/question.js";
import type { Reader } from "../../../reading/reader.js";
import type { Mention } from "../../../reading/statements.js";
import { after } from "../../../reading/text.js";
import type { NamedTeam, Naming } from "../reading/names.js";
import { ranksOf } from "../reading/ranks.js";
import { findCompetitors } from "../reading/venues.js";
import { namingFields, OLYMPIC_KIND, olympicScorer } from "./common.js";

const schema = z.object({ ...questionFields, kind: z.literal("pair"), expected: z.string(), ...namingFields });

/** Which of `fields.first` and `fields.second` placed higher. */
export const pair: Kind<z.infer<typeof schema>> = {
  ...OLYMPIC_KIND,
  schema,
  read: olympicScorer((question) => pairReader(question.task, teamsOf(question), question)),
  distractor: (question) => teamsOf(question).find((name) => name !== question.expected),
};

function teamsOf({ fields }: BaseQuestion): [string, string] {
  return [String(fields.first), String(fields.second)];
}

const UP = "higher|better|above|ahead|beat|out(?:rank|perform|plac)(?:ed)?|surpass(?:ed)?|edged?|topped|led|over";
const DOWN = "lower|worse|below|behind|beneath|after|trail(?:ed|s)?|lost|followed";
const FILLER = "(?:(?!(?:and|but|or|while|with|so|is right)\\b)[\\p{L}\\d']+ )";
/** What follows a team to say how it compares: "ranked lower", "was beaten by", "won fewer golds than". */
const COMPARISON = new RegExp(
  `^(?: \\([^()]{1,40}\\))?,? (?<verb>${FILLER}{0,5}?)` +
    `(?:(?<up>${UP}|>)|(?<down>${DOWN}|beaten(?= by)|<)|(?<more>more)|(?<fewer>fewer|less))(?![\\p{L}\\d])` +
    `(?<passive>(?: out| closely)? by(?! (?:gold|total|one|two|a|\\d+)\\b))?(?<rest>(?: (?!and\\b|but\\b|with\\b)[\\p{L}\\d]+){0,7})`,
  "iu",
);
const BOTH = /^,? (?:and|or|vs\.?|versus) (?:the )?$/i;

/** Reads which of two teams a reply puts higher. The value of a mention is the team that it favours. */
function pairReader(slot: string, pair: [string, string], naming: Naming): Reader {
  return {
    find(text: string, cut: boolean): Mention[] {
      // "Germany finished" may go on either way.
      const whole = cut ? text.replace(/[^.!?\n]{0,400}$/, "") : text;
      const named = findCompetitors(whole, naming);
      // "Between Norway and Germany, …" only repeats the question.
      const [first, second, third] = named;
      const teams =
        first && second && third && BOTH.test(whole.slice(first.end, second.start)) ? named.slice(2) : named;
      return favoured(whole, teams, pair).map((mention) => ({ ...mention, slot }));
    },
  };
}

type Favour = Omit<Mention, "slot">;

function favoured(text: string, teams: NamedTeam[], pair: [string, string]): Favour[] {
  const ranks = ranksOf(text, teams);
  const places = new Map(teams.flatMap(({ name }, at) => ranks[at]?.ranks.slice(0, 1).map((n) => [name, n]) ?? []));
  const namesPair = teams.some(({ name }) => pair.includes(name));
  const favours: Favour[] = [];

  for (const [index, team] of teams.entries()) {
    const { start, end, name } = team;
    if (start < (favours.at(-1)?.end ?? 0)) continue;
    const plain = { start, end, value: name };
    const other = pair[0] === name ? pair[1] : pair[0];
    const compared = comparison(text, team, teams[index + 1], other);
    const [own, theirs] = [ranks[index]?.ranks[0], places.get(other)];

    if (!pair.includes(name)) favours.push({ ...plain, relevance: namesPair ? "aside" : undefined });
    else if (compared) favours.push(compared);
    else if (own === undefined || theirs === undefined) favours.push(plain);
    else favours.push({ ...plain, value: own === theirs ? null : name, relevance: own > theirs ? "aside" : "fits" });
  }
  return favours;
}

/** The mention spans the whole comparison, so that the words around it deny or quote all of it. */
function comparison(text: string, team: NamedTeam, next: NamedTeam | undefined, other: string): Favour | undefined {
  const tail = after(text, team.end, next?.start);
  const match = COMPARISON.exec(tail);
  if (!match?.groups) return undefined;
  const { verb = "", up, more, fewer, passive } = match.groups;
  const reachesNext = next !== undefined && tail.slice(match[0].length) === " ";
  // "Germany finished behind Sweden" says nothing of Norway.
  if (reachesNext && next.name !== other) return undefined;

  const reversals = [
    !up && !more,
    passive !== undefined && !/beaten by/i.test(match[0]),
    /\bnot\b|n't|\bnever\b/i.test(verb),
  ];
  const value = reversals.filter(Boolean).length % 2 === 0 ? team.name : other;
  const end = reachesNext ? next.end : team.end + match[0].length;
  // More medals need not mean a higher place.
  return { start: team.start, end, value, relevance: more || fewer ? "passing" : "fits" };
}
