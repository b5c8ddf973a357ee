import { loadStyles } from "../app/dom.js";
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { load } from "./content.js";
import { renderCourseEnd } from "./course-end.js";
import { renderDiceTest } from "./dice-test.js";
import { renderGlossary } from "./glossary.js";
import { renderLesson } from "./lesson.js";
import { renderOverview } from "./overview.js";

/**
 * `#/learn` lists the courses, `#/learn/GAME/LESSON?step=N` is a lesson, and `#/learn/GAME/play`
 * ends a course. `#/learn/glossary` and `#/dice` stand beside them.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, route) {
  const [section, topic, lessonId] = route.path;
  await loadStyles(new URL("learn.css", import.meta.url));
  if (route.signal.aborted) return;
  if (section === "dice") return renderDiceTest(root, route.signal);
  if (topic === "glossary") return renderGlossary(root);
  /** @type {import("./content.js").Course[]} */
  const courses = await load("courses");
  const course = courses.find(({ variant }) => variant === topic);
  const lesson = course?.lessons.find(({ id }) => id === lessonId);
  if (route.signal.aborted) return;
  if (course && lesson) return renderLesson(root, course, lesson, route);
  if (course && lessonId === "play") return renderCourseEnd(root, course);
  if (!topic || (course && !lessonId)) return renderOverview(root, courses, route.signal);
  throw new ExpectedError(t("There is no such page."));
}
