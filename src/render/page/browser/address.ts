/** The address holds the view, so that reload, Back and a shared link restore it. Everything on the page is drawn from it. */

import type { Settings } from "../data.js";
import { addressOf } from "../data.js";

/** What the browser's history keeps beside an address, to find the way back. */
export interface Visit {
  /** The address that this step was taken from. */
  previous?: string;
  /** How many steps ago the list was opened, if that was from the page itself. */
  stepsInList?: number;
  listScroll?: number;
}

const views: (() => void)[] = [];

/** A plain "#leaderboard" names a section. */
export function settingsIn(hash = location.hash): Settings {
  const query = hash.length > 1 && !hash.includes("=") ? `at=${hash.slice(1)}` : hash.slice(1);
  return Object.fromEntries(new URLSearchParams(query));
}

export function setting(name: string): string | undefined {
  return settingsIn()[name];
}

export function visit(): Visit {
  return history.state ?? {};
}

export function remember(more: Visit): void {
  history.replaceState({ ...visit(), ...more }, "");
}

export function redraw(): void {
  for (const view of views) view();
}

/** An undefined value is taken out of the address. With a `step`, Back undoes the change. */
export function change(changes: Settings, step?: Visit): void {
  const [previous, next] = [addressOf(settingsIn()), addressOf({ ...settingsIn(), ...changes })];
  if (next === previous) return;
  if (step) history.pushState({ ...step, previous }, "", next);
  else history.replaceState(visit(), "", next);
  redraw();
}

export function follow(view: () => void): void {
  views.push(view);
  view();
}

/** The change that takes out every setting whose name fits. */
export function without(names: RegExp): Settings {
  return Object.fromEntries(Object.keys(settingsIn()).flatMap((name) => (names.test(name) ? [[name, undefined]] : [])));
}
