import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { attempt, toast } from "./notices.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {[value: string, label: string][]} Choices */

/**
 * A button that ignores presses while its work is running, and shows a failure as a toast.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Attributes} [attributes]
 */
export function button(label, work, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.classList.add("button");
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(work);
    element.ariaBusy = null;
  });
  return element;
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => unknown} work
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, work, attributes = {}) {
  const named = { class: "quiet square", "aria-label": label, title: label };
  return button(icon(name), work, { ...named, ...attributes });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {Choices} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function select(choices, chosen, choose) {
  const element = h(
    "select",
    { onchange: () => attempt(() => choose(element.value)) },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  return element;
}

/**
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} [attributes]
 */
export function input(value, change, attributes = {}) {
  const element = h("input", { type: "text", value, autocomplete: "off", ...attributes });
  element.addEventListener("change", () => attempt(() => change(element.value.trim())));
  return element;
}

let groups = 0;

/**
 * Radio buttons drawn as one bar.
 * @param {string} legend
 * @param {[value: string, label: Child][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function segments(legend, choices, chosen, choose) {
  const name = `choice-${groups++}`;
  const radios = choices.map(([value, label]) => {
    const onchange = () => attempt(() => choose(value));
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, radio, h("span", {}, label));
  });
  const bar = h("div", { class: "segments" }, radios);
  return h("fieldset", { class: "field" }, h("legend", {}, legend), bar);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const box = h("input", { type: "checkbox", role: "switch", checked });
  box.addEventListener("change", () => attempt(() => change(box.checked)));
  return h("label", { class: "toggle" }, h("span", {}, label), box);
}

/**
 * Text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} value
 */
export function copyable(label, value) {
  const box = h("input", { type: "text", readonly: true, value, onfocus: () => box.select() });
  async function copy() {
    box.select();
    // The clipboard API is absent on plain http, as on a club's own network, and can be denied.
    const copySelection = () => document.execCommand("copy");
    if (navigator.clipboard) await navigator.clipboard.writeText(value).catch(copySelection);
    else copySelection();
    toast(t("Copied."));
  }
  return h("div", { class: "copyable" }, field(label, box), button(t("Copy"), copy));
}

/**
 * Open a modal dialog. It removes itself when it is closed or the page changes.
 * @param {string} title
 * @param {...Child} content
 */
export function dialog(title, ...content) {
  /** @type {() => void} */
  const close = () => element.close();
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("div", { class: "dialog-title" }, h("h2", {}, title), iconButton("close", t("Close"), close)),
    h("div", { class: "dialog-body stack", tabindex: 0 }, ...content),
  );
  element.addEventListener("pointerdown", (event) => event.target === element && close());
  addEventListener("hashchange", close, { once: true });
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Ask a question in a dialog. Closing it answers undefined.
 * @template T
 * @param {string} title
 * @param {Child} text
 * @param {[value: T, label: string, action?: string][]} answers The first is the default.
 * @param {AbortSignal} [signal] Withdraws the question.
 * @returns {Promise<T | undefined>}
 */
export function ask(title, text, answers, signal) {
  return new Promise((resolve) => {
    const buttons = answers.map(([value, label, action], index) => {
      const answer = () => (resolve(value), element.close());
      const look = index ? {} : { class: "primary", autofocus: true };
      return button(label, answer, { ...look, "data-action": action });
    });
    const element = dialog(
      title,
      h("div", {}, text),
      h("div", { class: answers.length > 2 ? "stack tight" : "row wide" }, buttons),
    );
    element.addEventListener("close", () => resolve(undefined));
    signal?.addEventListener("abort", () => element.close());
  });
}
