// Everything about a position but its checkers.
import { field, input, segments, select, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { colourNames } from "../app/words.js";
import { lengthField } from "../lobby/form.js";
import { FACES } from "../stage/dice-picker.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {Draft} draft
 * @returns {Choices} White first.
 */
export function sideChoices({ light }) {
  return [light, 1 - light].map((player) => [`${player}`, colourNames(light)[player]]);
}

/**
 * @param {Draft} draft
 * @param {() => void} changed
 */
export function situationFields(draft, changed) {
  /** @param {Partial<Draft>} changes */
  const set = (changes) => (Object.assign(draft, changes), changed());
  /** @type {Choices} */
  const faces = [
    ["0", "–"],
    ...FACES.map((die) => /** @type {[string, string]} */ ([`${die}`, `${die}`])),
  ];
  const dice = [t("First die"), t("Second die")].map((label, index) =>
    field(
      label,
      select(faces, `${draft.dice[index]}`, (die) =>
        set({ dice: draft.dice.with(index, Number(die)) }),
      ),
    ),
  );
  const scores = sideChoices(draft).map(([player, name]) =>
    numberField(t("Score of {name}", { name }), draft.score[Number(player)], (points) =>
      set({ score: draft.score.with(Number(player), points) }),
    ),
  );
  const match = h(
    "div",
    { class: "stack tight", hidden: draft.length < 2 },
    pair(scores),
    draft.hasCube && toggle(t("Crawford game"), draft.crawford, (crawford) => set({ crawford })),
  );
  const owner = select(
    [["", t("In the middle")], ...sideChoices(draft)],
    `${draft.owner ?? ""}`,
    (player) => set({ owner: player ? Number(player) : null }),
  );
  function lengthChanged() {
    match.hidden = draft.length < 2;
    changed();
  }
  return [
    segments(t("To move"), sideChoices(draft), `${draft.player}`, (player) =>
      set({ player: Number(player) }),
    ),
    pair(dice),
    draft.hasCube &&
      pair([numberField(t("Cube"), draft.cube, (cube) => set({ cube })), field(t("Owner"), owner)]),
    lengthField(draft, lengthChanged),
    match,
  ];
}

/** @param {HTMLElement[]} fields */
function pair(fields) {
  return h("div", { class: "pair" }, fields);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} change
 */
function numberField(label, value, change) {
  return field(
    label,
    input(`${value}`, (text) => change(Number(text)), { type: "number", min: 0 }),
  );
}
