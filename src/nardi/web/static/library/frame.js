// What the library's pages share: their heading and tabs, and the notes on what they cannot see.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";

/** @import { Child } from "../app/dom.js" */

const TABS = [
  ["/library", t("Matches")],
  ["/library/search", t("Search")],
  ["/library/weaknesses", t("Weaknesses")],
  ["/library/saved", t("Saved")],
];

/**
 * @param {string} address The page's own, without a query.
 * @param {Child} actions Beside the heading.
 * @param {...Child} content
 */
export function libraryPage(address, actions, ...content) {
  const tabs = TABS.map(([to, label]) =>
    h("a", { href: `#${to}`, "aria-current": to === address ? "page" : null }, label),
  );
  return h(
    "div",
    { class: "page library" },
    h("div", { class: "row spread" }, h("h1", {}, t("Library")), actions),
    h("nav", { class: "tabs", "aria-label": t("Library") }, tabs),
    ...content,
  );
}

/**
 * @param {import("../app/schema.js").GapsView} gaps
 * @param {() => unknown} changed
 */
export function gapNotes({ waiting, unclaimed, without_ideas }, changed) {
  const note = (/** @type {Child[]} */ ...content) =>
    h("p", { class: "notice small row spread" }, ...content);
  return [
    waiting > 0 &&
      note(
        plural(
          "{count} match is still being analysed or indexed.",
          "{count} matches are still being analysed or indexed.",
          waiting,
        ),
      ),
    unclaimed > 0 &&
      note(
        plural(
          "In {count} match it is not known which side was yours.",
          "In {count} matches it is not known which side was yours.",
          unclaimed,
        ),
        h("a", { href: "#/library" }, t("Give your names")),
      ),
    without_ideas > 0 &&
      note(
        plural(
          "{count} match was analysed before the tutor named ideas, so it has none.",
          "{count} matches were analysed before the tutor named ideas, so they have none.",
          without_ideas,
        ),
        button(t("Analyse again"), () => api.post("/library/ideas", undefined).then(changed)),
      ),
  ];
}
