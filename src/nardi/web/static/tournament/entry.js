// What a visitor has to do with a tournament: joining it, and then their next match.
import { button, field, input, segments } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { loadName, saveName } from "../app/profile.js";
import { recall } from "../app/storage.js";

/** @import { DutyView } from "../app/schema.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {{key: string, entrant?: number}} link With `entrant`, it is a personal link.
 * @param {() => unknown} joined
 */
export function joinForm(session, link, joined) {
  const { venue, standings, no_entry, open, rated } = session.view;
  const personal = standings.find(({ entrant }) => entrant === link.entrant);
  const refusal = link.entrant
    ? !personal && t("That player is not in the tournament.")
    : (no_entry ?? (!open && t("Entries are closed. Ask the organiser.")));
  if (refusal) return h("p", { class: "notice" }, refusal);
  let online = false;
  const name = input(recall("name", ""), () => {}, { maxlength: 30, required: true });
  loadName().then((known) => (name.defaultValue = known));
  async function join() {
    if (!personal && !name.reportValidity()) return;
    if (!personal) await saveName(name.value.trim());
    await session.send({ do: "join", ...link, online });
    await loadName();
    joined();
  }
  /** @type {import("../app/controls.js").Choices} */
  const places = [
    ["board", t("At a real board")],
    ["online", t("Online")],
  ];
  const submit = button(personal ? t("I am {name}", { name: personal.name }) : t("Join"), join, {
    class: "primary large",
  });
  name.addEventListener("keydown", ({ key }) => key === "Enter" && submit.click());
  return h(
    "section",
    { class: "card stack duty" },
    h("h2", {}, t("Join the tournament")),
    !personal && field(t("Your name"), name),
    venue === "both" && segments(t("I play"), places, "board", (at) => (online = at === "online")),
    submit,
    h(
      "p",
      { class: "muted small" },
      t("Your name and results are public."),
      rated && ` ${t("The matches are rated.")}`,
    ),
  );
}

/**
 * @param {Session} session
 * @param {DutyView} duty
 */
export function dutyCard(session, { title, text, table, pairing, choices }) {
  return h(
    "section",
    { class: `card stack duty ${pairing ? "due" : ""}` },
    h("div", { class: "stack tight wraps" }, h("h2", {}, title), h("p", {}, text)),
    table &&
      h("a", { class: "button primary large", href: `#/table/${table}` }, t("Go to your table")),
    choices.length > 0 &&
      h(
        "div",
        { class: "row" },
        choices.map((choice) => session.button(choice)),
      ),
  );
}
