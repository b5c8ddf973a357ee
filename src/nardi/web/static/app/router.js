import { fill, h } from "./dom.js";
import { t } from "./i18n.js";
import { describeError, ExpectedError } from "./errors.js";

/**
 * `#/learn/long?step=2` has the path ["learn", "long"].
 * @typedef {object} Route
 * @property {string[]} path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the visitor leaves the page.
 */
/** @typedef {{render(root: HTMLElement, route: Route): unknown}} Page */

export function currentPath() {
  return location.hash.replace(/^#\/?/, "").split("?")[0].split("/");
}

/** @param {string} address What follows the `#`. The page that is open is drawn afresh. */
export function go(address) {
  if (location.hash === `#${address}`) dispatchEvent(new Event("hashchange"));
  else location.hash = address;
}

/**
 * Change the address without leaving the page.
 * @param {string} address
 */
export function rewriteAddress(address) {
  history.replaceState(null, "", `#${address}`);
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Nardi`;
}

/** @param {Record<string, () => Promise<Page>>} pages By the first word of the path. */
export function startRouter(pages) {
  const main = /** @type {HTMLElement} */ (document.getElementById("page"));
  let visit = new AbortController();

  async function open() {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const path = currentPath();
    const query = new URLSearchParams(location.hash.split("?")[1]);
    const root = h("div");
    fill(main, root).focus({ preventScroll: true });
    scrollTo(0, 0);
    try {
      if (!Object.hasOwn(pages, path[0])) throw new ExpectedError(t("There is no such page."));
      const page = await pages[path[0]]();
      if (!signal.aborted) await page.render(root, { path, query, signal });
    } catch (error) {
      const page = failure(error);
      if (!signal.aborted) fill(main, page);
    }
  }

  addEventListener("hashchange", open);
  open();
}

/** @param {unknown} error */
function failure(error) {
  return h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, t("This page cannot be shown")),
    h("p", { role: "alert" }, describeError(error)),
    h("a", { class: "button primary", href: "#/" }, t("Back to the lobby")),
  );
}
