// The dialog of a position's study tools.
import { dialog, segments } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { cubeTool } from "./cube.js";
import { equitiesTool } from "./equities.js";
import { loading } from "./parts.js";
import { raceTool } from "./race.js";
import { rollsTool } from "./rolls.js";
import { scoresTool } from "./scores.js";

/** @import { MomentView } from "../app/schema.js" */
/** @typedef {{moment: MomentView, names: string[]}} Subject The names are the mover's first. */

const TOOLS = [
  { label: t("Cube"), needsCube: true, draw: cubeTool },
  { label: t("By score"), needsCube: true, draw: scoresTool },
  { label: t("21 rolls"), needsCube: false, draw: rollsTool },
  { label: t("Race"), needsCube: false, draw: raceTool },
  { label: t("Match equities"), needsCube: false, draw: equitiesTool },
];

/** The tool that was open last opens first. */
let last = TOOLS[0];

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {MomentView} moment
 */
export function openTools(stage, moment) {
  const tools = TOOLS.filter(({ needsCube }) => !needsCube || moment.rules.cube !== "none");
  const names = [moment.player, 1 - moment.player].map((player) => stage.name(player));
  const panes = tools.map(() => h("div", { class: "stack", hidden: true }));
  /** @param {number} index */
  function open(index) {
    last = tools[index];
    panes.forEach((pane, place) => (pane.hidden = place !== index));
    if (!panes[index].hasChildNodes())
      loading(panes[index], () => tools[index].draw({ moment, names }));
  }
  const first = Math.max(tools.indexOf(last), 0);
  const tabs = segments(
    moment.due.dice.length ? t("Before the roll") : t("Tool"),
    tools.map(({ label }, index) => [`${index}`, label]),
    `${first}`,
    (index) => open(Number(index)),
  );
  dialog(t("Study tools"), tabs, panes).classList.add("study-tools");
  open(first);
}
