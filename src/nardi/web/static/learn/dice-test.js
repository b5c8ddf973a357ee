// Tests real dice. The throws stay in this browser, so that a long test can be taken up again.
import { api } from "../app/api.js";
import { ask, button, field } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError, ExpectedError } from "../app/errors.js";
import { plural, t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { onKeys } from "../app/keys.js";
import { attempt } from "../app/notices.js";
import { setTitle } from "../app/router.js";
import { onChangeElsewhere, recall, remember } from "../app/storage.js";
import { dieIcon } from "../board/dice.js";
import { diePicker, FACES } from "../stage/dice-picker.js";

/** @import { DiceReportView } from "../app/schema.js" */

/** The server is asked once the tapping has paused for this many milliseconds. */
const PAUSE = 400;
const RECENT = 8;
const MAX_FILE_MB = 2;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function renderDiceTest(root, signal) {
  setTitle(t("Test your dice"));
  const advice = t(
    "Throw one die again and again, and tap the face that comes up, or press its key. Aim for 100 to 200 throws, and test each die by itself.",
  );
  fill(
    root,
    h(
      "div",
      { class: "page narrow dice-test" },
      h("h1", {}, t("Test your dice")),
      h("p", { class: "muted" }, advice),
      tappedThrows(signal),
      writtenThrows(signal),
    ),
  );
}

/** @param {AbortSignal} signal */
function tappedThrows(signal) {
  /** @type {number[]} */
  let throws = [];
  let timer = 0;
  const chart = h("div");
  const latest = h("div", { class: "row spread" });
  const verdict = h("div", { role: "status" });
  const undo = button([icon("undo"), t("Undo")], () => change((old) => old.slice(0, -1)));
  const clear = button([icon("trash"), t("Start again")], startAgain);

  /**
   * Starts from what is stored now, since another tab may have added to it.
   * @param {(old: number[]) => number[]} edit
   */
  function change(edit) {
    remember("throws", edit(recall("throws", [])));
    show();
  }

  function show() {
    throws = recall("throws", []);
    undo.disabled = clear.disabled = throws.length === 0;
    fill(chart, columns(FACES.map((face) => throws.filter((die) => die === face).length)));
    const recent = throws.slice(-RECENT).map((die) => dieIcon(die));
    fill(latest, total(throws.length), h("span", { class: "recent" }, recent));
    clearTimeout(timer);
    timer = setTimeout(judge, PAUSE, throws);
  }

  /** @param {number[]} asked */
  async function judge(asked) {
    const said =
      asked.length > 0 &&
      (await api.post("/dice/test", { throws: asked }).then(verdictOf, describeError));
    if (asked === throws) fill(verdict, said);
  }

  async function startAgain() {
    const sure = await ask(t("Forget these throws?"), null, [
      [true, t("Start again")],
      [false, t("Cancel")],
    ]);
    if (sure) change(() => []);
  }

  onKeys({ Backspace: () => undo.click() }, signal);
  onChangeElsewhere("throws", show, signal);
  show();
  const picker = diePicker((die) => change((old) => [...old, die]), signal);
  const tools = h("div", { class: "row" }, undo, clear);
  return h("div", { class: "card stack" }, chart, picker, latest, tools, verdict);
}

/** @param {AbortSignal} signal */
function writtenThrows(signal) {
  const box = h("textarea", { rows: 4, placeholder: "6-5 3-1 4-4 2-1 …" });
  const chosen = h("input", { type: "text", maxlength: 1000, placeholder: "2,3" });
  const result = h("div", { class: "stack", role: "status" });
  async function judge() {
    fill(result);
    const asked = { text: box.value, columns: chosen.value.trim() || null, sequential: true };
    const report = await api.post("/dice/test", asked);
    const faces = FACES.map((face) => dieIcon(face));
    const legend = h("div", { class: "legend" }, faces);
    const notes = report.notes.map((note) => h("p", { class: "notice" }, note));
    fill(result, notes, columns(report.counts), legend, total(report.throws), verdictOf(report));
  }
  /**
   * On other pages a dropped file is a match for the library.
   * @param {DragEvent} event
   */
  function takeDropped(event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(async () => {
      box.value = await plainText(file);
      card.open = true;
      await judge();
      result.scrollIntoView();
    });
  }
  addEventListener("drop", takeDropped, { capture: true, signal });
  const card = h(
    "details",
    { class: "card" },
    h("summary", {}, t("I have already written my throws down")),
    h(
      "div",
      { class: "stack" },
      field(t("Single throws, pairs or a tally"), box),
      field(t("Columns, if the test asks for them"), chosen),
      h("div", {}, button(t("Test them"), judge)),
      result,
    ),
  );
  return card;
}

/** @param {File} file */
async function plainText(file) {
  if (file.size > MAX_FILE_MB * 1e6)
    throw new ExpectedError(t("The file is larger than {size} MB.", { size: MAX_FILE_MB }));
  const text = await file.text();
  if (text.includes("\0"))
    throw new ExpectedError(
      t("This page takes plain text. Copy the throws into the box, or save them as CSV."),
    );
  return text;
}

/** @param {number} count */
function total(count) {
  return h("strong", {}, plural("{count} throw", "{count} throws", count));
}

/**
 * A column for each face, and a line across them at the height that a fair die would tend to.
 * @param {number[]} counts
 */
function columns(counts) {
  const even = counts.reduce((sum, count) => sum + count) / FACES.length;
  const tallest = Math.max(...counts, 5);
  const bars = counts.map((count) => {
    const bar = h("span", { class: "column" }, h("span", {}, count));
    bar.style.setProperty("--height", `${count / tallest}`);
    return bar;
  });
  const label = counts.map((count, index) => `${FACES[index]}: ${count}`).join(", ");
  const chart = h("div", { class: "tally", role: "img", "aria-label": label }, bars);
  chart.style.setProperty("--even", `${even / tallest}`);
  return chart;
}

/** @param {DiceReportView} report */
function verdictOf({ verdict, summary: [headline, ...details] }) {
  const look = { fair: "passed", unfair: "failed", "too few": "" }[verdict];
  return h(
    "div",
    { class: "stack tight" },
    h("p", { class: `notice ${look}` }, headline),
    details.map((line) => h("p", { class: "muted small" }, line)),
  );
}
