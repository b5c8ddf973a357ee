import { fill, h } from "../app/dom.js";
import { language, t } from "../app/i18n.js";
import { setTitle } from "../app/router.js";
import { load, translated } from "./content.js";

/** @param {HTMLElement} root */
export async function renderGlossary(root) {
  setTitle(t("Words and history"));
  /** @type {{words: {title: string, text: string}[], history: {text: string}[]}} */
  const { words, history } = await load("background");
  const entries = words
    .map(({ title, text }) => [translated(title), translated(text)])
    .sort(([a], [b]) => a.localeCompare(b, language))
    .map(([term, meaning]) => h("div", {}, h("dt", {}, term), h("dd", {}, meaning)));
  const story = history.map(({ text }) => h("p", {}, translated(text)));
  fill(
    root,
    h(
      "div",
      { class: "page narrow" },
      h("h1", {}, t("Words and history")),
      h("dl", { class: "card glossary" }, entries),
      h("section", { class: "card stack" }, h("h2", {}, t("Where the game comes from")), story),
    ),
  );
}
