// The names that a library's owner plays under, and the link that opens it on another device.
import { api, constant } from "../app/api.js";
import { ask, button, copyable, dialog, field, input } from "../app/controls.js";
import { h } from "../app/dom.js";
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { adoptToken, token } from "../app/identity.js";
import { localOnlyWarning } from "../stage/analysis.js";

/** @import { MatchView } from "../app/schema.js" */

const SUGGESTED = 4;

/**
 * @param {string[]} aliases
 * @param {MatchView[]} matches
 * @param {() => unknown} changed
 */
export function aliasesForm(aliases, matches, changed) {
  /** @param {string[]} names */
  const save = (names) =>
    api
      .put("/library/aliases", { aliases: names.map((name) => name.trim()).filter(Boolean) })
      .then(changed);
  const strangers = matches
    .filter(({ me }) => me === null)
    .flatMap(({ players }) => players.filter(Boolean));
  const count = (/** @type {string} */ name) => strangers.filter((other) => other === name).length;
  const likely = [...new Set(strangers)].sort((a, b) => count(b) - count(a)).slice(0, SUGGESTED);
  return [
    field(
      t("The names you play under, separated by commas"),
      input(aliases.join(", "), (text) => save(text.split(","))),
    ),
    likely.length > 0 &&
      h(
        "div",
        { class: "row small" },
        likely.map((name) => button(t("I am {name}", { name }), () => save([...aliases, name]))),
      ),
  ];
}

/** @param {string} label */
async function libraryLink(label) {
  const server = await constant("/server");
  return [
    copyable(label, `${server.address}/#/library?token=${token()}`),
    localOnlyWarning(server),
  ];
}

export async function showLibraryLink() {
  const warning = t(
    "There are no accounts. Whoever has this link has your library and your seats, so keep it to yourself.",
  );
  dialog(t("Use on another device"), h("p", {}, warning), await libraryLink(t("Link")));
}

/** @param {string} offered The token in a link from another device. */
export async function offerToAdopt(offered) {
  if (offered === token()) return;
  if (!/^[\w-]{32,128}$/.test(offered)) throw new ExpectedError(t("This library link is damaged."));
  const warning = h(
    "p",
    {},
    t("This browser will switch to the library in the link. Do so only if the link is your own."),
  );
  const text = h(
    "div",
    { class: "stack" },
    warning,
    await libraryLink(t("Keep this link to come back to the present library")),
  );
  if (
    await ask(t("Open another library?"), text, [
      [true, t("Switch")],
      [false, t("Cancel")],
    ])
  )
    adoptToken(offered);
}
