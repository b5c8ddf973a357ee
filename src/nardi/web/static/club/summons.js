// Tells a tournament's player that their match is ready, on whatever page they are.
import { api } from "../app/api.js";
import { iconButton } from "../app/controls.js";
import { fill, h, loadStyles } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { poll } from "../app/polling.js";
import { currentPath } from "../app/router.js";
import { playSound } from "../app/sounds.js";
import { recall, remember } from "../app/storage.js";

/** @import { DutyView } from "../app/schema.js" */

const REMEMBERED = 20;
const banner = h("div", { role: "status" });
let refresh = 2000;
/** @type {DutyView | undefined} */
let shown;

/** The server is asked only while this browser is known to be in a tournament. */
export function watchForDuties() {
  document.body.append(banner);
  addEventListener("hashchange", () => shown && isAt(shown) && dismiss());
  poll(look, () => refresh, new AbortController().signal);
}

/**
 * Note a duty that the tournament's own page shows, and sound the chime if it is a new match.
 * @param {DutyView} duty
 */
export function noteDuty(duty) {
  remember("in-tournament", true);
  if (isNew(duty)) (chime(), markSeen(duty));
}

async function look() {
  if (!recall("in-tournament", false)) return;
  const answer = await api.get("/tournaments/duties");
  if (!answer.duties.length) remember("in-tournament", false);
  refresh = answer.refresh || refresh;
  const duty = answer.duties.find((each) => isNew(each) && !isAt(each));
  if (duty && keyOf(duty) === (shown && keyOf(shown))) return;
  if (duty) await loadStyles(new URL("club.css", import.meta.url));
  fill(banner, (shown = duty) && notice(duty));
  if (duty) chime();
}

/** @param {DutyView} duty */
function notice({ name, title, table, tournament }) {
  const href = table ? `#/table/${table}` : `#/tournament/${tournament}`;
  return h(
    "div",
    { class: "card summons" },
    h("p", {}, h("span", { class: "muted small" }, name), h("br"), h("strong", {}, title)),
    h("a", { class: "button primary", href }, table ? t("Go to your table") : t("Tournament")),
    iconButton("close", t("Close"), dismiss),
  );
}

function dismiss() {
  if (shown) markSeen(shown);
  fill(banner, (shown = undefined));
}

function chime() {
  playSound("turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

/** @param {DutyView} duty */
function isAt({ tournament, table }) {
  return [tournament, table].includes(currentPath()[1]);
}

/** @param {DutyView} duty */
function keyOf({ tournament, pairing, table }) {
  return `${tournament} ${pairing} ${table}`;
}

/** @returns {string[]} */
function seen() {
  return recall("duties-seen", []);
}

/** @param {DutyView} duty */
function isNew(duty) {
  return duty.pairing !== null && !seen().includes(keyOf(duty));
}

/** @param {DutyView} duty */
function markSeen(duty) {
  remember("duties-seen", [...seen(), keyOf(duty)].slice(-REMEMBERED));
}
