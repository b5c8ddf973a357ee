// The list of a visitor's rollouts.
import { api } from "../app/api.js";
import { ask, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { syncList } from "../app/live.js";
import { setTitle } from "../app/router.js";
import { wait } from "../app/settings.js";
import { dayName } from "../app/words.js";
import { footnote, positionLink } from "./parts.js";
import { describeProgress, describeRollout } from "./rollout-settings.js";

/** @import { RolloutView } from "../app/schema.js" */

const POLL = 1500;

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { signal }) {
  setTitle(t("My rollouts"));
  const list = h("ul", { class: "kept-rollouts card optional" });
  const note = h("div");
  async function load() {
    const { rollouts, limits } = await api.get("/rollouts");
    syncList(list, rollouts, ({ id }) => id, row);
    const stated = t("Up to {kept} rollouts are kept, and {running} run at once.", {
      kept: limits.kept,
      running: limits.running,
    });
    const none = t("There are none yet. Press Roll out on the analysis board or in a review.");
    fill(note, footnote(rollouts.length ? stated : none));
    return rollouts.some(({ status }) => status === "running");
  }
  /** @param {RolloutView} rollout */
  function row(rollout) {
    const { id, position, name, dice, plays, added } = rollout;
    async function remove() {
      if (!(await ask(t("Delete this rollout?"), subject, [[true, t("Delete")]]))) return;
      await api.delete("/rollouts/{rollout_id}", { rollout_id: id });
      await load();
    }
    const subject = plays.length ? `${dice}: ${plays.join(", ")}` : t("Before the roll");
    const day = dayName(new Date(added).toISOString());
    const details = [name, day, describeRollout(rollout), describeProgress(rollout)];
    return h(
      "li",
      {},
      h("div", {}, positionLink(position, subject), footnote(details.filter(Boolean).join(" · "))),
      iconButton("trash", t("Delete"), remove),
    );
  }
  fill(root, h("div", { class: "page narrow" }, h("h1", {}, t("My rollouts")), list, note));
  while (!signal.aborted && (await load())) await wait(POLL);
}
