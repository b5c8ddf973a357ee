// The visitor's own tables: those in progress, and the finished ones on request.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { syncList } from "../app/live.js";

/** @import { TableSummary } from "../app/schema.js" */

const PAGE = { open: 50, over: 12 };

/** @returns {Promise<HTMLElement | null>} Null for a visitor who has no tables. */
export async function myTables() {
  const [open, over] = await Promise.all([tableList("open"), tableList("over")]);
  if (!open && !over) return null;
  return h(
    "section",
    { class: "stack my-tables" },
    open && [h("h2", {}, t("Your games in progress")), open],
    over && h("details", {}, h("summary", {}, t("Finished games")), over),
  );
}

/** @param {"open" | "over"} status */
async function tableList(status) {
  /** @type {TableSummary[]} */
  const tables = [];
  /** @type {string | undefined} */
  let before;
  const tiles = h("div", { class: "tiles" });
  const more = button(t("Show more"), load);
  async function load() {
    const page = await api.get("/tables", { status, limit: PAGE[status], before });
    tables.push(...page.tables);
    syncList(tiles, tables, ({ id }) => id, tile);
    before = page.next ?? undefined;
    more.hidden = !before;
  }
  await load();
  return tables.length ? h("div", { class: "stack" }, tiles, more) : null;
}

/** @param {TableSummary} table */
function tile({ id, name, names, score, length, status, terms, result }) {
  const progress = status === "playing" && length !== 1 && score.join("–");
  return h(
    "a",
    { class: "card tile", href: `#/table/${id}` },
    h("strong", {}, status === "waiting" ? t("Waiting for your friend") : names.join(" – ")),
    (result || progress) && h("span", { class: "small" }, result || progress),
    h("span", { class: "muted small" }, [name, ...terms].join(" · ")),
  );
}
