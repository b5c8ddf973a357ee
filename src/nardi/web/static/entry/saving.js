// Saving an entered match. Nothing in the library is replaced without asking.
import { api } from "../app/api.js";
import { ask } from "../app/controls.js";
import { t } from "../app/i18n.js";
import { dayName, playerName } from "../app/words.js";

/** @import { MatchView } from "../app/schema.js" */
/** @import { Transcript } from "./transcript.js" */

/**
 * @param {Transcript} transcript
 * @returns {Promise<string | undefined>} The match's id in the library, unless it was cancelled.
 */
export async function save(transcript) {
  const original = await transcript.original();
  if (original && transcript.isUntouched) return original.id;
  if (original) {
    const answer = await ask(t("Replace the saved match?"), describe(original), [
      ["replace", t("Replace it")],
      ["both", t("Keep both")],
      ["", t("Cancel")],
    ]);
    if (!answer) return undefined;
    if (answer === "replace") return transcript.saveOver(original.id).then(() => original.id);
  }
  const { id, added } = await transcript.saveAsNew();
  return added ? id : saveOverTwin(transcript, id);
}

/**
 * The library keeps the same plays only once, but the names or the result may differ.
 * @param {Transcript} transcript
 * @param {string} id
 */
async function saveOverTwin(transcript, id) {
  const twin = await api.get("/library/matches/{match_id}", { match_id: id });
  const answer = await ask(t("The library already has a match with these plays"), describe(twin), [
    ["keep", t("Keep the saved one")],
    ["replace", t("Replace it")],
    ["", t("Cancel")],
  ]);
  if (!answer) return undefined;
  if (answer === "replace") await transcript.saveOver(id);
  else transcript.restart();
  return id;
}

/** @param {MatchView} match */
function describe({ players, score, date }) {
  return [players.map(playerName).join(" – "), score.join("–"), dayName(date)].join(" · ");
}
