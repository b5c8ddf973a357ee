// The courses, lessons and glossary are JSON under content/. Their shapes are written here.
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { recall, remember } from "../app/storage.js";

/** @import { PositionRequest } from "../app/schema.js" */
/** @typedef {{id: string, title: string, file: string, variant?: string}} Lesson */
/**
 * @typedef {object} Course
 * @property {string} variant
 * @property {number} [length] The first game at its end opens a match to so many points.
 * @property {string} title
 * @property {string} text
 * @property {Lesson[]} lessons
 */
/** @typedef {string | number | boolean} Answer */
/**
 * One screen of a lesson. Without a task it is only read; with choices it is a question; otherwise
 * the dice are played on the board. The learner is White, and points are in White's numbering.
 * @typedef {object} Screen
 * @property {string} position This and the next six are fields of a PositionRequest.
 * @property {string} [dice]
 * @property {PositionRequest["options"]} [options]
 * @property {number} [match_length]
 * @property {[number, number]} [score]
 * @property {number} [cube] Without it no cube is shown.
 * @property {PositionRequest["owner"]} [owner]
 * @property {boolean} [doubled] The position is the opponent's, who has just doubled.
 * @property {number[]} [zone] The first and last of the points to light up.
 * @property {number[][]} [arrows] Each from a point to a point.
 * @property {"white" | "black"} [route] Whose way round the board to draw.
 * @property {string} text
 * @property {string} [task]
 * @property {string} [praise] Shown once the task is done.
 * @property {string[]} [answers] The plays that do the task. Without them, any legal play does.
 * @property {{value: Answer, label?: string}[]} [choices]
 * @property {Answer} [answer]
 * @property {string} [fact] For the tests: how to work the answer out from the rules.
 * @property {string} [refused] For the tests: a play that the text says is illegal.
 * @property {boolean} [strategy] For the tests: the answer is advice, so the engine must agree.
 */

/** @param {string} name */
export async function load(name) {
  const response = await fetch(new URL(`content/${name}.json`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new ExpectedError(t("The server cannot be reached."));
  return response.json();
}

/**
 * Text from the content files, which the catalogues are extracted from too.
 * @param {string} english
 */
export function translated(english) {
  // eslint-disable-next-line no-restricted-syntax
  return t(english);
}

/**
 * @param {Course} course
 * @param {Lesson} lesson
 */
export function addressOf(course, lesson) {
  return `/learn/${course.variant}/${lesson.id}`;
}

/** @returns {string[]} The addresses of the lessons finished in this browser. */
export function finished() {
  return recall("lessons", []);
}

/** @param {string} address */
export function markFinished(address) {
  remember("lessons", [...new Set([...finished(), address])]);
}
