import { h } from "./dom.js";
import { describeError } from "./errors.js";

const SHOWN_FOR = 6000;
const area = h("div", { class: "toasts", role: "status" });
document.body.append(area);

/**
 * A line that appears at the top of the window and goes by itself.
 * @param {string} text
 */
export function toast(text) {
  const line = h("p", { class: "toast", onclick: () => line.remove() }, text);
  area.replaceChildren(line);
  setTimeout(() => line.remove(), SHOWN_FOR);
}

/**
 * Run something that may fail, and show the failure as a toast.
 * @template T
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T | undefined>} Undefined after a failure.
 */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    toast(describeError(error));
    return undefined;
  }
}
