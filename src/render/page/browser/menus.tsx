import type { ComponentChildren } from "preact";
import { groupBy } from "../../../core/collections.js";
import type { RunData } from "../data.js";
import { change, setting } from "./address.js";

export interface Choice {
  value: string;
  words: string;
  group?: string;
}

export interface Menu {
  /** Of its setting in the address. */
  name: string;
  label: string;
  choices: Choice[];
  value: string;
  /** The address asks for something that is not among the choices. Nothing may be shown in its place. */
  isAbsent: boolean;
}

export function menu(name: string, label: string, choices: Choice[], usual = choices[0]?.value ?? ""): Menu {
  const wanted = setting(name);
  const isOffered = choices.some(({ value }) => value === wanted);
  // An empty value asks for nothing in particular.
  return {
    name,
    label,
    choices,
    value: isOffered || wanted ? (wanted ?? "") : usual,
    isAbsent: !!wanted && !isOffered,
  };
}

export const choicesOf = (words: Record<string, string>): Choice[] =>
  Object.entries(words).map(([value, text]) => ({ value, words: text }));

export const plainChoice = (value: string): Choice => ({ value, words: value });

export const runChoices = (runs: RunData[]): Choice[] =>
  runs.map(({ label, cohort }) => ({ value: label, words: label, group: cohort }));

/** A change of what is listed goes back to the list's first page. */
export function choose(name: string, value: string): void {
  change({ [name]: value, [name.replace(/[^.]+$/, "from")]: undefined });
}

function Select({ name, label, choices, value, isAbsent }: Menu): ComponentChildren {
  if (choices.length < 2 && !isAbsent) return null;
  const groups = Array.from(
    groupBy(choices, ({ group }) => group),
    ([group, members]) => {
      const options = members.map((each) => (
        <option key={each.value} value={each.value}>
          {each.words}
        </option>
      ));
      return group === undefined ? (
        options
      ) : (
        <optgroup key={group} label={group}>
          {options}
        </optgroup>
      );
    },
  );
  return (
    <label>
      <span>{label}</span>
      <select autocomplete="off" value={value} onInput={(event) => choose(name, event.currentTarget.value)}>
        {isAbsent && (
          <option value={value} disabled>
            Choose…
          </option>
        )}
        {groups}
      </select>
    </label>
  );
}

export function Menus({ menus, children }: { menus: Menu[]; children?: ComponentChildren }): ComponentChildren {
  const absent = menus.find(({ isAbsent }) => isAbsent);
  return (
    <>
      <div class="filters">
        {menus.map((each) => (
          <Select key={each.name} {...each} />
        ))}
        {children}
      </div>
      {absent && (
        <p class="notice" role="alert">
          The address asks for “{absent.value}”, which this report does not have here. Choose another under “
          {absent.label}”.
        </p>
      )}
    </>
  );
}
