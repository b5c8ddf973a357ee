// The dialogs of a tournament's page. The server says what each may offer.
import { api, download } from "../app/api.js";
import { button, copyable, dialog, field, input, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { go } from "../app/router.js";
import { namesBox } from "../club/parts.js";
import { lengthField } from "../lobby/form.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { confirmed } from "./session.js";

/** @import { Session } from "./session.js" */

/** @param {string} link */
export function qrCode(link) {
  const image = h("img", { class: "qr", alt: t("The link as a QR code") });
  attempt(async () => (image.src = (await api.post("/qr", { link })).image));
  return image;
}

/**
 * @param {string} title
 * @param {string} meaning
 * @param {string} link
 */
function foldedLink(title, meaning, link) {
  const content = h("div", { class: "stack" }, h("p", {}, meaning), copyable(t("Link"), link));
  const element = h("details", {}, h("summary", {}, title), content);
  element.addEventListener("toggle", () => content.append(qrCode(link)), { once: true });
  return element;
}

/**
 * @param {Session} session
 * @param {number} pairing
 */
export async function openMatchMenu(session, pairing) {
  const route = "/tournaments/{tournament_id}/pairings/{pairing}";
  const { title, text, choices } = await api.get(route, { ...session.which, pairing });
  const [usual, rare] = [true, false].map((kind) =>
    choices
      .filter(({ primary }) => primary === kind)
      .map((choice) => session.button(choice, () => element.close())),
  );
  const element = dialog(
    title,
    text && h("p", { class: "muted" }, text),
    h("div", { class: "stack tight winners" }, usual),
    h("div", { class: "stack tight" }, rare),
  );
}

/**
 * @param {Session} session
 * @param {number} entrant
 */
export async function openEntrantMenu(session, entrant) {
  const route = "/tournaments/{tournament_id}/entrants/{entrant}";
  const menu = await api.get(route, { ...session.which, entrant });
  /** @param {string} name */
  const rename = (name) =>
    session.send({ do: "rename", entrant, name }).then(() => element.close());
  const meaning = t("Whoever opens this link plays as {name}. Show it only to them.", {
    name: menu.title,
  });
  const element = dialog(
    menu.title,
    h("p", { class: "muted" }, menu.text),
    h(
      "div",
      { class: "stack tight" },
      menu.choices.map((choice) => session.button(choice, () => element.close())),
    ),
    menu.link && foldedLink(t("Personal link"), meaning, menu.link),
    menu.can_rename && field(t("Name"), input(menu.title, rename, { maxlength: 40 })),
  );
}

/** @param {Session} session */
export function openAddPlayers(session) {
  const { element: box, names } = namesBox();
  async function add() {
    await session.send({ do: "add", players: names() });
    element.close();
  }
  const { no_entry, status, system } = session.view;
  const late = t(
    "To play in this round, a latecomer needs an opponent: see the pencil by their name.",
  );
  const element = dialog(
    t("Add players"),
    no_entry
      ? h("p", { class: "notice" }, no_entry)
      : [
          field(t("Names, one on each line"), box),
          status === "playing" && system !== "knockout" && h("p", { class: "muted small" }, late),
          button(t("Add"), add, { class: "primary" }),
        ],
  );
  box.focus();
}

/** @param {Session} session */
export function openLinks({ view: { links } }) {
  const sharing = t(
    "Whoever opens this link can run the tournament. Use it for your other device, or for a helper.",
  );
  const watching = t("This link only shows the tournament.");
  dialog(
    t("Share"),
    localOnlyWarning(links),
    links.join && [copyable(t("Link for players"), links.join), qrCode(links.join)],
    links.join
      ? foldedLink(t("Link for spectators"), watching, links.watch)
      : [copyable(t("Link for spectators"), links.watch), qrCode(links.watch)],
    links.organise && foldedLink(t("Link for organisers"), sharing, links.organise),
  );
}

/** @param {Session} session */
export function openExports({ view, which }) {
  /** @param {"standings" | "matches"} sheet */
  const save = (sheet) => () =>
    download(`${view.name} - ${sheet}.csv`, "/tournaments/{tournament_id}/csv", {
      ...which,
      sheet,
    });
  const element = dialog(
    t("Download"),
    button(t("Standings as CSV"), save("standings")),
    button(t("Matches as CSV"), save("matches")),
    button(t("Print"), () => (element.close(), print())),
  );
}

/** @param {Session} session */
export function openSettings(session) {
  const { name, length, system, total_rounds, open, listed, choices } = session.view;
  /** @param {Omit<import("../app/schema.js").ChangeSettings, "do">} change */
  const set = (change) => session.send({ do: "settings", ...change });
  const chosen = { length };
  const rounds = input(`${total_rounds}`, (rounds) => set({ rounds: Number(rounds) }), {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: 30,
  });
  async function remove() {
    const consequence = t("Its results are deleted, and leave the ratings. This cannot be undone.");
    if (!(await confirmed(t("Delete the tournament"), consequence))) return;
    await api.delete("/tournaments/{tournament_id}", session.which);
    go("/club");
  }
  const element = dialog(
    t("Manage"),
    field(
      t("Tournament name"),
      input(name, (name) => set({ name }), { maxlength: 80 }),
    ),
    h(
      "div",
      { class: "columns top" },
      lengthField(chosen, () => void attempt(() => set(chosen)), false),
      system === "swiss" && field(t("Rounds"), rounds),
    ),
    h("p", { class: "muted small" }, t("A new length applies from the next round.")),
    h(
      "div",
      {},
      toggle(t("Players can join by the link"), open, (open) => set({ open })),
      toggle(t("Show it to every visitor"), listed, (listed) => set({ listed })),
    ),
    h(
      "div",
      { class: "stack tight" },
      choices.map((choice) => session.button(choice, () => element.close())),
      button(t("Delete the tournament"), remove, { class: "blunder" }),
    ),
  );
}
