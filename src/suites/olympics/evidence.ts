/** Quotes the rows of a medal table that settle a question. A false quotation changes the counts, or swaps two teams. */

import { sortBy } from "../../core/collections.js";
import type { Answers } from "../../core/question.js";
import type { Question } from "../../kinds.js";
import type { MedalTable, Standing } from "./tables/ranking.js";
import { tallySchema } from "./tables/ranking.js";
import { tableLines } from "./tasks.js";

/** How many rows stand on each side of those that matter. */
const AROUND = 1;

function altered(standings: Standing[], { kind, fields, expected }: Question, wrong: Answers): Standing[] {
  if (kind === "tally")
    return standings.map((row) => (row.team.name === fields.team ? { ...row, tally: tallySchema.parse(wrong) } : row));
  const [answer] = Object.values(wrong);
  const own = standings.find(({ team }) => team.name === (kind === "rank" ? fields.team : expected));
  // A shared rank may leave no team at the wrong place, so the team is simply put there.
  const other = standings.find(({ team, rank }) => (kind === "rank" ? rank : team.name) === answer);
  if (own && !other && kind === "rank")
    return sortBy(
      standings.map((row) => (row === own ? { ...row, rank: Number(answer) } : row)),
      ({ rank }) => rank,
    );
  return standings.map((row) =>
    own && other && (row === own || row === other) ? { ...row, team: (row === own ? other : own).team } : row,
  );
}

export function medalEvidence(tables: MedalTable[], question: Question, wrong?: Answers): string | undefined {
  const table = tables.find(({ games }) => games.id === question.cluster);
  if (!table) return undefined;
  const { kind, fields } = question;
  const standings = wrong ? altered(table.standings, question, wrong) : table.standings;
  const matters = ({ team, rank }: Standing): boolean =>
    kind === "team" ? rank === fields.rank : [fields.team, fields.first, fields.second].includes(team.name);
  // Altered counts would be out of order beside their neighbours'.
  const reach = kind === "tally" ? 0 : AROUND;
  const rows = standings.filter((_, at) => standings.slice(Math.max(0, at - reach), at + reach + 1).some(matters));
  const lines = rows.map((row) => `${row.rank}. ${tableLines([row])}, ${row.tally.total} in total`);
  return [`Medal table of the ${table.games.name}`, ...lines].join("\n");
}
