import { dialog } from "../app/controls.js";
import { h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { plural, t } from "../app/i18n.js";
import { verify } from "./proof.js";

/** @import { Proof } from "../app/schema.js" */
/** @import { Witness } from "./proof.js" */

/**
 * @param {Proof} proof
 * @param {Witness} witness
 */
export function openDiceProof(proof, witness) {
  /** @type {(label: string, value: string) => HTMLElement} */
  const value = (label, value) =>
    h("div", { class: "field" }, h("span", {}, label), h("code", {}, value));
  dialog(
    t("Fair dice"),
    proof.seed
      ? findings(proof, witness)
      : h(
          "p",
          { class: "notice" },
          t("The seed is revealed when play ends. This page then checks every roll."),
        ),
    h(
      "p",
      {},
      t(
        "Before the first roll the server committed to a secret seed. Every roll is computed from that seed and from randomness that the players' browsers added afterwards, so nobody could choose it.",
      ),
    ),
    proof.fresh &&
      h(
        "p",
        {},
        t(
          "Each roll also needs a fresh value from both browsers, so not even the host can know it early.",
        ),
      ),
    value(t("Commitment (SHA-256 of the seed)"), witness.commitment),
    proof.seed && value(t("Seed"), proof.seed),
    h(
      "p",
      { class: "muted small" },
      t("This proves the dice. It cannot prove that a player had no help from an outside engine."),
    ),
  );
}

/**
 * @param {Proof} proof
 * @param {Witness} witness
 */
function findings(proof, witness) {
  try {
    const { rolls, replacedChains, ours } = verify(proof, witness);
    return [
      h(
        "p",
        { class: "notice passed" },
        plural(
          "The dice were fair. This browser checked {count} roll.",
          "The dice were fair. This browser checked {count} rolls.",
          rolls,
        ),
      ),
      witness.seated &&
        rolls > 0 &&
        !ours &&
        h(
          "p",
          { class: "notice" },
          t(
            "Your share of the dice did not come from this browser. If you played on another device, check there too.",
          ),
        ),
      replacedChains > 0 &&
        h(
          "p",
          { class: "notice" },
          plural(
            "A player's chain was replaced {count} time during play, as happens on a change of device.",
            "A player's chain was replaced {count} times during play, as happens on a change of device.",
            replacedChains,
          ),
        ),
    ];
  } catch (error) {
    return h(
      "p",
      { class: "notice failed", role: "alert" },
      h("strong", {}, t("The check failed.")),
      " ",
      describeError(error),
    );
  }
}
