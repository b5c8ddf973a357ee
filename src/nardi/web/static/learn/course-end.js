// The last page of a course: what is different at a real table, and a button that starts a game.
import { api } from "../app/api.js";
import { button, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go, setTitle } from "../app/router.js";
import { changeSettings } from "../app/settings.js";

/**
 * @param {HTMLElement} root
 * @param {import("./content.js").Course} course
 */
export function renderCourseEnd(root, { variant, length }) {
  setTitle(t("You are ready to play"));
  let tutor = true;
  async function sitDown() {
    const game = { variant, length };
    const table = await api.post("/tables", { ...game, opponent: "engine", level: "beginner" });
    changeSettings({ tutor });
    go(`/table/${table.id}`);
  }
  const notes = [
    t("To begin, each player throws one die, and the higher moves first."),
    t("At the table you can undo your moves until you press Confirm."),
    t("If you are unsure, ask for a hint. Your opponent is the engine at its gentlest level."),
  ];
  const card = h(
    "div",
    { class: "card stack" },
    notes.map((note) => h("p", {}, note)),
    toggle(t("Tutor: stop me before a blunder"), tutor, (wanted) => (tutor = wanted)),
    button(t("Play your first game"), sitDown, { class: "primary large" }),
    h("a", { class: "button quiet", href: `#/?variant=${variant}` }, t("Choose another opponent")),
  );
  const title = h("h1", {}, t("You are ready to play"));
  fill(root, h("div", { class: "page narrow course-end" }, title, card));
}
