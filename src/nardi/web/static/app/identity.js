// There are no accounts: seats and the library belong to a token that this browser made.
import { recall, remember } from "./storage.js";

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} [bytes] */
export function randomHex(bytes = 32) {
  return toHex(crypto.getRandomValues(new Uint8Array(bytes)));
}

export function token() {
  if (!recall("token", "")) adoptToken(randomHex());
  return recall("token", "");
}

/** @param {string} value */
export function adoptToken(value) {
  remember("token", value);
}
