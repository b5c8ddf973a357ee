import { api } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { setTitle } from "../app/router.js";
import { Board } from "../board/board.js";
import { loadGames } from "../stage/rules-form.js";
import { newGameForm } from "./form.js";
import { listedTables } from "./listed-tables.js";
import { myTables } from "./my-tables.js";

/** @import { RulesRequest } from "../app/schema.js" */

/**
 * `#/?position=ID` plays on from a position, and `#/?variant=ID` preselects a game.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Play"));
  const position = query.get("position");
  const [games, tables, listed, from] = await Promise.all([
    loadGames(),
    myTables(),
    !position && listedTables(signal),
    position ? api.post("/position", { position }) : null,
  ]);
  const board = new Board(signal);
  // Fetched while the visitor chooses, so that the table opens at once.
  import("../table/index.js").catch(() => {});
  let asked = 0;
  /** @param {RulesRequest} game */
  async function preview({ variant, options }) {
    const turn = ++asked;
    const moment =
      from ?? (await attempt(() => api.post("/position", { position: "start", variant, options })));
    if (moment && turn === asked) board.show(moment, { viewer: from?.player ?? 0 });
  }
  const newcomer = h(
    "p",
    { class: "muted" },
    t("New to the game?"),
    " ",
    h("a", { href: "#/learn" }, t("Learn it in a few minutes")),
  );
  fill(
    root,
    h(
      "div",
      { class: "page lobby" },
      h(
        "div",
        { class: "stack" },
        h("h1", {}, from ? t("Play on from this position") : t("Sit down and play")),
        newGameForm(games, from, query.get("variant"), preview),
        !from && newcomer,
      ),
      h("div", { class: "stack showcase" }, board.element),
      tables,
      listed,
    ),
  );
}
