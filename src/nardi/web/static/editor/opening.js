// Bringing a position to the analysis board: pasted text, or a file that is chosen or dropped.
import { api, ApiError } from "../app/api.js";
import { button, field, input } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { attempt, toast } from "../app/notices.js";
import { go } from "../app/router.js";

/** @import { FoundView, MomentView } from "../app/schema.js" */
/** @typedef {(moment: MomentView) => void} Show */

// Position files are some tens of kilobytes. A larger file is not worth sending twice.
const LARGEST_POSITION_FILE = 500_000;

/**
 * @param {FoundView} found
 * @param {Show} show
 */
function open({ moment, notes }, show) {
  show(moment);
  // On a phone the field and the button are a screen below the board.
  scrollTo({ top: 0 });
  if (notes.length) toast(notes.join(" "));
}

/**
 * @param {string} text
 * @param {MomentView} current Its game is that of text which names none.
 * @param {Show} show
 */
async function openText(text, { variant = "backgammon", options }, show) {
  if (text.trim()) open(await api.post("/position/pasted", { text, variant, options }), show);
}

/**
 * @param {File} file
 * @param {MomentView} current
 * @param {Show} show
 */
async function openFile(file, { variant }, show) {
  open(await api.post("/position/file", file, { name: file.name, variant }), show);
}

/**
 * Go to the analysis board if a file holds one position. False for any other file.
 * @param {File} file
 */
export async function openedAsPosition(file) {
  if (file.size > LARGEST_POSITION_FILE) return false;
  try {
    const found = await api.post("/position/file", file, { name: file.name });
    open(found, ({ id }) => go(`/position?id=${id}`));
    return true;
  } catch (error) {
    if (error instanceof ApiError && !/\.xgp$/i.test(file.name)) return false;
    throw error;
  }
}

/**
 * The field for pasting and the button for a file. Pasting outside any field works too.
 * @param {MomentView} current
 * @param {Show} show
 * @param {AbortSignal} signal
 */
export function positionOpener(current, show, signal) {
  const paste = input("", (text) => openText(text, current, show), {
    placeholder: "XGID, GNU ID, OGID, Nardi ID, 24:15 / 24:15",
    spellcheck: "false",
  });
  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const { target, clipboardData } = event;
    const isElsewhere = target instanceof Element && target.closest("input, textarea, dialog");
    // A paste into half-typed text is part of that text.
    if (!clipboardData || (target === paste ? paste.value : isElsewhere)) return;
    event.preventDefault();
    // Programs put a picture of the board on the clipboard beside its text.
    const [text, file] = [clipboardData.getData("text"), clipboardData.files[0]];
    attempt(() => (!text && file ? openFile(file, current, show) : openText(text, current, show)));
  }
  addEventListener("paste", onPaste, { signal });
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await attempt(() => openFile(file, current, show));
    chooser.value = "";
  });
  return [
    field(t("Paste a position"), paste),
    chooser,
    button([icon("upload"), t("Open a position file")], () => chooser.click()),
  ];
}
