// The opening book: the first rolls and, after one of them, the replies.
import { api } from "../app/api.js";
import { button, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { onKeys } from "../app/keys.js";
import { attempt } from "../app/notices.js";
import { go, rewriteAddress, setTitle } from "../app/router.js";
import { signed } from "../app/words.js";
import { playsView } from "../stage/hint.js";
import { MoveList } from "../stage/move-list.js";
import { gameChooser, onlyGames } from "../stage/game-chooser.js";
import { loadGames } from "../stage/rules-form.js";
import { Stage } from "../stage/stage.js";
import { footnote } from "./parts.js";

/**
 * `#/study/book?game=long&first=6-5&play=0&roll=3-1` is a reply to the best play of 6-5.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Opening book"));
  const variant = query.get("game") ?? "backgammon";
  const [games, firsts] = await Promise.all([loadGames(), api.post("/study/book", { variant })]);
  const first = firsts.rolls.find(({ dice }) => dice === query.get("first"));
  const opened = first?.plays[Number(query.get("play"))];
  const position = opened?.replies;
  const { rolls, method, engine } = position ? await api.post("/study/book", { position }) : firsts;
  if (signal.aborted) return;

  /** @param {Record<string, string>} [place] */
  const address = (place) => `/study/book?${new URLSearchParams({ game: variant, ...place })}`;
  const here =
    first && position ? { first: first.dice, play: query.get("play") ?? "0" } : undefined;
  const stage = new Stage(root, signal);
  stage.element.classList.add("study", "book");
  const list = new MoveList();
  let at = 0;

  /** @param {number} index */
  async function open(index) {
    if (!rolls[index]) return;
    at = index;
    const { id, dice, plays } = rolls[index];
    const moment = await api.post("/position", { position: id });
    if (at !== index || signal.aborted) return;
    rewriteAddress(address({ ...here, roll: dice }));
    stage.show(moment, { viewer: moment.player });
    list.mark(index);
    /** @param {import("../app/schema.js").PlayView} chosen */
    function offer(chosen) {
      const rank = plays.findIndex((play) => play === chosen);
      const href = `#${address({ first: dice, play: `${rank}` })}`;
      return plays[rank].replies && h("a", { class: "button", href }, t("Replies to this play"));
    }
    const how = t(
      "For money. Up to {games} games a play, cut after {rolls} rolls. ± is one standard error, and a play within two such errors of the best is a tie.",
      { games: Math.max(...plays.map(({ games }) => games ?? 0)), rolls: method.truncate },
    );
    fill(
      stage.advice,
      h(
        "div",
        { class: "hint-view stack tight" },
        playsView(stage.board, moment, plays, { offer }),
        h("a", { class: "button", href: `#/position?id=${id}` }, t("Explore")),
        footnote(how),
        footnote(t("Analysed by engine {engine}", { engine })),
      ),
    );
    stage.say(t("{name} to play {dice}", { name: stage.name(moment.player), dice }));
  }

  /** @param {number} by */
  const step = (by) => () => attempt(() => open(at + by));
  const books = onlyGames(games, ({ id }) => firsts.variants.includes(id));
  fill(
    stage.heading,
    h("h1", {}, t("Opening book")),
    h(
      "div",
      { class: "stack tight" },
      h(
        "p",
        { class: "muted small" },
        here
          ? t("Replies to {dice} {play}", { dice: here.first, play: opened?.play ?? "" })
          : t("First rolls"),
      ),
      here
        ? button(t("Back to the first rolls"), () => go(address({ roll: here.first })))
        : gameChooser(books, variant, (game) => go(address({ game }))),
    ),
  );
  const lines = rolls.map(({ dice, plays }, index) => {
    const best = plays.filter(({ tied }, rank) => tied || rank === 0).map(({ play }) => play);
    return { index, game: 0, player: null, dice, text: best.join(" = "), equity: plays[0].equity };
  });
  fill(stage.panel, list.element);
  list.draw(lines, {
    light: () => 0,
    open: ({ index }) => attempt(() => open(index)),
    note: ({ equity }) => signed(equity),
  });
  stage.offer(
    iconButton("previous", t("Previous roll"), step(-1), { class: "" }),
    iconButton("next", t("Next roll"), step(1), { class: "" }),
  );
  onKeys({ ArrowLeft: step(-1), ArrowRight: step(1) }, signal);
  await open(
    Math.max(
      rolls.findIndex(({ dice }) => dice === query.get("roll")),
      0,
    ),
  );
}
