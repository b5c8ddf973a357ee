// Checks a table's dice in the browser, so that the server need not be trusted.
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { toHex } from "../app/identity.js";
import { hmac, sha256 } from "./sha256.js";

/** @import { Proof } from "../app/schema.js" */
/**
 * What this browser knows for itself.
 * @typedef {object} Witness
 * @property {string} commitment As it was when we first saw the table.
 * @property {number[][]} rolls The dice that were played.
 * @property {string[]} anchors The chains that we committed to.
 * @property {boolean} seated We are a player, and not a spectator.
 * @property {boolean} peeked We gave our link for a roll, and a double came before it.
 */

const UNBIASED_BELOW = 252;
const ascii = (/** @type {string} */ text) => new TextEncoder().encode(text);

/** @param {string} text */
export function hash(text) {
  return toHex(sha256(ascii(text)));
}

/**
 * @param {string} seed
 * @param {number} number
 * @param {string[]} heads
 */
function deriveRoll(seed, number, heads) {
  const dice = [];
  for (let block = 0; dice.length < 2; block++) {
    const bytes = hmac(
      ascii(seed),
      ascii(`nardi-dice-1:${number}:${heads[0]}:${heads[1]}:${block}`),
    );
    dice.push(...bytes.filter((byte) => byte < UNBIASED_BELOW).map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/**
 * Throws an ExpectedError that names the first thing that does not check out.
 * @param {Proof} proof
 * @param {Witness} witness
 */
export function verify({ seed, fresh, log }, witness) {
  if (!seed || hash(seed) !== witness.commitment)
    throw new ExpectedError(t("The seed is not the one that the server committed to."));
  if (witness.peeked)
    throw new ExpectedError(t("The server could see a roll before a double was offered."));
  const heads = ["", ""];
  const linked = new Set();
  let [rolls, replacedChains] = [0, 0];
  for (const entry of log) {
    const number = rolls + 1;
    if ("anchor" in entry) {
      const { player, anchor } = entry;
      replacedChains += heads[player] ? 1 : 0;
      heads[player] = anchor;
      linked.delete(player);
    } else if ("link" in entry) {
      const { player, link } = entry;
      if (hash(link) !== heads[player])
        throw new ExpectedError(
          t("Roll {number} used a value from outside a player's chain.", { number }),
        );
      heads[player] = link;
      linked.add(player);
    } else {
      const derived = deriveRoll(seed, rolls, heads);
      const honest =
        `${derived}` === `${entry.roll}` &&
        `${derived.toSorted()}` === `${witness.rolls[rolls]?.toSorted()}`;
      if (!honest || (fresh && linked.size < 2))
        throw new ExpectedError(
          t("Roll {number} is not the one that the seed and the players' values give.", { number }),
        );
      linked.clear();
      rolls += 1;
    }
  }
  if (rolls !== witness.rolls.length)
    throw new ExpectedError(t("Some rolls are missing from the proof."));
  const ours = log.some((entry) => "anchor" in entry && witness.anchors.includes(entry.anchor));
  if (witness.anchors.length && rolls && !ours)
    throw new ExpectedError(t("This browser's randomness was left out."));
  return { rolls, replacedChains, ours };
}
