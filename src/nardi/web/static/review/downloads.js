import { api, download } from "../app/api.js";
import { button, dialog } from "../app/controls.js";
import { t } from "../app/i18n.js";

const FILES = {
  html: t("A report to read offline"),
  nardi: t("Nardi record"),
  mat: t("For other backgammon programs"),
  sgf: "GNU Backgammon",
};
const VERDICTS = {
  sgf: t("GNU Backgammon, with the verdicts as comments"),
  apkg: t("Mistakes as an Anki deck"),
};

/**
 * Offer the files that this match can be saved as.
 * @param {{id: string}} match
 */
export async function openDownloads({ id }) {
  const which = { match_id: id };
  const { file, verdicts } = await api.get("/library/matches/{match_id}/downloads", which);
  dialog(
    t("Download"),
    file.map((format) =>
      button(`${FILES[format]} (.${format})`, () =>
        download(`nardi-${id}.${format}`, "/library/matches/{match_id}/file", { ...which, format }),
      ),
    ),
    verdicts.map((format) =>
      button(`${VERDICTS[format]} (.${format})`, () =>
        download(`nardi-${id}-verdicts.${format}`, "/library/matches/{match_id}/verdicts", {
          ...which,
          format,
        }),
      ),
    ),
  );
}
