// Other people's open challenges, and the tables that may be watched.
import { api } from "../app/api.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { syncList } from "../app/live.js";
import { poll } from "../app/polling.js";

/** @import { ListedTable } from "../app/schema.js" */

const REFRESH = 4000;

/** @param {AbortSignal} signal */
export async function listedTables(signal) {
  const lists = [t("Open challenges"), t("Live tables")].map((title) => {
    const tiles = h("div", { class: "tiles" });
    return { tiles, part: h("div", { class: "stack" }, h("h2", {}, title), tiles) };
  });
  const element = h(
    "section",
    { class: "stack my-tables listed-tables" },
    lists.map(({ part }) => part),
  );
  async function load() {
    const { challenges, tables } = await api.get("/lobby");
    [challenges, tables].forEach((listed, index) => {
      syncList(lists[index].tiles, listed, ({ id }) => id, tile);
      lists[index].part.hidden = !listed.length;
    });
    element.hidden = lists.every(({ part }) => part.hidden);
  }
  await load();
  poll(
    async () => document.hidden || load(),
    () => REFRESH,
    signal,
  );
  return element;
}

/** @param {ListedTable} table */
function tile({ id, names, game, terms, score, rating, invite, mine }) {
  const figure = invite ? rating : score.some(Boolean) && score.join("–");
  const offer = mine ? t("Your table") : invite ? t("Take the seat") : t("Watch");
  return h(
    "a",
    { class: "card tile", href: `#/table/${id}${invite && !mine ? `?invite=${invite}` : ""}` },
    h("span", { class: "row spread" }, h("strong", {}, names.join(" – ")), figure),
    h("span", { class: "muted small" }, [game, ...terms].join(" · ")),
    h("span", { class: "good small" }, offer),
  );
}
