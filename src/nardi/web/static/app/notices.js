import { h } from "./dom.js";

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

/** @param {unknown} error */
export function describeError(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Run something that may be refused, and show the refusal.
 * @template T
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError"))
      toast(describeError(error));
    return undefined;
  }
}
