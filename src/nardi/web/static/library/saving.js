// Saving a position with a comment, tags and collections, from any page that shows one.
import { api } from "../app/api.js";
import { button, dialog, field, iconButton, toggle } from "../app/controls.js";
import { classes, fill, h, loadStyles } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { sortedByName, t } from "../app/i18n.js";
import { toast } from "../app/notices.js";

/** @import { LookUpView } from "../app/schema.js" */
/**
 * @typedef {object} SavingOptions
 * @property {string} [match] The match that the position is from.
 * @property {boolean} [saved] It is known to be saved already.
 * @property {(isSaved: boolean) => unknown} [changed]
 */

await loadStyles(new URL("saving.css", import.meta.url));

const SUGGESTED_TAGS = 8;

/** @type {Map<string, string>} By position, a comment whose dialog was closed without saving. */
const unsaved = new Map();

/**
 * @param {() => string | undefined} position The Nardi ID of what is shown.
 * @param {SavingOptions} [options]
 */
export function saveButton(position, options = {}) {
  /** @param {boolean} isSaved */
  function changed(isSaved) {
    if ("saved" in options) element.classList.toggle("saved", isSaved);
    return options.changed?.(isSaved);
  }
  async function open() {
    const id = position();
    if (!id) return;
    const known = await api.get("/library/position", { position: id });
    openSaving(id, known, { ...options, changed });
  }
  const look = classes({ quiet: true, square: true, saved: options.saved });
  const element = iconButton("bookmark", t("Comment, tag or collect"), open, { class: look });
  return element;
}

/** @param {{comment: string, tags: string[]}} saved */
export function remarkView({ comment, tags }) {
  return [
    comment && h("p", { class: "comment" }, comment),
    tags.length > 0 &&
      h(
        "p",
        { class: "row tags" },
        tags.map((tag) => h("span", { class: "tag" }, tag)),
      ),
  ];
}

/**
 * @param {string} position
 * @param {LookUpView} known
 * @param {SavingOptions} options
 */
function openSaving(position, { saved, tags, collections }, { match, changed }) {
  const comment = h(
    "textarea",
    { rows: 4, oninput: () => unsaved.set(position, comment.value) },
    unsaved.get(position) ?? saved?.comment,
  );
  const text = { type: "text", autocomplete: "off" };
  const tagBox = h("input", { ...text, value: saved?.tags.join(", ") });
  const newCollection = h("input", text);
  const chosen = new Set(saved?.collections);
  const problem = h("p", { class: "notice remark", role: "alert" });

  /**
   * A toast would be hidden behind the dialog, so a refusal is shown inside it.
   * @param {Promise<unknown>} request
   * @param {boolean} isSaved
   */
  async function finish(request, isSaved) {
    try {
      await request;
    } catch (error) {
      return void fill(problem, describeError(error));
    }
    unsaved.delete(position);
    element.close();
    toast(isSaved ? t("Saved in your library.") : t("The position is no longer saved."));
    await changed?.(isSaved);
  }
  function save() {
    const names = [...chosen, newCollection.value.trim()].filter(Boolean);
    const note = { comment: comment.value, tags: [tagBox.value], collections: names };
    return finish(api.put("/library/position", { position, match, ...note }), true);
  }
  const forget = (/** @type {string} */ saved_id) =>
    finish(api.delete("/library/positions/{saved_id}", { saved_id }), false);
  const suggestion = (/** @type {string} */ tag) =>
    button(
      `+ ${tag}`,
      () => (tagBox.value = [tagBox.value.trim(), tag].filter(Boolean).join(", ")),
    );
  const suggested = tags.filter((tag) => !saved?.tags.includes(tag)).slice(0, SUGGESTED_TAGS);
  const saveIt = button(t("Save"), save, { class: "primary" });
  for (const box of [tagBox, newCollection])
    box.addEventListener("keyup", ({ key }) => key === "Enter" && saveIt.click());

  const element = dialog(
    t("Save the position"),
    field(t("Comment"), comment),
    field(t("Tags, separated by commas"), tagBox),
    suggested.length > 0 && h("div", { class: "row small" }, suggested.map(suggestion)),
    collections.length > 0 &&
      h(
        "fieldset",
        { class: "field" },
        h("legend", {}, t("Collections")),
        sortedByName(collections).map(({ name }) =>
          toggle(name, chosen.has(name), (on) => (on ? chosen.add(name) : chosen.delete(name))),
        ),
      ),
    field(t("Put it in a new collection, named"), newCollection),
    problem,
    h(
      "div",
      { class: "row wide" },
      saved && button(t("Forget it"), () => forget(saved.id)),
      saveIt,
    ),
  );
  element.classList.add("saving");
  comment.focus();
}
