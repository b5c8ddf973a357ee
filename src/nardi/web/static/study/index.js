import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import * as book from "./book.js";
import * as equities from "./equities.js";
import * as rollouts from "./kept-rollouts.js";

const PAGES = new Map(Object.entries({ book, equities, rollouts }));

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export function render(root, route) {
  const page = PAGES.get(route.path[1] ?? "book");
  if (!page) throw new ExpectedError(t("There is no such page."));
  return page.render(root, route);
}
