// A match game by game: which game each was, who won it, and how well it was played.
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { playerName, rating } from "../app/words.js";

/** @import { ReviewView } from "../app/schema.js" */

/**
 * @param {ReviewView} review
 * @param {number} index
 */
function gameName({ games }, index) {
  return [t("Game {number}", { number: index + 1 }), games[index].name].filter(Boolean).join(" · ");
}

/**
 * The heading of a game in the list of moves.
 * @param {ReviewView} review
 * @param {number} index
 */
export function gameHeading(review, index) {
  return `${gameName(review, index)} · PR ${review.games[index].pr.map(rating).join(" / ")}`;
}

/**
 * Each player's rating in each game, and beside the winner's the points won.
 * @param {ReviewView} review
 * @param {(at: number) => unknown} open Goes to a decision.
 */
export function gamesTable(review, open) {
  const rows = review.games.map(({ pr, winner, points, kind }, index) => {
    const first = review.decisions.find(({ game }) => game === index);
    const name = gameName(review, index);
    const link =
      first && h("button", { type: "button", class: "link", onclick: () => open(first.n) }, name);
    const cells = pr.map((figure, player) => {
      const scores = kind && points > 0 && (winner ?? player) === player;
      return h(
        "td",
        {},
        scores && [h("span", { class: "tag" }, `+${points}`), " "],
        rating(figure),
      );
    });
    return h("tr", {}, h("th", { scope: "row" }, link ?? name), cells);
  });
  const names = review.players.map(({ name }, player) =>
    h("th", { scope: "col" }, playerName(name, player)),
  );
  return h(
    "table",
    { class: "summary by-game" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("Points and rating by game")), names)),
    h("tbody", {}, rows),
  );
}
