import { t } from "./i18n.js";

/** A failure that is no fault of the page's code. Its message is written for the visitor. */
export class ExpectedError extends Error {}

/**
 * What to tell the visitor about a failure. Any error but an ExpectedError is a bug, and is also
 * reported as uncaught, which puts it in the console and fails the browser tests.
 * @param {unknown} error
 */
export function describeError(error) {
  if (error instanceof ExpectedError) return error.message;
  reportError(error);
  return t("Something went wrong on this page. Reload it and try again.");
}
