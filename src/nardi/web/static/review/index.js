import { api } from "../app/api.js";
import { button, iconButton } from "../app/controls.js";
import { fill, h, loadStyles } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { onKeys } from "../app/keys.js";
import { attempt } from "../app/notices.js";
import { go, rewriteAddress, setTitle } from "../app/router.js";
import { wait } from "../app/settings.js";
import { lengthName, MISTAKE_MARKS, playerName, rating, signed } from "../app/words.js";
import { addressWith } from "../library/filters.js";
import { remarkView, saveButton } from "../library/saving.js";
import { isBeingAnalysed } from "../library/status.js";
import { playOnLink, sharePosition } from "../stage/analysis.js";
import { MoveList } from "../stage/move-list.js";
import { Stage } from "../stage/stage.js";
import { studiedHint } from "../study/advice.js";
import { openDownloads } from "./downloads.js";
import { gameHeading } from "./games.js";
import { chancesGraph } from "./graph.js";
import { Selection } from "./selection.js";
import { analyseAgain, openSummary, tableLink } from "./summary.js";

/** @import { DecisionSummary, MatchView, ReviewedView, ReviewView } from "../app/schema.js" */

await loadStyles(new URL("review.css", import.meta.url));

const POLL = 600;

/**
 * `#/review/ID?at=N` opens a match at its Nth decision, and `?position=ID` at that position.
 * Without either it opens at the first mistake.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { path, query, signal }) {
  setTitle(t("Review"));
  const which = { match_id: path[1] };
  let match = await api.get("/library/matches/{match_id}", which);
  while (isBeingAnalysed(match) && !signal.aborted) {
    const bar = h("progress", {
      value: match.review.progress || null,
      "aria-label": t("Analysing…"),
    });
    fill(root, notReady(match, h("p", { class: "muted" }, t("Analysing…")), bar));
    await wait(POLL);
    match = await api.get("/library/matches/{match_id}", which);
  }
  if (signal.aborted) return;
  if (!match.analysis?.decisions.length) {
    const why = match.review.error ?? t("This match has no decisions to review.");
    const canRetry = match.review.status === "failed";
    fill(
      root,
      notReady(
        match,
        h("p", { role: "alert" }, why),
        canRetry && analyseAgain(match.id),
        tableLink(match),
      ),
    );
    return;
  }
  const [position, review] = [query.get("position"), match.analysis];
  const found = review.decisions.findIndex(({ id }) => id === position);
  // The position may have been corrected out of the match since it was saved.
  if (position && found < 0) return location.replace(`#/position?id=${position}`);
  const selection = new Selection(query, review.decisions);
  const page = new ReviewPage(new Stage(root, signal), match, review, selection, signal);
  await page.start(position ? `${found}` : query.get("at"));
}

/**
 * @param {MatchView} match
 * @param {...import("../app/dom.js").Child} content
 */
function notReady({ players }, ...content) {
  return h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, players.map(playerName).join(" – ")),
    ...content,
  );
}

class ReviewPage {
  #moveList = new MoveList();
  #graphPlace = h("div");
  #at = 0;
  #shown = new AbortController();
  #selection;
  #nothingListed = h(
    "p",
    { class: "muted small nothing", hidden: true },
    t("No decision fits these filters."),
  );
  /** @type {ReturnType<typeof chancesGraph> | undefined} */
  #graph;
  #stage;
  #match;
  #review;
  #signal;
  #navigation;

  /**
   * @param {Stage} stage
   * @param {MatchView} match
   * @param {ReviewView} review
   * @param {Selection} selection
   * @param {AbortSignal} signal
   */
  constructor(stage, match, review, selection, signal) {
    this.#stage = stage;
    this.#match = match;
    this.#signal = signal;
    this.#review = review;
    this.#selection = selection;
    stage.names = match.players.map(playerName);
    stage.element.classList.add("review", "study");
    stage.board.element.parentElement?.append(this.#graphPlace);
    this.#drawRatings(review);
    const controls = selection.controls(match, () => this.#reselect());
    // A radio button that kept the focus after a click would take the arrow keys for itself.
    controls.addEventListener("click", ({ detail }) => {
      if (detail) this.#moveList.element.focus({ preventScroll: true });
    });
    fill(stage.panel, controls, this.#nothingListed, this.#moveList.element);
    const step = (/** @type {number} */ by) => () => this.#open(this.#at + by);
    const leap = (/** @type {number} */ by) => () => this.#open(this.#nextMistake(by));
    onKeys(
      { ArrowLeft: step(-1), ArrowRight: step(1), ArrowUp: leap(-1), ArrowDown: leap(1) },
      signal,
    );
    this.#navigation = [
      iconButton("first", t("Previous mistake"), leap(-1), { class: "" }),
      iconButton("previous", t("Back one step"), step(-1), { class: "" }),
      iconButton("next", t("Forward one step"), step(1), { class: "" }),
      iconButton("last", t("Next mistake"), leap(1), { class: "", "data-key": "main" }),
    ];
  }

  get #decisions() {
    return this.#review.decisions;
  }

  /** @param {string | null} at */
  start(at) {
    const { me } = this.#match;
    this.#face(me ?? 0);
    this.#stage.offer(this.#navigation);
    const stops = this.#decisions.filter((decision) => this.#selection.stopsAt(decision));
    const first = stops.find(({ player }) => player === me) ?? stops[0];
    return this.#open(Number(at ?? first?.n) || 0);
  }

  /** @param {ReviewView} review */
  #drawRatings(review) {
    review.players.forEach(({ pr }, player) =>
      fill(this.#stage.badges[player], h("span", { class: "tag" }, `PR ${rating(pr)}`)),
    );
    fill(this.#stage.heading, this.#heading(review));
  }

  #reselect() {
    const listed = this.#listed;
    this.#drawMoveList();
    return this.#open(
      listed.includes(this.#decisions[this.#at]) ? this.#at : (listed[0]?.n ?? this.#at),
    );
  }

  /** @param {number} viewer */
  #face(viewer) {
    this.#stage.board.update({ viewer });
    this.#graph = chancesGraph(this.#decisions, {
      viewer,
      name: this.#stage.name(viewer),
      open: (index) => this.#open(index),
    });
    this.#graph.point(this.#at);
    fill(this.#graphPlace, this.#graph.element);
  }

  /** @param {ReviewView} review */
  #heading(review) {
    const [match, stage] = [this.#match, this.#stage];
    return [
      h("h1", {}, t("Review")),
      h(
        "p",
        { class: "muted small" },
        [match.name, lengthName(match.length), match.score.join("–")].join(" · "),
      ),
      h(
        "div",
        { class: "tools" },
        button(t("Summary"), () => openSummary(match, review, (at) => this.#open(at)), {
          class: "quiet",
        }),
        iconButton("link", t("Share"), () => stage.moment && sharePosition(stage.moment)),
        iconButton("download", t("Download"), () => openDownloads(match)),
        iconButton("pencil", t("Correct the match"), () => {
          const { game, index } = this.#decisions[this.#at];
          go(`/enter?match=${match.id}&game=${game}&index=${index}`);
        }),
        iconButton("flip", t("Turn the board round"), () =>
          this.#face(1 - stage.board.scene.viewer),
        ),
      ),
    ];
  }

  get #listed() {
    return this.#decisions.filter((decision) => this.#selection.lists(decision));
  }

  #drawMoveList() {
    const lines = this.#listed.map((decision) => ({
      ...decision,
      dice: decision.dice_text,
      text: decision.played || t("No legal move"),
    }));
    this.#nothingListed.hidden = lines.length > 0;
    const review = this.#review;
    this.#moveList.draw(lines, {
      heading: review.games.length > 1 ? (game) => gameHeading(review, game) : undefined,
      light: () => this.#stage.board.scene.light,
      open: (line) => this.#open(this.#decisions.findIndex(({ n }) => n === line.n)),
      note: ({ grade, loss }) =>
        grade in MISTAKE_MARKS &&
        h("span", { class: grade }, `${signed(-loss)} ${MISTAKE_MARKS[grade]}`),
    });
    this.#markLine();
  }

  #markLine() {
    this.#moveList.mark(this.#listed.indexOf(this.#decisions[this.#at]));
  }

  /** @param {number} direction */
  #nextMistake(direction) {
    for (let index = this.#at + direction; this.#decisions[index]; index += direction) {
      if (this.#selection.stopsAt(this.#decisions[index])) return index;
    }
    return this.#at;
  }

  /** @param {number} wanted */
  async #open(wanted) {
    const index = (this.#at = Math.max(
      Math.min(Math.trunc(wanted), this.#decisions.length - 1),
      0,
    ));
    const [stage, decision, { id }] = [this.#stage, this.#decisions[index], this.#match];
    this.#graph?.point(index);
    const found = await attempt(() =>
      api.get("/library/matches/{match_id}/decisions/{number}", {
        match_id: id,
        number: decision.n,
      }),
    );
    if (!found || index !== this.#at || this.#signal.aborted) return;
    rewriteAddress(addressWith(`/review/${id}`, { at: `${index}`, ...this.#selection.chosen }));
    const light = stage.moment && stage.board.scene.light;
    stage.show(found.moment);
    this.#advise(decision, found);
    if (light === stage.board.scene.light) this.#markLine();
    else this.#drawMoveList();
  }

  /** A rollout has replaced a verdict, and with it the ratings. */
  async #reload() {
    const { analysis } = await api.get("/library/matches/{match_id}", { match_id: this.#match.id });
    if (!analysis || this.#signal.aborted) return;
    this.#review = analysis;
    this.#drawRatings(analysis);
    this.#face(this.#stage.board.scene.viewer);
    this.#drawMoveList();
    await this.#open(this.#at);
  }

  /**
   * @param {DecisionSummary} decision
   * @param {ReviewedView} found
   */
  #advise({ n, played, player, luck }, { moment, hint, saved }) {
    const [stage, match] = [this.#stage, this.#match.id];
    this.#shown.abort();
    this.#shown = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#shown.signal]);
    const name = stage.name(player);
    const corrected = () => attempt(() => this.#reload());
    const changed = () => this.#open(this.#at);
    const title = h(
      "div",
      { class: "decision-title" },
      h("strong", {}, `${name}: ${played || t("No legal move")}`),
      luck !== null && h("span", { class: "muted small" }, `${t("Luck")} ${signed(luck)}`),
      saveButton(() => moment.id, { match, saved: Boolean(saved), changed }),
    );
    const explore = h("a", { class: "button", href: `#/position?id=${moment.id}` }, t("Explore"));
    fill(
      stage.advice,
      h(
        "div",
        { class: "stack tight" },
        title,
        saved && remarkView(saved),
        studiedHint(stage, moment, hint, { signal, played, name, match, number: n, corrected }),
        h("div", { class: "row wide" }, explore, playOnLink(moment)),
      ),
    );
  }
}
