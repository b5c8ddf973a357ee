// Shows each action of a table in turn, slowly enough to follow, however fast they arrive.
import { readStep } from "../app/actions.js";
import { pace, wait } from "../app/settings.js";
import { turnNotice } from "../stage/turn-notice.js";

/** @import { EventView, MomentView } from "../app/schema.js" */
/** @import { Arrows, Scene } from "../board/scene.js" */

export class Animator {
  /** The ply of a play that was made on this board, and so needs no showing. */
  madeHere = -1;
  /** @type {number | undefined} Whose point numbers stay on the board; the mover's, if nobody's. */
  numbered;
  /** @type {Arrows[]} The other side's last turn, which stays marked until we move. */
  #trail = [];
  /** Whether a notice is on show, which takes longer to read. */
  #unusual = false;
  #stage;

  /** @param {import("../stage/stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /**
   * @param {MomentView} moment
   * @param {Partial<Scene>} [changes]
   */
  show(moment, changes) {
    const numbered = this.numbered ?? moment.player;
    this.#stage.show(moment, { numbered, arrows: this.#trail, ...changes });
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
    this.#stage.offer();
    if (action.type === "play") return this.#play(before, event, action.steps.map(readStep));
    if (action.type === "roll" && event.player === null)
      return this.#openingThrow(before, event, action.dice ?? []);
    if (before.result) this.#trail = [];
    // A resignation is judged with the dice, and any half-made play, still on the board.
    if (action.type === "resign" || action.type === "decline") this.#stage.moment = moment;
    else this.show(moment);
    this.#caption(event);
    if (action.type === "roll") await this.#stage.board.throwDice();
    else await wait(pace().pause * 1.5);
  }

  /** @param {EventView} event */
  #caption({ caption, occasion }) {
    this.#unusual = occasion !== null;
    this.#stage.say(caption, turnNotice(occasion));
  }

  /**
   * @param {MomentView} before
   * @param {EventView} event
   * @param {number[]} values One die for each player.
   */
  async #openingThrow(before, event, values) {
    this.#trail = [];
    const dice = values.map((value, player) => ({ value, player }));
    this.show(before.result ? event.moment : before, { dice });
    this.#caption(event);
    await this.#stage.board.throwDice();
    await wait(pace().pause * 1.5);
    this.show(event.moment);
  }

  /**
   * @param {MomentView} before
   * @param {EventView} event
   * @param {import("../app/actions.js").Step[]} steps
   */
  async #play(before, event, steps) {
    const [{ board }, { player }, { moment }] = [this.#stage, before, event];
    const here = event.ply === this.madeHere;
    if (!here) {
      this.show(before, { arrows: [] });
      await wait(pace().pause * (steps.length && !this.#unusual ? 1 : 2));
      await board.walk(player, steps);
    }
    this.#trail = here ? [] : [{ player, steps, kind: "last", made: true }];
    const spent = board.scene.dice.map((die) => ({ ...die, used: true }));
    this.show(moment, moment.due.kind === "roll" && !here ? { dice: spent } : {});
    this.#caption(event);
    if (moment.due.kind === "play") await board.throwDice();
  }
}
