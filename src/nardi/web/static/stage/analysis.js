// What the editor and the review both offer for a position: its IDs, and playing on.
import { api } from "../app/api.js";
import { copyable, dialog } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";

/** @import { MomentView } from "../app/schema.js" */

/** @param {MomentView} moment */
export function playOnLink({ id }) {
  return h("a", { class: "button", href: `#/?position=${id}` }, t("Play from here"));
}

/** @param {MomentView} moment */
export async function sharePosition({ id }) {
  const [server, { text, xgid, gnubg_id }] = await Promise.all([
    api.get("/server"),
    api.post("/position", { position: id }),
  ]);
  dialog(
    t("Share"),
    copyable(t("Link"), `${server.address}/#/position?id=${id}`),
    localOnlyWarning(server),
    copyable("Nardi ID", id),
    xgid && copyable("XGID", xgid),
    gnubg_id && copyable("GNU Backgammon ID", gnubg_id),
    copyable(t("Position text"), text),
  );
}

/** @param {{local_only: boolean}} site */
export function localOnlyWarning({ local_only }) {
  const warning = t(
    "This link works only on this computer. To reach others, start the server with --host and --public-url.",
  );
  const parts = warning
    .split(/(--[a-z-]+)/)
    .map((part, index) => (index % 2 ? h("span", { class: "unbroken" }, part) : part));
  return local_only && h("p", { class: "notice small" }, parts);
}
