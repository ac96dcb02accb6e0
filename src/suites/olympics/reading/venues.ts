import { after, before } from "../../../reading/text.js";
import { findTeams, type NamedTeam, type Naming } from "./names.js";

const AFTER_CITY =
  /\b(?:[Ii]n|[Aa]t) (?:(?!Olympi|Games)\p{Lu}\p{L}+(?: de)?,? ){0,4}(?!Olympi|Games)\p{Lu}\p{L}+(?:, | \()(?:the )?$/u;
const OWN_VERB = /^ (?!(?:and|but|in|on|from|where|not)\b|(?:was|is) (?:the )?\p{Lu})\p{L}/u;

/** Leaves out hosts: "Held in Beijing, China" names a place, while "In Beijing, China came first" names a team. */
export function findCompetitors(text: string, naming: Naming): NamedTeam[] {
  return findTeams(text, naming).filter(({ start, end }) => {
    const lead = before(text, start);
    return !/\bin (?:the )?$/i.test(lead) && (!AFTER_CITY.test(lead) || OWN_VERB.test(after(text, end)));
  });
}
