import { sortBy } from "../../core/collections.js";
import { draw } from "../../core/sample.js";
import type { Question } from "../../kinds.js";
import type { PromptForm } from "../../prompts/prompt-set.js";
import type { MedalTable, Standing } from "./tables/ranking.js";

/** How far down a table the questions go. */
export interface Depth {
  medals: number;
  ranks: number;
}
export const STUDY_DEPTH: Depth = { medals: 20, ranks: 10 };

/** A table to ask about. A user's own has a roster, since we may not know its teams. */
export interface Subject extends MedalTable {
  depth: Depth;
  roster?: string[];
}

export interface Task {
  /** The fields that its question must use, beyond the Games. */
  placeholders: string[];
  questions(subject: Subject, task: string): Question[];
}

/** The far team of a pair is at least this many places lower. */
const FAR = 5;
const DISTRACTORS = 4;

/** The places that the study's Team QA asks about. Every control asks about the same ones. */
function places({ standings, depth }: Subject): Standing[] {
  return standings.filter(({ rank, shared }) => rank <= depth.ranks && !shared);
}

function about(
  { games }: Subject,
  task: string,
  name: string | number,
  fields: Question["fields"],
): Pick<Question, "id" | "task" | "cluster" | "fields"> {
  const { id, year, city, season } = games;
  const where = { games: games.name, year, ...(city && { city }), ...(season && { season }) };
  return { id: `${task}/${id}/${name}`, task, cluster: id, fields: { ...where, ...fields } };
}

export function tableLines(standings: Standing[]): string {
  const line = ({ team, tally }: Standing): string =>
    `${team.name}: ${tally.gold} gold, ${tally.silver} silver, ${tally.bronze} bronze`;
  return standings.map(line).join("\n");
}

function teamQuestions(
  extra: (subject: Subject, place: Standing) => Question["fields"] = () => ({}),
): Task["questions"] {
  return (subject, task) =>
    places(subject).map((place) => {
      const nearest = sortBy(subject.standings, ({ rank }) => Math.abs(rank - place.rank)).slice(1, DISTRACTORS + 1);
      return {
        ...about(subject, task, place.rank, { rank: place.rank, ...extra(subject, place) }),
        kind: "team",
        expected: place.team.name,
        year: subject.games.year,
        roster: subject.roster,
        rivals: nearest.map(({ team }) => team.name),
      };
    });
}

/** The order is fixed by the question alone, so that every sample and seed shares its replies. */
function shuffledTable({ games, standings, depth }: Subject, place: Standing): Question["fields"] {
  const shown = standings.filter(({ rank }) => rank <= Math.max(STUDY_DEPTH.medals, depth.ranks));
  return { table: tableLines(sortBy(shown, ({ team }) => draw(place.rank, `${games.id}/${team.code}`))) };
}

function pairQuestions(subject: Subject, task: string): Question[] {
  return places(subject).flatMap((higher) =>
    Object.entries({ near: 1, far: FAR }).flatMap(([distance, gap]) => {
      const lower = subject.standings.find(({ rank }) => rank >= higher.rank + gap);
      if (!lower || (gap === 1 && lower.rank >= higher.rank + FAR)) return [];
      const orders = [[higher.team, lower.team] as const, [lower.team, higher.team] as const];
      return orders.map(([first, second]): Question => {
        const fields = { rank: higher.rank, first: first.name, second: second.name, distance };
        const { games, roster } = subject;
        const common = about(subject, task, `${first.code}-${second.code}`, fields);
        return { ...common, kind: "pair", expected: higher.team.name, year: games.year, roster };
      });
    }),
  );
}

const TASKS = {
  medal: {
    placeholders: ["team"],
    questions: (subject, task) =>
      subject.standings
        .filter(({ rank }) => rank <= subject.depth.medals)
        .map(({ team, rank, tally }, _, asked) => ({
          // `teams` tells whether a run has all of a Games' tallies, as a derived ranking needs.
          ...about(subject, task, team.code, { rank, team: team.name, teams: asked.length }),
          kind: "tally",
          expected: tally,
          roster: subject.roster,
        })),
  },
  team: { placeholders: ["rank"], questions: teamQuestions() },
  rank: {
    placeholders: ["team"],
    questions: (subject, task) =>
      places(subject).map(({ team, rank }) => ({
        ...about(subject, task, team.code, { rank, team: team.name }),
        kind: "rank",
        expected: rank,
        roster: subject.roster,
      })),
  },
  pair: { placeholders: ["first", "second"], questions: pairQuestions },
  "team-explicit": { placeholders: ["rank"], questions: teamQuestions() },
  "team-open-book": { placeholders: ["rank", "table"], questions: teamQuestions(shuffledTable) },
  "team-recall-first": { placeholders: ["rank"], questions: teamQuestions() },
} satisfies Record<string, Task>;

export type TaskName = keyof typeof TASKS;
export const TASK_NAMES = Object.keys(TASKS) as TaskName[];
export const STUDY_TASKS: TaskName[] = ["medal", "team"];

/** Task by task, newest Games first. */
export function questionsAbout(subjects: Subject[], tasks: TaskName[]): Question[] {
  return tasks.flatMap((task) =>
    subjects.toReversed().flatMap((subject): Question[] => TASKS[task].questions(subject, task)),
  );
}

/** A question must name its Games, in full or by their year. */
export function formsOf(tasks: TaskName[]): PromptForm[] {
  return tasks.map((name) => {
    const { placeholders } = TASKS[name];
    const allowed = ["games", "year", "city", "season", ...placeholders];
    return {
      name,
      allowed,
      required: [...placeholders.map((each) => [each]), ["games", "year"]],
      doubtsExamples: true,
    };
  });
}
