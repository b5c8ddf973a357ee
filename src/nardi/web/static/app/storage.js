// Some private windows refuse local storage; the page then remembers only until it is closed.
const PREFIX = "nardi.v1.";
const fallback = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  if (fallback.has(key)) return fallback.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

/**
 * Calls back when another tab changes what is stored under a key.
 * @param {string} key
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function onChangeElsewhere(key, changed, signal) {
  /** @param {StorageEvent} event Its key is null when all storage has been cleared. */
  const listener = (event) => (event.key === null || event.key === PREFIX + key) && changed();
  addEventListener("storage", listener, { signal });
}
