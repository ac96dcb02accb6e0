/** How numbers read in prose and tables. An undefined one is a dash. */
export function showPercent(value: number | null, places = 2): string {
  return value === null ? "–" : value.toFixed(places);
}

export function showChange(value: number | null, places = 2): string {
  return value !== null && value > 0 ? `+${value.toFixed(places)}` : showPercent(value, places);
}

export function showCount(count: number): string {
  return String(count).replace(/(?<!\..*)\B(?=(\d{3})+(?:\.|$))/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${showCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function showInterval(low: number | null, high: number | null): string {
  return low === null || high === null ? "" : `[${low.toFixed(1)}, ${high.toFixed(1)}]`;
}

export function showP(p: number | null): string {
  return p !== null && p < 0.001 ? "<0.001" : showPercent(p, 3);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Small sums keep two digits, so that none reads as free. */
export function showCost(dollars: number | null): string {
  if (dollars === null) return "unknown";
  const places = dollars > 0 && dollars < 0.1 ? Math.min(10, 1 - Math.floor(Math.log10(dollars))) : 2;
  return `$${dollars.toFixed(places)}`;
}

/** For names and replies, which come from outside and must not break a line of output. */
export function singleLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
}

/** On one line, and no longer than `longest`. */
export function clip(text: string, longest: number): string {
  const line = text
    .slice(0, 4 * longest)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > longest || text.length > 4 * longest
    ? `${line.slice(0, longest - 1).replace(/\p{Cs}$/u, "")}…`
    : line;
}

/** The first few of a list, and how many more there are. */
export function some(items: string[], shown = 5): string {
  return items.slice(0, shown).join(", ") + (items.length > shown ? ` and ${items.length - shown} more` : "");
}

/** A path or a name, as one word of a command to paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** ISO form, to the second. A time of midnight is left out. */
export function showDate(date: Date): string {
  return new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().replace(/T00:00:00.000Z$|\.000Z$/, "");
}
