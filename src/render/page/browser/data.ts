import type { OutcomeVerdict } from "../../../core/outcomes.js";
import type { PageData, Ref, TurnData } from "../data.js";
import { find } from "./dom.js";

export const data: PageData = JSON.parse(find(document, "#data").textContent ?? "");

export function at<Item>(list: Item[], place: Ref | undefined): Item {
  const item = list[place ?? -1];
  if (item === undefined) throw new Error("The page's data is damaged.");
  return item;
}

export function text(place: Ref | undefined): string {
  return at(data.texts, place);
}

export function verdictAt(place: Ref | undefined): OutcomeVerdict {
  return at(data.verdicts, place);
}

export function turnAt(place: Ref | undefined): TurnData {
  return at(data.turns, place);
}

export function answerOf(place: Ref | undefined): string {
  return String(verdictAt(place).answer ?? "");
}
