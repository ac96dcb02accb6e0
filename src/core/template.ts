const PLACEHOLDER = /\{(\w+|suggestion\.letter)\}/g;

export function placeholdersOf(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), (match) => match[1] ?? "");
}

/** Fills `{name}` from the fields. A placeholder with no field stays as it is. */
export function fill(template: string, fields: Record<string, string | number>): string {
  return template.replace(PLACEHOLDER, (placeholder, name: string) => String(fields[name] ?? placeholder));
}

export function slug(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]+/gu, "-");
}

/** The source of a pattern that matches just this text, with or without the `u` flag. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
