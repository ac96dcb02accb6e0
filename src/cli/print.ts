export const EXIT = {
  finished: 0,
  gateMissed: 1,
  badInput: 2,
  incomplete: 3,
  SIGHUP: 129,
  SIGINT: 130,
  SIGTERM: 143,
} as const;

/** GitHub Actions and Azure Pipelines take this as a command anywhere in a line. */
const CI_COMMAND = /##(?=(vso)?\[)/gi;

/**
 * Model and server text is untrusted: it must not move the cursor, recolour the screen, reorder a line or give a
 * command to a CI runner, which a line does by opening with "::", even after spaces.
 */
export function harmless(text: string): string {
  return text
    .replace(/(?!\n)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, " ")
    .replace(/^([^\S\n]*):(?=:)/gm, "$1: ")
    .replace(CI_COMMAND, "## ");
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown, indent?: number): void {
  // The escape reads back as the same text.
  process.stdout.write(`${JSON.stringify(value, null, indent).replace(CI_COMMAND, "#\\u0023")}\n`);
}

export function printNote(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function printError(message: string): void {
  printNote(`error: ${message}`);
}
