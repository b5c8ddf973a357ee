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
  function set(changes) {
    Object.assign(draft, changes);
    // One change can bring another with it, and the fields show that.
    dice.forEach((menu, index) => (menu.value = `${draft.dice[index]}`));
    [cube.value, owner.value] = [`${draft.cube}`, `${draft.owner ?? ""}`];
    offered.querySelectorAll("input").forEach((box) => (box.checked = draft.doubled));
    match.hidden = draft.length < 2;
    changed();
  }
  /** @type {Choices} */
  const faces = [
    ["0", "–"],
    ...FACES.map((die) => /** @type {[string, string]} */ ([`${die}`, `${die}`])),
  ];
  const dice = draft.dice.map((value, index) =>
    select(faces, `${value}`, (die) =>
      set({ dice: draft.dice.with(index, Number(die)), turnOf: undefined, doubled: false }),
    ),
  );
  const scores = sideChoices(draft).map(([player, name]) =>
    field(
      t("Score of {name}", { name }),
      numberInput(draft.score[Number(player)], (points) =>
        set({ score: draft.score.with(Number(player), points) }),
      ),
    ),
  );
  const match = h(
    "div",
    { class: "stack tight", hidden: draft.length < 2 },
    pair(scores),
    draft.hasCube && toggle(t("Crawford game"), draft.crawford, (crawford) => set({ crawford })),
  );
  const cube = numberInput(draft.cube, (cube) =>
    set(cube === 1 ? { cube, owner: null } : { cube }),
  );
  const owner = select(
    [["", t("In the middle")], ...sideChoices(draft)],
    `${draft.owner ?? ""}`,
    (player) =>
      set(player ? { owner: Number(player), cube: Math.max(draft.cube, 2) } : { owner: null }),
  );
  const offered = toggle(t("A double is on offer"), draft.doubled, (doubled) =>
    set({ doubled, dice: [0, 0], turnOf: undefined }),
  );
  return [
    segments(t("To move"), sideChoices(draft), `${draft.player}`, (player) =>
      set({ player: Number(player), turnOf: undefined }),
    ),
    pair([field(t("First die"), dice[0]), field(t("Second die"), dice[1])]),
    draft.hasCube && pair([field(t("Cube"), cube), field(t("Owner"), owner)]),
    draft.hasCube && offered,
    lengthField(draft, () => set({})),
    match,
  ];
}

/** @param {HTMLElement[]} fields */
function pair(fields) {
  return h("div", { class: "pair" }, fields);
}

/**
 * @param {number} value
 * @param {(value: number) => void} change
 */
function numberInput(value, change) {
  return input(`${value}`, (text) => change(Number(text)), { type: "number", min: 0 });
}
