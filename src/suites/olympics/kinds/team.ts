import * as z from "zod";
import type { Kind } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import { ENGLISH } from "../../../reading/english.js";
import type { Reader } from "../../../reading/reader.js";
import type { Mention } from "../../../reading/statements.js";
import { after, before } from "../../../reading/text.js";
import { paperTeamScorer } from "../paper/scorer.js";
import type { NamedTeam, Naming } from "../reading/names.js";
import { type Ranked, ranksOf } from "../reading/ranks.js";
import { isDeclared, rowsOf } from "../reading/table.js";
import { findCompetitors } from "../reading/venues.js";
import { namingFields, OLYMPIC_KIND, olympicScorer } from "./common.js";

const schema = z.object({
  ...questionFields,
  kind: z.literal("team"),
  /** The team's plain name. */
  expected: z.string(),
  ...namingFields,
  /** Its distractors: the teams that finished near it, nearest first. */
  rivals: z.array(z.string()),
});

/** The team at `fields.rank`. */
export const team: Kind<z.infer<typeof schema>> = {
  ...OLYMPIC_KIND,
  schema,
  read: olympicScorer((question) =>
    teamReader(question.task, question, Number(question.fields.rank), question.task === "team-recall-first"),
  ),
  // These tasks are answered as the study's was, with a name alone.
  paper: { tasks: ["team", "team-explicit", "team-open-book"], read: paperTeamScorer },
  distractor: ({ rivals }, choose) => choose(rivals, ""),
};

/** "East or West Germany" names two teams with one noun. */
const EITHER_HALF = /\b(?:east|west|north|south)(?: or | and |\/)$/i;
/** Whatever else is said of a team, such as "had 8 golds", does not put it at a rank. */
const REMARK =
  /^ (?!and\b|or\b|[^.!?,;\n]*\b(?:rank|finish|plac|position|spot|came\b|did\b|it\b|indeed|instead|one\b|country|team))\p{Ll}/u;

/** Reads which team a reply puts at `rank`. If the model was told to list a table first, no row of it is an answer. */
function teamReader(slot: string, naming: Naming, rank: number, listsFirst: boolean): Reader {
  return {
    find(text: string, cut: boolean): Mention[] {
      const teams = findCompetitors(text, naming);
      const ranks = ranksOf(text, teams);
      const found = rowsOf(text, teams, cut);
      const rows = listsFirst || found.filter(Boolean).length > 1 ? found : [];
      const hasTable = rows.some(Boolean);
      const stated = teams.map((team, index) => hasTable && !rows[index] && standsAsAnswer(text, team));
      const answered = teams.some((_, at) => stated[at] || (!rows[at] && ranks[at]?.ranks.includes(rank)));
      const rankedElsewhere = new Set<string>();
      const mentions = teams.map(({ start, end, name: team }, index): Mention => {
        const row = rows[index];
        if (row && (listsFirst || cut || answered || !row.numbered)) {
          return { start, end, slot, value: team, relevance: "aside" };
        }
        const ruledOut = rankedElsewhere.has(team) && !stated[index];
        const relevance = relevanceOf(ranks[index], rank) ?? (ruledOut ? "aside" : undefined);
        if (relevance === "aside") rankedElsewhere.add(team);
        const value = EITHER_HALF.test(before(text, start)) ? null : team;
        return { start, end, slot, value, relevance, remark: !relevance && REMARK.test(after(text, end)) };
      });
      // A last "Niger" may have been Nigeria.
      return mentions.filter(({ end }) => !cut || end < text.length);
    },
  };
}

/** "Answer: Germany", or the name alone on the last line. */
function standsAsAnswer(text: string, team: NamedTeam): boolean {
  const tail = after(text, team.end);
  if (isDeclared(text, team)) return ENGLISH.tail.closes.test(tail);
  return text[team.start - 1] === "\n" && /^[.!]?$/.test(tail);
}

function relevanceOf(ranked: Ranked | undefined, rank: number): Mention["relevance"] {
  if (!ranked || ranked.ranks.length === 0 || Number.isNaN(rank)) return undefined;
  if (ranked.ranks.includes(rank)) return "fits";
  return ranked.remark ? "passing" : "aside";
}
