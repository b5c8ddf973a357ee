// The field that shows the chosen game, and the dialog of all games that it opens.
import { dialog } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { boardPicture } from "../board/picture.js";

/** @import { VariantsView, VariantView } from "../app/schema.js" */

/**
 * @param {VariantsView} games
 * @param {string} variant
 * @param {(variant: string) => unknown} choose Called when another game is chosen.
 */
export function gameChooser(games, variant, choose) {
  const element = h("button", {
    type: "button",
    class: "game-card chosen-game",
    "aria-haspopup": "dialog",
    "data-action": "game",
    onclick: () => openGames(games, variant, pick),
  });
  function draw() {
    const game = games.variants.find(({ id }) => id === variant);
    fill(element, h("span", { class: "unseen" }, t("Game")), game ? portrait(game) : variant);
  }
  /** @param {string} id */
  function pick(id) {
    if (id === variant) return;
    variant = id;
    draw();
    attempt(() => choose(id));
  }
  draw();
  return h("div", { class: "field" }, h("span", { "aria-hidden": true }, t("Game")), element);
}

/**
 * The list with only some of its games.
 * @param {VariantsView} games
 * @param {(game: VariantView) => boolean} isWanted
 */
export function onlyGames(games, isWanted) {
  return { ...games, variants: games.variants.filter(isWanted) };
}

/**
 * @param {VariantsView} games
 * @param {string} current
 * @param {(variant: string) => void} pick
 */
function openGames({ variants, local }, current, pick) {
  /** @param {VariantView} game */
  function card(game) {
    const attributes = {
      type: "button",
      class: "game-card",
      "data-game": game.id,
      "aria-current": game.id === current ? "true" : null,
      autofocus: game.id === current,
      onclick: () => (element.close(), pick(game.id)),
    };
    return h("li", {}, h("button", attributes, portrait(game)));
  }
  /** @type {[string, VariantView[]][]} */
  const groups = [
    [t("Best known"), local.flatMap((wanted) => variants.filter(({ id }) => id === wanted))],
    [t("More games"), variants.filter(({ id }) => !local.includes(id))],
  ];
  const lists = groups
    .filter(([, listed]) => listed.length)
    .map(([title, listed]) =>
      h("section", {}, h("h3", {}, title), h("ul", { class: "game-cards" }, listed.map(card))),
    );
  const element = dialog(t("Choose a game"), lists);
  element.classList.add("games");
  element.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

/** @param {VariantView} game */
function portrait({ name, about, pictures, games }) {
  return [
    h("span", { class: "pictures" }, pictures.map(boardPicture)),
    h(
      "span",
      { class: "game-words" },
      h("strong", {}, name),
      h("span", { class: "muted" }, about),
      games.length > 0 && h("span", { class: "muted rotation" }, games.join(" → ")),
    ),
  ];
}
