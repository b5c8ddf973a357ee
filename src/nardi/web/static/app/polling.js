import { ApiError } from "./api.js";

/** Failures that pass by themselves, as when a server restarts or a phone changes its network. */
const PASSING = ["offline", "failed", "busy", "rate"];

/**
 * Do something again and again until the page is left, and at once when a phone wakes up.
 * @param {() => Promise<unknown>} work
 * @param {() => number} pause Milliseconds between one run and the next.
 * @param {AbortSignal} signal
 * @param {(failure: ApiError | null) => unknown} [report] Told after each run how it went.
 */
export async function poll(work, pause, signal, report = () => {}) {
  for (;;) {
    await rest(pause());
    if (signal.aborted) return;
    try {
      await work();
      report(null);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      report(error);
      if (!PASSING.includes(error.code)) return;
    }
  }
}

/** @param {number} milliseconds */
function rest(milliseconds) {
  return new Promise((done) => {
    const wake = () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      done(null);
    };
    const timer = setTimeout(wake, milliseconds);
    document.addEventListener("visibilitychange", wake);
  });
}
