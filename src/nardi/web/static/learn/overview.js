import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { classes, fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { setTitle } from "../app/router.js";
import { Board } from "../board/board.js";
import { openRules } from "../stage/rules-form.js";
import { addressOf, finished, translated } from "./content.js";

/** @import { Course } from "./content.js" */

/**
 * @param {HTMLElement} root
 * @param {Course[]} courses
 * @param {AbortSignal} signal
 */
export function renderOverview(root, courses, signal) {
  setTitle(t("Learn"));
  const heading = h(
    "div",
    { class: "stack tight" },
    h("h1", {}, t("Learn to play")),
    h(
      "p",
      { class: "muted" },
      t("One board, many games. The first two courses need no experience."),
    ),
  );
  const cards = [
    ...courses.map((course) => courseCard(course, signal)),
    tile("#/learn/glossary", t("Words and history"), t("Zar, kush, oin, mars and the rest.")),
    tile("#/dice", t("Test your dice"), t("Are your real dice fair? Tap in some throws and see.")),
  ];
  fill(root, h("div", { class: "page learn" }, heading, h("div", { class: "courses" }, cards)));
}

/**
 * @param {Course} course
 * @param {AbortSignal} signal
 */
function courseCard(course, signal) {
  const addresses = course.lessons.map((lesson) => addressOf(course, lesson));
  const done = addresses.map((address) => finished().includes(address));
  const lessons = course.lessons.map(({ title }, index) =>
    h(
      "li",
      { class: classes({ done: done[index] }) },
      h(
        "a",
        { href: `#${addresses[index]}` },
        translated(title),
        done[index] && h("span", { class: "unseen" }, ` (${t("finished")})`),
      ),
    ),
  );
  const next = addresses[done.indexOf(false)];
  const begin = done.includes(true) ? t("Continue") : t("Start the course");
  return h(
    "section",
    { class: "card course" },
    h(
      "div",
      { class: "course-heading" },
      h("h2", {}, translated(course.title)),
      h("p", { class: "muted" }, translated(course.text)),
      startingBoard(course.variant, signal),
    ),
    h("ol", { class: "lessons" }, lessons),
    h(
      "a",
      { class: "button primary large", href: `#${next ?? `/learn/${course.variant}/play`}` },
      next ? begin : t("Play your first game"),
    ),
    button(t("Rules"), () => openRules({ variant: course.variant }), { class: "quiet" }),
  );
}

/**
 * @param {string} variant
 * @param {AbortSignal} signal
 */
function startingBoard(variant, signal) {
  const board = new Board(signal);
  attempt(async () => board.show(await api.post("/position", { variant }), { cube: null }));
  return h("div", { class: "thumbnail", "aria-hidden": true }, board.element);
}

/**
 * @param {string} href
 * @param {string} title
 * @param {string} text
 */
function tile(href, title, text) {
  const parts = [h("strong", {}, title), h("span", { class: "muted small" }, text)];
  return h("a", { class: "card tile", href }, parts);
}
