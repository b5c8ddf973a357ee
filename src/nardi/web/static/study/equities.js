// The match equity table, as a position's tool and as a page.
import { api } from "../app/api.js";
import { field, select } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { lengthName } from "../app/words.js";
import { gameChooser } from "../stage/game-chooser.js";
import { loadGames } from "../stage/rules-form.js";
import { footnote, grid, heatCell, loading } from "./parts.js";

/** @import { MatchEquitiesRequest } from "../app/schema.js" */

const LENGTHS = [5, 7, 9, 11, 15, 21, 25];
const USUAL_LENGTH = 9;

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query }) {
  setTitle(t("Match equity table"));
  const games = await loadGames();
  const chosen = {
    variant: query.get("game") ?? "backgammon",
    length: Number(query.get("length")) || USUAL_LENGTH,
  };
  const table = h("div", { class: "stack tight" });
  const show = () => loading(table, () => equitiesTable(chosen));
  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    rewriteAddress(`/study/equities?game=${chosen.variant}&length=${chosen.length}`);
    return show();
  }
  const lengths = select(
    LENGTHS.map((length) => [`${length}`, lengthName(length)]),
    `${chosen.length}`,
    (length) => choose({ length: Number(length) }),
  );
  const menus = [
    gameChooser(games, chosen.variant, (variant) => choose({ variant })),
    field(t("Length"), lengths),
  ];
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h("h1", {}, t("Match equity table")),
      h("div", { class: "card stack" }, h("div", { class: "pair roomy" }, menus), table),
    ),
  );
  await show();
}

/** @param {import("./tools.js").Subject} subject */
export function equitiesTool({ moment }) {
  const { variant, options, match_length, player, score } = moment;
  const length = match_length > 1 ? Math.min(match_length, Math.max(...LENGTHS)) : USUAL_LENGTH;
  const away = [player, 1 - player].map((side) => match_length - score[side]);
  const isPastCrawford = away.includes(1) && !moment.crawford;
  return equitiesTable({ variant, options, length }, isPastCrawford ? [] : away);
}

/**
 * @param {MatchEquitiesRequest} request
 * @param {number[]} [marked] The row and the column of a score to point out.
 */
async function equitiesTable(request, marked = []) {
  const { table, post_crawford, notice } = await api.post("/study/equities", request);
  /** @type {(heading: string | number, chances: number[]) => import("../app/dom.js").Child[]} */
  const row = (heading, chances) => [
    heading,
    ...chances.map((chance, index) => {
      const cell = heatCell(2 * chance - 1, (100 * chance).toFixed(1));
      if (heading === marked[0] && index + 1 === marked[1]) cell.ariaCurrent = "true";
      return cell;
    }),
  ];
  const rows = table.map((chances, index) => row(index + 1, chances));
  return [
    grid(
      t("The chance of winning the match, in percent"),
      ["", ...table.map((_, index) => index + 1)],
      post_crawford ? [row("1*", post_crawford), ...rows] : rows,
      "tiled",
    ),
    footnote(t("The player needs the points at the left, and the opponent those at the top.")),
    footnote(post_crawford && t("1* is after the Crawford game.")),
    footnote(notice),
  ];
}
