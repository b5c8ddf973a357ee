import { h } from "./dom.js";
import { language, t } from "./i18n.js";
import { token } from "./identity.js";

/** The server said no. The message is its own sentence, already translated. */
export class Refusal extends Error {
  /** @param {{error: string, code: string}} reply */
  constructor({ error, code }) {
    super(error);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A file goes as it is, anything else as JSON.
 */
async function send(method, path, body) {
  const raw = body instanceof Blob;
  const headers = {
    Authorization: `Bearer ${token()}`,
    "Accept-Language": language,
    "Content-Type": raw ? "application/octet-stream" : "application/json",
  };
  const request = { method, headers, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(`/api${path}`, request).catch(() => {
    throw new Refusal({ error: t("The server cannot be reached."), code: "offline" });
  });
  if (response.ok) return response;
  const error = t("The server failed ({status}).", { status: response.status });
  throw new Refusal({ error, code: "failed", ...(await response.json().catch(() => ({}))) });
}

/** @type {(method: string) => (path: string, body?: unknown) => Promise<any>} */
const call = (method) => async (path, body) => {
  const response = await send(method, path, body);
  return response.status === 204 ? null : response.json();
};

/** Paths are relative to /api. */
export const api = {
  get: call("GET"),
  post: call("POST"),
  put: call("PUT"),
  delete: call("DELETE"),
};

const constants = new Map();

/**
 * Get something that does not change while the server runs, once.
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function constant(path) {
  if (!constants.has(path)) constants.set(path, await api.get(path));
  return constants.get(path);
}

/**
 * Save a file that needs the token, which a plain link could not send.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await send("GET", path)).blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
