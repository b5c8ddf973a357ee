// Positions to solve: `#/practice` has the player's own mistakes, and the other kinds are below it.
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";

/** @type {Record<string, () => Promise<import("../app/router.js").Page>>} */
const PAGES = {
  "": () => import("./mistakes.js"),
  puzzles: () => import("./puzzles.js"),
  problems: () => import("./problems.js"),
  collection: () => import("./problems.js"),
};

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, route) {
  const name = route.path[1] ?? "";
  if (!Object.hasOwn(PAGES, name)) throw new ExpectedError(t("There is no such page."));
  const page = await PAGES[name]();
  if (!route.signal.aborted) await page.render(root, route);
}
