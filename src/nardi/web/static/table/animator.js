// Shows each action of a table in turn, slowly enough to follow, however fast they arrive.
import { readStep } from "../app/actions.js";
import { t } from "../app/i18n.js";
import { pace, wait } from "../app/settings.js";
import { diceName } from "../app/words.js";

/** @import { EventView, MomentView } from "../app/schema.js" */
/** @import { Arrows } from "../board/scene.js" */

export class Animator {
  /** The ply of a play that was made on this board, and so needs no showing. */
  madeHere = -1;
  /** @type {number | undefined} Whose point numbers stay on the board; the mover's, if nobody's. */
  numbered;
  /** @type {Arrows[]} The other side's last turn, which stays marked until we move. */
  #trail = [];
  #stage;

  /** @param {import("../stage/stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /**
   * @param {MomentView} moment
   * @param {Partial<import("../board/scene.js").Scene>} [changes]
   */
  show(moment, changes) {
    this.#stage.show(moment, {
      numbered: this.numbered ?? moment.player,
      arrows: this.#trail,
      ...changes,
    });
  }

  /** @param {MomentView} moment */
  restart(moment) {
    this.#trail = [];
    this.show(moment);
  }

  /** @param {EventView} event */
  async animate(event) {
    const before = /** @type {MomentView} */ (this.#stage.moment);
    const { action, moment } = event;
    if (action.type === "play") return this.#play(before, event);
    if (action.type === "roll" && before.due.kind !== "roll")
      await this.#openingThrow(before, event);
    this.show(moment);
    if (action.type === "roll") {
      this.#stage.prompt(whatIsAwaited(this.#stage, moment));
      if (before.due.kind === "roll") await this.#stage.board.throwDice();
    } else {
      // The pause also keeps a second tap on Confirm from landing on Take.
      this.#stage.prompt(`${this.#stage.name(event.player ?? 0)}: ${event.text}`);
      await wait(pace().pause * 1.5);
    }
  }

  /**
   * @param {MomentView} before
   * @param {EventView} event
   */
  async #openingThrow(before, { action, moment }) {
    const dice = ((action.type === "roll" && action.dice) || []).map((value, player) => ({
      value,
      player,
    }));
    const tied = moment.due.kind === "opening_roll";
    this.#trail = [];
    this.show(before.result ? moment : before, { dice });
    this.#stage.prompt(
      tied
        ? t("A tie. Throw again.")
        : t("{name} starts", { name: this.#stage.name(moment.player) }),
    );
    await this.#stage.board.throwDice();
    await wait(pace().pause * 1.5);
  }

  /**
   * @param {MomentView} before
   * @param {EventView} event
   */
  async #play(before, { ply, action, moment }) {
    const { board } = this.#stage;
    const { player } = before;
    const steps = action.type === "play" ? action.steps.map(readStep) : [];
    const here = ply === this.madeHere;
    if (!here) {
      this.show(before, { arrows: [] });
      this.#stage.prompt(whatIsAwaited(this.#stage, before));
      await wait(pace().pause * (steps.length && !before.due.text ? 1 : 2));
      await board.walk(player, steps);
    }
    this.#trail = here ? [] : [{ player, steps, kind: "last", made: true }];
    const spent = board.scene.dice.map((die) => ({ ...die, used: true }));
    this.show(moment, moment.due.kind === "roll" && !here ? { dice: spent } : {});
    if (moment.due.kind === "play") {
      this.#stage.prompt(whatIsAwaited(this.#stage, moment));
      await board.throwDice();
    }
  }
}

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {MomentView} moment
 */
export function whatIsAwaited(stage, { due, moves }) {
  if (due.player === null || due.kind === "opening_roll")
    return t("Each throws one die. The higher starts.");
  const fields = { name: stage.name(due.player), dice: diceName(due.dice) };
  if (due.kind === "play")
    return moves?.[0].length
      ? t("{name} to play {dice}", fields)
      : t("{name} cannot play {dice}", fields);
  if (due.kind === "roll") return t("{name} to roll", fields);
  if (due.kind === "name_double") return t("{name} names a double", fields);
  return t("Waiting for {name} to answer", fields);
}
