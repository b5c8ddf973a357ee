import { api, constant } from "../app/api.js";
import { dialog } from "../app/controls.js";
import { h } from "../app/dom.js";
import { describeError, ExpectedError } from "../app/errors.js";
import { plural, t } from "../app/i18n.js";
import { attempt, toast } from "../app/notices.js";
import { go } from "../app/router.js";
import { openedAsPosition } from "../editor/opening.js";

/** A match file dropped anywhere on any page goes into the library. One position is opened. */
export function acceptDroppedMatches() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    attempt(
      async () => (files.length === 1 && (await openedAsPosition(files[0]))) || upload(files),
    );
  });
}

/**
 * One match opens in the review. Of several files, a bad one does not stop the rest.
 * @param {File[]} files
 */
export async function upload(files) {
  const stored = [];
  const problems = [];
  let [added, unlisted, positions] = [0, 0, 0];
  for (const file of files) {
    try {
      const { id, added: isNew, zip } = await send(file);
      stored.push(zip ? "/library" : `/review/${id}`);
      added += zip ? zip.added : Number(isNew);
      positions += zip?.positions ?? 0;
      problems.push(...(zip?.problems ?? []));
      unlisted += zip ? zip.failed - zip.problems.length : 0;
    } catch (error) {
      const reason = describeError(error);
      problems.push(reason.includes(file.name) ? reason : `${file.name}: ${reason}`);
    }
  }
  const addedText = plural("{count} match was added.", "{count} matches were added.", added);
  if (unlisted)
    problems.push(plural("And {count} more file.", "And {count} more files.", unlisted));
  if (problems.length) {
    const list = problems.map((problem) => h("p", { class: "notice" }, problem));
    const tally = stored.length > 0 && h("p", {}, addedText);
    dialog(t("Could not read"), list, tally).addEventListener(
      "close",
      () => stored.length && go("/library"),
    );
  } else if (stored.length) {
    const saved = plural(
      "{count} saved position was read.",
      "{count} saved positions were read.",
      positions,
    );
    const told = [added && addedText, positions && saved].filter(Boolean).join(" ");
    toast(told || t("Already in your library."));
    go(stored.length === 1 ? stored[0] : "/library");
  }
}

/** @param {File} file */
async function send(file) {
  const { upload_bytes, zip_bytes } = (await constant("/server")).limits;
  const isZip = /\.zip$/i.test(file.name);
  const limit = isZip ? zip_bytes : upload_bytes;
  if (file.size > limit)
    throw new ExpectedError(t("The file is larger than {size} MB.", { size: limit / 1e6 }));
  if (isZip) toast(t("Reading {name}. A large zip takes some minutes.", { name: file.name }));
  return api.post("/library/upload", file, { name: file.name });
}
