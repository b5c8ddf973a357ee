// One tournament, kept up to date, and the commands that are sent to it.
import { api, ApiError } from "../app/api.js";
import { ask, button } from "../app/controls.js";
import { t } from "../app/i18n.js";
import { poll } from "../app/polling.js";

/** @import { TournamentChoice, TournamentView } from "../app/schema.js" */
/** @typedef {import("../app/schema.js").paths["/tournaments/{tournament_id}/commands"]["post"]["requestBody"]["content"]["application/json"]} Command */

/** Scores and PRs change without a new version, and are fetched at every so many looks. */
const LOOKS_BETWEEN_SCORES = 4;

export class Session {
  /** Called when the view has changed. */
  changed = () => {};
  #join;

  /**
   * @param {TournamentView} view
   * @param {string | undefined} join The key of the link for players, if the visitor came by it.
   */
  constructor(view, join) {
    this.view = view;
    this.which = { tournament_id: view.id };
    this.#join = join;
  }

  /**
   * @param {AbortSignal} signal
   * @param {(failure: ApiError | null) => unknown} report
   */
  follow(signal, report) {
    let looks = 0;
    const look = async () => {
      const { version } = await api.get("/tournaments/{tournament_id}/version", this.which);
      const mayHaveScores = this.view.live && ++looks % LOOKS_BETWEEN_SCORES === 0;
      if (version !== this.view.version || mayHaveScores) await this.reload();
    };
    poll(look, () => this.view.refresh, signal, report);
  }

  async reload() {
    this.#show(await api.get("/tournaments/{tournament_id}", { ...this.which, join: this.#join }));
  }

  /** @param {Command} command */
  async send(command) {
    try {
      this.#show(await api.post("/tournaments/{tournament_id}/commands", command, this.which));
    } catch (error) {
      if (error instanceof ApiError && error.code === "stale") await this.reload();
      throw error;
    }
  }

  /**
   * A button for one of the server's choices.
   * @param {TournamentChoice} choice
   * @param {() => unknown} [done]
   */
  button({ label, command, confirm, primary }, done) {
    const choose = async () => {
      if (confirm && !(await confirmed(label, confirm))) return;
      await this.send(command);
      done?.();
    };
    return button(label, choose, { class: primary ? "primary" : "", "data-action": command.do });
  }

  /** @param {TournamentView} view An answer that was overtaken by a newer one is dropped. */
  #show(view) {
    if (view.version < this.view.version) return;
    this.view = view;
    this.changed();
  }
}

/**
 * @param {string} action
 * @param {string} consequence
 */
export function confirmed(action, consequence) {
  return ask(action, consequence, [
    [true, t("Confirm")],
    [false, t("Cancel")],
  ]);
}
