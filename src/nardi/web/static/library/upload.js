import { api, constant } from "../app/api.js";
import { dialog } from "../app/controls.js";
import { h } from "../app/dom.js";
import { describeError, ExpectedError } from "../app/errors.js";
import { plural, t } from "../app/i18n.js";
import { toast } from "../app/notices.js";
import { go } from "../app/router.js";

/** A match file dropped anywhere on any page goes into the library. */
export function acceptDroppedMatches() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    upload([...event.dataTransfer.files]);
  });
}

/**
 * One file opens in the review. Of several, a bad one does not stop the rest.
 * @param {File[]} files
 */
export async function upload(files) {
  const stored = [];
  const problems = [];
  for (const file of files) {
    try {
      stored.push(await send(file));
    } catch (error) {
      const reason = describeError(error);
      problems.push(reason.includes(file.name) ? reason : `${file.name}: ${reason}`);
    }
  }
  const added = stored.filter((match) => match.added).length;
  const addedText = plural("{count} match was added.", "{count} matches were added.", added);
  if (problems.length) {
    const list = problems.map((problem) => h("p", { class: "notice" }, problem));
    const tally = stored.length > 0 && h("p", {}, addedText);
    dialog(t("Could not read"), list, tally).addEventListener(
      "close",
      () => stored.length && go("/library"),
    );
  } else if (stored.length) {
    toast(added ? addedText : t("Already in your library."));
    go(stored.length === 1 ? `/review/${stored[0].id}` : "/library");
  }
}

/** @param {File} file */
async function send(file) {
  const { upload_bytes } = (await constant("/server")).limits;
  if (file.size > upload_bytes)
    throw new ExpectedError(t("The file is larger than {size} MB.", { size: upload_bytes / 1e6 }));
  return api.post("/library/upload", file, { name: file.name });
}
