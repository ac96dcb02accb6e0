import { EXIT } from "./print.js";

export interface Interrupt {
  signal: AbortSignal;
  /** The exit code of the signal that came, if one did. */
  exitCode?: number;
}

/** npm passes on a Ctrl-C that the terminal has already delivered, and that echo is not a second press. */
const ECHO_MS = 100;

/** The first Ctrl-C, SIGTERM or SIGHUP stops new calls, and a further Ctrl-C or SIGTERM quits at once. */
export function watchForInterrupt(notify: (message: string) => void): Interrupt {
  const controller = new AbortController();
  const interrupt: Interrupt = { signal: controller.signal };
  let firstAt = 0;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      if (controller.signal.aborted) {
        // A terminal that closes may send SIGHUP twice, through the shell and through the kernel.
        if (name !== "SIGHUP" && performance.now() - firstAt > ECHO_MS) process.exit(EXIT[name]);
        return;
      }
      firstAt = performance.now();
      interrupt.exitCode = EXIT[name];
      controller.abort();
      notify("Stopping once the calls in flight have landed. Press Ctrl-C again to quit at once.");
    });
  }
  return interrupt;
}
