import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { syncList } from "../app/live.js";
import { diceName } from "../app/words.js";
import { chip } from "./stage.js";

/** @import { LineView } from "../app/schema.js" */
/** @typedef {{ply: number, end: number, game: number, player: number | null, dice: string, text: string, mark?: string | null}} Line */

/**
 * The log as a scoresheet has it: a roll and its play share a line.
 * @param {LineView[]} log
 */
export function linesOf(log) {
  /** @type {Line[]} */
  const lines = [];
  for (const { ply, game, player, action, text, dice, mark } of log) {
    const last = lines.at(-1);
    if (action.type === "roll")
      lines.push({ ply, end: ply + 1, game, player, dice: diceName(action.dice ?? []), text: "" });
    else if (action.type.endsWith("play") && last && !last.text)
      Object.assign(last, { end: ply + 1, player, text, dice, mark });
    else lines.push({ ply, end: ply + 1, game, player, dice, text, mark });
  }
  return lines;
}

/** Within this many pixels of its end, a list counts as scrolled to the end. */
const END_MARGIN = 40;

/** A list of moves. It follows new lines, unless the reader has scrolled back. */
export class MoveList {
  element = h("div", { class: "move-list", tabindex: 0, role: "group", "aria-label": t("Moves") });

  /**
   * @template {{game: number, player: number | null, dice: string, text: string, mark?: string | null}} L
   * @param {L[]} lines
   * @param {object} options
   * @param {(line: L) => number} options.light The player with the light checkers.
   * @param {(line: L) => unknown} [options.open] Makes the lines buttons.
   * @param {(line: L) => import("../app/dom.js").Child} [options.note]
   * @param {(game: number) => string} [options.heading] In place of a game's number.
   */
  draw(lines, { light, open, note, heading }) {
    const severalGames = heading || lines.some(({ game }) => game > 0);
    const rows = lines.flatMap((line, index) => {
      const row = { key: `${index}`, line, isLight: line.player === light(line), title: "" };
      const first = severalGames && line.game !== lines[index - 1]?.game;
      if (!first) return [row];
      const title = heading?.(line.game) ?? t("Game {number}", { number: line.game + 1 });
      return [{ ...row, key: `game ${line.game}`, title }, row];
    });
    /** @param {(typeof rows)[number]} row */
    function drawRow({ line, isLight, title }) {
      if (title) return h("h2", {}, title);
      const cells = [
        line.player === null ? h("span") : chip(isLight),
        h("span", { class: "muted" }, line.dice),
        h("span", {}, line.text, line.mark && h("small", { class: "muted" }, ` · ${line.mark}`)),
        h("span", {}, note?.(line)),
      ];
      return open
        ? h("button", { type: "button", class: "move", onclick: () => open(line) }, cells)
        : h("div", { class: "move" }, cells);
    }
    const list = this.element;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < END_MARGIN;
    syncList(list, rows, ({ key }) => key, drawRow);
    if (atEnd) list.scrollTop = list.scrollHeight;
  }

  /** @param {number} index */
  mark(index) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = /** @type {HTMLElement | undefined} */ (
      this.element.querySelectorAll(".move")[index]
    );
    if (!row) return;
    row.ariaCurrent = "true";
    const { scrollTop, clientHeight } = this.element;
    const inView =
      row.offsetTop >= scrollTop && row.offsetTop + row.offsetHeight <= scrollTop + clientHeight;
    if (!inView) this.element.scrollTop = row.offsetTop - clientHeight / 2;
  }
}
