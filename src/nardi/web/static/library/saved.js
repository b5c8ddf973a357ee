// The saved positions, by collection, tag or the words of their comments.
import { api, constant } from "../app/api.js";
import { ask, button, copyable, dialog, field, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { plural, sortedByName, t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { refill } from "../app/live.js";
import { setTitle } from "../app/router.js";
import { gameTitle } from "../app/words.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { Filters } from "./filters.js";
import { libraryPage } from "./frame.js";
import { pager, refresher, scoreName, smallBoard } from "./results.js";
import { remarkView, saveButton } from "./saving.js";

/** @import { CollectionView, SavedListView, SavedPositionView } from "../app/schema.js" */

const ADDRESS = "/library/saved";

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Saved positions"));
  const form = h("div", { class: "card filters", hidden: true });
  const results = h("div", { class: "stack results", tabindex: -1 });
  const filters = new Filters(ADDRESS, query, () => refresh());
  const fetch = () => api.get("/library/positions", { ...filters.values });

  /** @type {() => Promise<void>} */
  const refresh = refresher(results, signal, fetch, (list, drawn) => {
    const { tags, collections, positions, total } = list;
    const collection = collections.find(({ id }) => id === filters.values.collection);
    form.hidden = total + collections.length + Object.keys(filters.values).length === 0;
    if (form.hidden) return nothingYet();
    refill(form, [tags, collections], () => fields(filters, list));
    const count = plural("{count} position", "{count} positions", total);
    return [
      h(
        "div",
        { class: "row spread" },
        h("h2", {}, collection ? `${collection.name} · ${count}` : count),
        collection && collectionTools(collection, filters),
      ),
      !collection && collections.length > 0 && collectionLinks(collections),
      h(
        "ul",
        { class: "boards" },
        positions.map((saved) => tile(saved, Boolean(collection), drawn, refresh)),
      ),
      pager(filters, list, results),
    ];
  });

  fill(root, libraryPage(ADDRESS, null, form, results));
  await refresh();
}

function nothingYet() {
  const how = t(
    "Nothing is saved yet. The bookmark in a review, on a search result or on the analysis board saves a position with your comment and tags, and puts it in collections.",
  );
  return h("div", { class: "card stack empty" }, icon("bookmark"), h("p", { class: "muted" }, how));
}

/**
 * @param {Filters} filters
 * @param {SavedListView} list
 */
function fields(filters, { tags, collections }) {
  return [
    filters.select(
      "collection",
      t("Collection"),
      sortedByName(collections).map(({ id, name }) => [id, name]),
    ),
    filters.select(
      "tag",
      t("Tag"),
      tags.map((tag) => [tag, tag]),
    ),
    filters.input("text", t("Words in the comment"), { maxlength: 80 }),
  ];
}

/** @param {CollectionView[]} collections */
function collectionLinks(collections) {
  const links = sortedByName(collections).map(({ id, name, size, link }) =>
    h(
      "a",
      { class: "button", href: `#${ADDRESS}?collection=${id}` },
      link && icon("link"),
      `${name} (${size})`,
    ),
  );
  return h("nav", { class: "row", "aria-label": t("Collections") }, links);
}

/**
 * @param {CollectionView} collection
 * @param {Filters} filters
 */
function collectionTools({ id, name, link }, filters) {
  const which = { collection_id: id };
  /** @param {import("../app/schema.js").CollectionRequest} request */
  async function change(request) {
    const changed = await api.put("/library/collections/{collection_id}", request, which);
    await filters.set({});
    return changed;
  }
  async function share() {
    const [shared, server] = await Promise.all([change({ shared: true }), constant("/server")]);
    const seen = t(
      "Whoever has this link can solve the collection as a set of problems. They see its name, its positions and your comments on them, and nothing else of your library.",
    );
    const withdraw = () => (element.close(), change({ shared: false }));
    const element = dialog(
      t("Send as problems"),
      h("p", {}, seen),
      copyable(t("Link"), `${server.address}/#/practice/problems/${shared.link}`),
      localOnlyWarning(server),
      button(t("Withdraw the link"), withdraw),
    );
  }
  /** @type {(title: string, text: Node | string, verb: string) => Promise<boolean | undefined>} */
  const confirm = (title, text, verb) =>
    ask(title, text, [
      [true, verb],
      [false, t("Cancel")],
    ]);
  async function rename() {
    const box = h("input", { type: "text", value: name });
    if (
      await confirm(
        t("Rename"),
        h("div", { class: "spaced" }, field(t("New name of the collection"), box)),
        t("Save"),
      )
    )
      await change({ name: box.value });
  }
  async function remove() {
    const kept = t("Its positions stay saved, and its link stops working.");
    if (!(await confirm(t("Delete this collection?"), kept, t("Delete")))) return;
    await api.delete("/library/collections/{collection_id}", which);
    await filters.set({ collection: "" });
  }
  return h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: `#/practice/collection/${id}` }, t("Solve")),
    button([icon("link"), link ? t("Show the link") : t("Send as problems")], share),
    iconButton("pencil", t("Rename"), rename),
    iconButton("trash", t("Delete"), remove),
  );
}

/**
 * @param {SavedPositionView} saved
 * @param {boolean} inCollection
 * @param {AbortSignal} signal
 * @param {() => unknown} changed
 */
function tile(saved, inCollection, signal, changed) {
  const { moment, position, match, problem } = saved;
  const href = match ? `#/review/${match}?position=${position}` : `#/position?id=${position}`;
  return h(
    "li",
    { class: "card" },
    h(
      "a",
      { href },
      smallBoard(moment, signal),
      h("span", { class: "muted" }, `${gameTitle(moment)} · ${scoreName(moment)}`),
      remarkView(saved),
      inCollection &&
        !problem &&
        h(
          "span",
          { class: "error" },
          t("There is no choice to make here, so it is not a problem."),
        ),
    ),
    saveButton(() => position, { saved: true, changed }),
  );
}
