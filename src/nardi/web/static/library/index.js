// The library's pages: `#/library` lists the matches, and the others are below it.
import { loadStyles } from "../app/dom.js";
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";

/** @type {Record<string, () => Promise<import("../app/router.js").Page>>} */
const PAGES = {
  "": () => import("./matches.js"),
  search: () => import("./search.js"),
  weaknesses: () => import("./weaknesses.js"),
  saved: () => import("./saved.js"),
};

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, route) {
  const name = route.path[1] ?? "";
  if (!Object.hasOwn(PAGES, name)) throw new ExpectedError(t("There is no such page."));
  const styles = loadStyles(new URL("library.css", import.meta.url));
  const [page] = await Promise.all([PAGES[name](), styles]);
  if (!route.signal.aborted) await page.render(root, route);
}
