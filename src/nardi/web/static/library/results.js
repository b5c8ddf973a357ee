// Lists of small boards: fetching them as the filters change, drawing them, and turning the pages.
import { button } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { Board } from "../board/board.js";

/** @import { Child } from "../app/dom.js" */
/** @import { MomentView } from "../app/schema.js" */
/** @import { Filters } from "./filters.js" */

/**
 * A function that fetches and draws afresh. An answer that a later one has overtaken is dropped,
 * and a refusal takes the place of the results, so that the filter can be put right.
 * @template T
 * @param {HTMLElement} place
 * @param {AbortSignal} leaving
 * @param {() => Promise<T>} fetch
 * @param {(answer: T, signal: AbortSignal) => Child} draw
 */
export function refresher(place, leaving, fetch, draw) {
  let [asked, drawn] = [0, new AbortController()];
  leaving.addEventListener("abort", () => drawn.abort());
  return async () => {
    const number = ++asked;
    place.ariaBusy = "true";
    const show = await fetch().then(
      (answer) => () => draw(answer, drawn.signal),
      (error) => () => h("p", { class: "notice", role: "alert" }, describeError(error)),
    );
    if (number !== asked || leaving.aborted) return;
    drawn.abort();
    drawn = new AbortController();
    fill(place, show());
    place.ariaBusy = null;
  };
}

/**
 * A board as the player who decides sees it.
 * @param {MomentView} moment
 * @param {AbortSignal} signal
 */
export function smallBoard(moment, signal) {
  const board = new Board(signal);
  const viewer = moment.due.player ?? moment.player;
  board.show(moment, { viewer, numbered: viewer });
  board.element.removeAttribute("tabindex");
  board.element.role = "img";
  board.element.classList.add("small-board");
  return board.element;
}

/** @param {MomentView} moment The score with that of the player who decides first. */
export function scoreName({ score, match_length, crawford, due, player }) {
  if (!match_length) return t("Money session");
  const viewer = due.player ?? player;
  const fields = { score: `${score[viewer]}–${score[1 - viewer]}`, length: match_length };
  return [t("{score} to {length}", fields), crawford && t("Crawford")].filter(Boolean).join(", ");
}

/**
 * @param {Filters} filters
 * @param {{total: number, page_size: number}} list
 * @param {HTMLElement} place Its top is shown after a turn of the page.
 */
export function pager(filters, { total, page_size }, place) {
  const offset = Number(filters.values.offset ?? 0);
  if (total <= page_size && offset === 0) return null;
  const pages = Math.max(Math.ceil(total / page_size), 1);
  /** @type {(label: string, page: number) => HTMLElement} */
  const turn = (label, page) =>
    button(
      label,
      async () => {
        await filters.set({ offset: page ? `${page * page_size}` : "" });
        place.focus({ preventScroll: true });
        place.scrollIntoView();
      },
      { disabled: page < 0 || page >= pages },
    );
  const page = Math.min(Math.floor(offset / page_size), pages);
  return h(
    "div",
    { class: "row pager" },
    turn(t("Previous page"), page - 1),
    h("span", { class: "muted" }, `${page + 1} / ${pages}`),
    turn(t("Next page"), page + 1),
  );
}
