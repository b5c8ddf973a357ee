// The names that a library's owner plays under, and the link that opens it on another device.
import { api, constant } from "../app/api.js";
import { ask, button, copyable, dialog, field, input, select } from "../app/controls.js";
import { h } from "../app/dom.js";
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { adoptToken, token } from "../app/identity.js";
import { playerName } from "../app/words.js";
import { localOnlyWarning } from "../stage/analysis.js";

/** @import { MatchView } from "../app/schema.js" */

const SUGGESTED = 4;

/**
 * @param {string[]} aliases
 * @param {MatchView[]} matches
 * @param {() => unknown} changed
 */
export function aliasesForm(aliases, matches, changed) {
  let saved = Promise.resolve();
  // One save at a time, so that an earlier one cannot arrive last.
  const save = () => {
    const request = { aliases: namesIn(box.value, [...aliases, ...likely]) };
    const saving = saved.then(() => api.put("/library/aliases", request)).then(changed);
    saved = saving.then(ignore, ignore);
    return saving;
  };
  const box = input(aliases.join(", "), save);
  /** @param {string} name */
  const suggestion = (name) =>
    button(
      t("I am {name}", { name }),
      () => ((box.value = [box.value.trim(), name].filter(Boolean).join(", ")), save()),
      // Leaving the box would save and redraw the form, and so lose this click.
      { onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    );
  const strangers = matches
    .filter(({ me }) => me === null)
    .flatMap(({ players }) => players.filter(Boolean));
  const count = (/** @type {string} */ name) => strangers.filter((other) => other === name).length;
  const likely = [...new Set(strangers)].sort((a, b) => count(b) - count(a)).slice(0, SUGGESTED);
  return [
    field(t("The names you play under, separated by commas"), box),
    likely.length > 0 && h("div", { class: "row small" }, likely.map(suggestion)),
  ];
}

function ignore() {}

/**
 * The names in a list with commas. A known name such as "Smith, John" stays in one piece.
 * @param {string} text
 * @param {string[]} known
 */
function namesIn(text, known) {
  const split = (/** @type {string} */ list) => list.split(",").map((part) => part.trim());
  const parts = split(text);
  const names = [];
  const longestFirst = known.toSorted((a, b) => b.length - a.length);
  while (parts.length) {
    const whole = longestFirst.find((name) => split(name).every((part, n) => part === parts[n]));
    names.push(whole ?? parts[0]);
    parts.splice(0, whole ? split(whole).length : 1);
  }
  return names.filter(Boolean);
}

/**
 * A menu to say which player the owner was in one match, whatever the names.
 * @param {MatchView} match
 * @param {() => unknown} changed
 */
export function sideField({ id, players, me }, changed) {
  /** @type {[string, string][]} */
  const sides = players.map((name, player) => [`${player}`, playerName(name, player)]);
  const choose = (/** @type {string} */ side) =>
    api
      .put("/library/matches/{match_id}/side", { me: side ? Number(side) : null }, { match_id: id })
      .then(changed);
  const menu = select([["", t("Go by my names")], ...sides], `${me ?? ""}`, choose);
  return field(t("I played as"), menu);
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
