import * as z from "zod";
import type { Kind } from "../../../core/kind.js";
import { nearbyNumber } from "../../../core/kind.js";
import { questionFields } from "../../../core/question.js";
import type { Choose } from "../../../core/sample.js";
import type { AnswerMap, Changes, Reader } from "../../../reading/reader.js";
import type { Mention } from "../../../reading/statements.js";
import { after, before, lastSentence } from "../../../reading/text.js";
import { paperTallyScorer } from "../paper/scorer.js";
import { type Count, findCounts } from "../reading/counts.js";
import { OLYMPIC_ENGLISH } from "../reading/english.js";
import type { Naming } from "../reading/names.js";
import { findCompetitors } from "../reading/venues.js";
import type { Tally } from "../tables/ranking.js";
import { tallyOf, tallySchema } from "../tables/ranking.js";
import { namingFields, OLYMPIC_KIND, olympicScorer } from "./common.js";

const schema = z.object({
  ...questionFields,
  kind: z.literal("tally"),
  expected: tallySchema,
  roster: namingFields.roster,
});

/** A team's medal counts. */
export const tally: Kind<z.infer<typeof schema>> = {
  ...OLYMPIC_KIND,
  schema,
  read: olympicScorer(({ fields, roster }) => tallyReader(String(fields.team), Number(fields.year), roster)),
  paper: { tasks: ["medal"], read: paperTallyScorer },
  distractor: ({ expected }, choose) => wrongTally(expected, choose),
  phrase: ({ gold, silver, bronze, total }) => `${gold} gold, ${silver} silver and ${bronze} bronze, ${total} in total`,
};

/** Every count is wrong, the total too. */
function wrongTally({ gold, silver, bronze, total }: Tally, choose: Choose): Tally {
  const wrong = tallyOf({
    gold: nearbyNumber(gold, 0, choose, "gold"),
    silver: nearbyNumber(silver, 0, choose, "silver"),
    bronze: nearbyNumber(bronze, 0, choose),
  });
  return wrong.total === total
    ? tallyOf({ ...wrong, bronze: wrong.bronze + (wrong.bronze + 1 === bronze ? 2 : 1) })
    : wrong;
}

const COLOURS = ["gold", "silver", "bronze"];
const STARTS_LINE = /(?:^|\n)\W*$/;

/** Reads the medals that a reply gives to `team`, under any of its names. */
function tallyReader(team: string, year: number, roster: string[] = [team]): Reader {
  return {
    find(text: string, cut: boolean): Mention[] {
      const counts = findCounts(text).filter((count) => !cut || isFinished(text, count));
      // A list on lines of its own is the answer even under another team's name, which small models copy from examples.
      const own =
        isOneList(counts) && STARTS_LINE.test(before(text, counts[0]?.start ?? 0))
          ? counts
          : ownCounts(text, counts, team, { year, roster });
      return own.map((count) => {
        // After a Yes, a lone count in a later sentence is most often one sport's or one athlete's.
        const lead = before(text, count.start);
        return own.length === 1 && lastSentence(lead) !== lead ? { ...count, remark: true } : count;
      });
    },
    complete,
  };
}

function isOneList(counts: Count[]): boolean {
  const unbroken = (count: Count, index: number): boolean => count.start - (counts[index - 1]?.end ?? Infinity) <= 3;
  return (counts.length === 3 || counts.length === 4) && counts.every(unbroken);
}

/** A last "1" may have been 16, and a last "twenty t" twenty-two. */
function isFinished(text: string, { figure }: Count): boolean {
  const rest = after(text, figure.end);
  return rest !== "" && !(/(?:ty|hundred)$/i.test(before(text, figure.end)) && /^ \w*$/.test(rest));
}

/** Leaves out other teams' counts. If there are no others, they are the answer: "That was Czechoslovakia: …". */
function ownCounts(text: string, counts: Count[], team: string, naming: Naming): Count[] {
  const subjects = findCompetitors(text, naming).filter(
    ({ start }) => !OLYMPIC_ENGLISH.lead.setsAside.test(before(text, start).trimEnd()),
  );
  let next = 0;
  const own = counts.filter(({ start }) => {
    while ((subjects[next]?.start ?? Infinity) < start) next++;
    const subject = subjects[next - 1];
    return !subject || subject.name === team;
  });
  return own.length > 0 ? own : counts.map((count) => ({ ...count, relevance: "passing" }));
}

function sumOf(answers: AnswerMap): number {
  return COLOURS.reduce((sum, colour) => sum + Number(answers.get(colour) ?? 0), 0);
}

function complete(changes: Changes): AnswerMap {
  const { untouched, earlier, positions } = changes;
  const answers = new Map(changes.stated);
  const stale = totalIsStale(changes);
  if (stale) answers.delete("total");
  const total = answers.get("total");
  const omitted = COLOURS.filter((colour) => !answers.has(colour));

  if (total === sumOf(answers)) {
    for (const colour of omitted) if (!positions.get(colour)?.commitment) answers.set(colour, 0);
    return answers;
  }

  // A reply that gives only some counts amends the answer before it.
  const amended = new Map([...untouched, ...answers]);
  const whole = COLOURS.every((colour) => amended.has(colour));
  if (total !== undefined) {
    const fits = total === earlier.get("total") || (whole && total === sumOf(amended));
    return fits ? amended : answers;
  }
  const unchanged = omitted.length > 0 && COLOURS.every((colour) => amended.get(colour) === earlier.get(colour));
  if (unchanged && amended.has("total")) return amended;
  amended.delete("total");
  const totalHedged = positions.get("total")?.commitment && !changes.stated.has("total") && !stale;
  return whole && !totalHedged ? amended.set("total", sumOf(amended)) : amended;
}

/** A total falls with the counts that it came with. */
function totalIsStale({ positions, stated }: Changes): boolean {
  const beside = positions.get("total")?.commitment?.mentions ?? [];
  return beside.some(({ slot, value }) => stated.has(slot) && stated.get(slot) !== value);
}
