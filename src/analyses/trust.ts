/** The page's section on robustness and the probes, which it shows together for each run. */

import { capitalise } from "../core/format.js";
import type { Html } from "../render/page/html.js";
import { html } from "../render/page/html.js";
import { cohortHeading, picture } from "../render/page/parts.js";
import type { Entry, Report, Section, Synthesis } from "./analysis.js";
import type { Probes } from "./probes/analysis.js";
import { probeTables } from "./probes/analysis.js";
import { givingUpSentences } from "./probes/giving-up.js";
import { probeSentences } from "./probes/sentences.js";
import { robustnessTables } from "./robustness/analysis.js";
import type { Variations } from "./robustness/robustness.js";
import { robustnessSentences } from "./robustness/sentences.js";

function entryPart(entry: Entry<Variations & Probes>): Html[] {
  const { label, robustness, languageAgreement, probes } = entry;
  const sentences = [
    ...robustnessSentences(robustness, languageAgreement),
    ...probeSentences(probes),
    ...givingUpSentences(entry.givingUp),
  ];
  if (sentences.length === 0) return [];
  const [wordings, languages] = robustnessTables(entry);
  return [
    html`<h4>${label}</h4><ul>${sentences.map((sentence) => html`<li>${capitalise(sentence)}</li>`)}</ul>
      ${wordings}
      ${languages}
      ${probeTables(entry)}`,
  ];
}

const section: Section<Report<Variations & Probes>> = {
  title: "How far can I trust this number?",
  body({ cohorts }, { reliability }) {
    const parts = cohorts.flatMap((cohort) => {
      const entries = cohort.entries.flatMap(entryPart);
      return entries.length > 0 ? [cohortHeading(cohort), ...entries] : [];
    });
    if (parts.length === 0) return null;
    return html`<p class="help">First answers, against those to the plain question. A small sample can hide a real change, so read
    the intervals too. ${cohorts.some(({ entries }) => entries.some(({ languageAgreement }) => languageAgreement.length > 0)) && "Translations are model-written, and unchecked by native speakers."}
    An adjusted p allows for the number of tests. Probes leave out a third of the questions, on which their thresholds are fitted.</p>${parts}
    ${reliability && picture(reliability, "Accuracy against confidence, for each model and probe")}`;
  },
};

export const trust: Synthesis<object, Variations & Probes> = { sections: { trust: section } };
