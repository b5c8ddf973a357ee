import { recall, remember } from "./storage.js";

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  wood: "walnut",
  numbers: "own",
  speed: matchMedia("(prefers-reduced-motion: reduce)").matches ? "still" : "normal",
  tap: "move",
  mirrored: false,
  pips: true,
  autoplay: true,
  autoroll: true,
  tutor: false,
  sounds: true,
};

/** How long one checker takes to move, and how long the eye gets to follow it, in milliseconds. */
const PACES = /** @type {Record<string, {move: number, pause: number}>} */ ({
  slow: { move: 600, pause: 1000 },
  normal: { move: 320, pause: 550 },
  fast: { move: 160, pause: 220 },
  still: { move: 0, pause: 550 },
  instant: { move: 0, pause: 0 },
});

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Settings} */
export const settings = { ...DEFAULTS, ...recall("settings", {}) };

const changes = new EventTarget();

/** @param {Partial<Settings>} changed */
export function changeSettings(changed) {
  remember("settings", Object.assign(settings, changed));
  applyColours();
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onSettingsChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** Nothing is animated in a hidden tab, so that it does not fall behind the game. */
export function pace() {
  return document.hidden ? PACES.instant : (PACES[settings.speed] ?? PACES.normal);
}

/** @param {number} milliseconds */
export async function wait(milliseconds) {
  if (milliseconds > 0) await new Promise((done) => setTimeout(done, milliseconds));
}

function applyColours() {
  Object.assign(document.documentElement.dataset, { theme: settings.theme, wood: settings.wood });
}

applyColours();
