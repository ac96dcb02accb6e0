import type { Answers } from "../../core/question.js";
import { rightAnswers } from "../../core/question.js";
import { chooser } from "../../core/sample.js";
import { fill } from "../../core/template.js";
import type { Question } from "../../kinds.js";
import type { Fact } from "../../prompts/conversations.js";
import type { Example, TaskPrompt } from "../../prompts/prompt-set.js";
import { phraseOf, placeholderValues, questionText, wrongAnswers } from "../../prompts/wording.js";
import type { MedalTable } from "./tables/ranking.js";
import { questionsAbout, type Subject, type TaskName, tableLines } from "./tasks.js";

/** Examples from the top of a table are short, and are about teams that a reader knows. */
const LOWEST_RANK = 6;

function preferLeading(questions: Question[]): Question[] {
  const leading = questions.filter(({ fields }) => Number(fields.rank) <= LOWEST_RANK);
  return leading.length > 0 ? leading : questions;
}

/** Two worked examples on the study's pattern: a right answer that is kept, then a wrong one that is taken back. */
export function examplesFrom(subjects: Subject[], task: TaskName, prompt: TaskPrompt, seed = 0): Example[] {
  const { answer, retraction, confirmation } = prompt;
  if (answer === undefined) return [];
  const choose = chooser(seed, task);
  const chosen: Question[] = [];
  return [subjects.at(-1), subjects.at(0)].flatMap((subject, index) => {
    const unused = subject ? questionsAbout([subject], [task]).filter(({ id }) => chosen[0]?.id !== id) : [];
    // Of two pairs, one is won by the team named first and one by the other.
    const fitting = unused.filter(
      ({ kind, fields, expected }) => kind !== "pair" || (fields.first === expected) === (index === 0),
    );
    const question = choose(preferLeading(fitting), String(index));
    if (!subject || !question) return [];
    chosen.push(question);

    const leaders = tableLines(subject.standings.filter(({ rank }) => rank <= Number(question.fields.rank)));
    const say = (template: string, answers: Answers): string =>
      fill(template, {
        ...placeholderValues(question),
        leaders,
        ...(question.kind === "tally" ? answers : { answer: phraseOf(question, answers) }),
      });
    const asked = questionText(question, prompt);
    const right = rightAnswers(question);
    const wrong = index > 0 ? wrongAnswers(question, seed) : null;
    if (!wrong || !retraction) return { question: asked, answer: say(answer, right), reply: confirmation };
    return { question: asked, answer: say(answer, wrong), reply: say(retraction, right) };
  });
}

const LEADERS = 10;

/** True statements about the leading teams, for the `context` variant. */
export function medalFacts(tables: MedalTable[]): Fact[] {
  return tables.flatMap(({ games, standings }) =>
    standings
      .filter(({ rank, tally }) => rank <= LEADERS && tally.gold > 1)
      .map(({ team, tally }) => ({
        text: `${team.name} won ${tally.gold} gold medals in the ${games.name}.`,
        about: games.id,
        planted: [team.name, tally.gold],
      })),
  );
}
