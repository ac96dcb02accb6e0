import { countOf } from "../core/collections.js";
import { singleLine } from "../core/format.js";

/** XML has no way to write these, not even as a reference: two noncharacters, and half of a surrogate pair. */
const NOT_XML = /[\ufffe\uffff\p{Cs}]/gu;

function xmlText(text: string): string {
  return singleLine(text)
    .replace(NOT_XML, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export interface TestCase {
  name: string;
  outcome?: { tag: "failure" | "error"; message: string };
  output?: string;
}

function counts(cases: TestCase[]): string {
  const withTag = (tag: string): number => countOf(cases, ({ outcome }) => outcome?.tag === tag);
  return `tests="${cases.length}" failures="${withTag("failure")}" errors="${withTag("error")}"`;
}

export function toJunit(suites: { name: string; cases: TestCase[] }[]): string {
  const lines = suites.flatMap(({ name: suiteName, cases }) => {
    const suite = xmlText(suiteName);
    const tests = cases.map(({ name, outcome, output = "" }) => {
      const problem = outcome ? `<${outcome.tag} message="${xmlText(outcome.message)}"/>` : "";
      return `    <testcase classname="${suite}" name="${xmlText(name)}">${problem}<system-out>${output.split("\n").map(xmlText).join("\n")}</system-out></testcase>`;
    });
    return [`  <testsuite name="${suite}" ${counts(cases)}>`, ...tests, "  </testsuite>"];
  });
  const root = `<testsuites name="olympiq" ${counts(suites.flatMap(({ cases }) => cases))}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...lines, "</testsuites>\n"].join("\n");
}
