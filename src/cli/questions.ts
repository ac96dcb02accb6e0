import { previewQuestions, type QuestionPreview } from "../api/questions.js";
import type { SelectionOptions } from "../api/selection.js";
import { counted } from "../core/format.js";
import { print, printJson, printNote } from "./print.js";

function describe({ id, variant, language, question, expected }: QuestionPreview): string {
  const parts = typeof expected === "object" ? Object.entries(expected).map((part) => part.join(" ")) : [expected];
  const marks = [variant, language !== "en" && language]
    .filter(Boolean)
    .map((mark) => ` (${mark})`)
    .join("");
  return `${id}${marks}\n  ${question.replaceAll("\n", "\n  ")}\n  Expected: ${parts.join(", ")}`;
}

export function runQuestions({ json, ...options }: SelectionOptions & { json?: boolean }): void {
  const { questions, notices, warnings } = previewQuestions(options);
  for (const question of questions) {
    if (json) printJson(question);
    else print(describe(question));
  }
  for (const note of [...notices, ...warnings.map((warning) => `warning: ${warning}`)]) printNote(note);
  if (!json) printNote(`${counted(questions.length, "question")}. --json adds the examples and the follow-up.`);
}
