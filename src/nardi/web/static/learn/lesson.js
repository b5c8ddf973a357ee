// Walks through the screens of one lesson.
import { api } from "../app/api.js";
import { button, iconButton } from "../app/controls.js";
import { classes, fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { go, rewriteAddress, setTitle } from "../app/router.js";
import { Stage } from "../stage/stage.js";
import { addressOf, load, markFinished, translated } from "./content.js";
import { askPlay, askQuestion, showScreen } from "./exercises.js";
import { illustrate } from "./illustration.js";

/** @import { MomentView } from "../app/schema.js" */
/** @import { Course, Lesson, Screen } from "./content.js" */

/**
 * @param {HTMLElement} root
 * @param {Course} course
 * @param {Lesson} lesson
 * @param {import("../app/router.js").Route} route
 */
export async function renderLesson(root, course, lesson, { query, signal: visit }) {
  /** @type {Screen[]} */
  const screens = await load(`lessons/${lesson.file}`);
  if (visit.aborted) return;
  setTitle(translated(lesson.title));
  const address = addressOf(course, lesson);
  const following = course.lessons[course.lessons.indexOf(lesson) + 1];
  const stage = new Stage(root, visit);
  stage.element.classList.add("lesson");
  let showing = new AbortController();
  visit.addEventListener("abort", () => showing.abort());

  /** @param {number} index */
  async function open(index) {
    const screen = screens[index];
    const moment = await momentOf(screen, lesson.variant ?? course.variant);
    if (visit.aborted) return;
    showing.abort();
    const { signal } = (showing = new AbortController());
    rewriteAddress(`${address}?step=${index + 1}`);
    fill(stage.heading, heading(course, lesson, index, screens.length, open));
    illustrate(stage, moment, screen, signal);
    const solved = () => conclude(screen, index);
    const exercise = { stage, moment, screen, signal, solved, again: () => open(index) };
    if (!screen.task) solved();
    else if (screen.choices) askQuestion(exercise);
    else askPlay(exercise);
  }

  /**
   * @param {Screen} screen
   * @param {number} index
   */
  function conclude(screen, index) {
    const last = index === screens.length - 1;
    if (last) markFinished(address);
    const leave = () =>
      go(following ? addressOf(course, following) : `/learn/${course.variant}/play`);
    const label = last && following ? t("Next lesson") : t("Continue");
    const main = { class: "primary", "data-key": "main" };
    const onward = button([label, icon("next")], last ? leave : () => open(index + 1), main);
    const praise = screen.praise && h("p", { class: "praise" }, translated(screen.praise));
    showScreen(stage, screen, praise, onward);
  }

  const asked = Number(query.get("step")) - 1;
  await open(asked in screens ? asked : 0);
}

/**
 * @param {Screen} screen
 * @param {string} variant
 * @returns {Promise<MomentView>}
 */
async function momentOf(screen, variant) {
  const { position, dice, options, match_length, score, cube, owner } = screen;
  const where = { variant, position, dice, options, match_length, score, cube, owner };
  if (!screen.doubled) return api.post("/position", where);
  return (await api.post("/position/apply", { ...where, action: { type: "double" } })).moment;
}

/**
 * @param {Course} course
 * @param {Lesson} lesson
 * @param {number} index
 * @param {number} count
 * @param {(index: number) => unknown} open
 */
function heading(course, lesson, index, count, open) {
  const marks = Array.from({ length: count }, (_, each) =>
    h("span", { class: classes({ reached: each <= index }) }),
  );
  const place = t("Step {step} of {count}", { step: index + 1, count });
  return [
    h("a", { class: "small", href: "#/learn" }, translated(course.title)),
    h("h1", {}, translated(lesson.title)),
    h("div", { class: "progress", role: "img", "aria-label": place }, marks),
    iconButton("previous", t("Previous step"), () => open(index - 1), { disabled: index === 0 }),
  ];
}
