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
  try {
    return (
      JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback.get(key) ?? otherwise
    );
  } catch {
    return fallback.get(key) ?? otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}
