// Calls to the server. A route is written as in /docs, without "/api", and its types come from
// schema.d.ts, which `make types` generates.
import { h } from "./dom.js";
import { ExpectedError } from "./errors.js";
import { language, t } from "./i18n.js";
import { token } from "./identity.js";

/** @import { ErrorView, paths } from "./schema.js" */
/** @typedef {"get" | "post" | "put" | "delete"} Method */
/**
 * @template {Method} M
 * @typedef {{[R in keyof paths]: paths[R][M] extends object ? R : never}[keyof paths]} Route
 */
/**
 * @template Operation
 * @typedef {Operation extends {responses: {200: {content: {"application/json": infer T}}}} ? T : never} Reply
 */
/**
 * @template Operation
 * @typedef {Operation extends {requestBody: {content: {"application/json": infer T}}} ? T
 *   : Operation extends {requestBody?: never} ? undefined : Blob} Body
 */
/**
 * The values for a route's {fields} and for its query, in one object.
 * @template Operation
 * @typedef {Operation extends {parameters: {path: infer Path, query?: infer Query}}
 *   ? [Path & ([Query] extends [undefined] ? unknown : Query)]
 *   : Operation extends {parameters: {query?: infer Query}} ? [Query?] : never} Arguments
 */

/** The server refused a request, or could not be reached. The message is already translated. */
export class ApiError extends ExpectedError {
  /** @param {ErrorView} reply */
  constructor({ error, code }) {
    super(error);
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {object} parameters
 */
function addressOf(route, parameters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (route.includes(`{${name}}`)) route = route.replace(`{${name}}`, encodeURIComponent(value));
    else if (value !== undefined) query.set(name, value);
  }
  return `/api${route}${query.size ? "?" : ""}${query}`;
}

/**
 * @param {Method} method
 * @param {string} route
 * @param {unknown} body A file goes as it is, anything else as JSON.
 * @param {any} [parameters]
 * @param {AbortSignal} [signal]
 */
async function send(method, route, body, parameters = {}, signal = undefined) {
  const raw = body instanceof Blob;
  const headers = {
    Authorization: `Bearer ${token()}`,
    "Accept-Language": language,
    "Content-Type": raw ? "application/octet-stream" : "application/json",
  };
  const request = { method, headers, signal, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(addressOf(route, parameters), request).catch(unreachable);
  if (response.ok) return response;
  const error = t("The server failed ({status}).", { status: response.status });
  throw new ApiError({ error, code: "failed", ...(await response.json().catch(() => ({}))) });
}

/** @returns {never} */
function unreachable() {
  throw new ApiError({ error: t("The server cannot be reached."), code: "offline" });
}

/** @param {Parameters<typeof send>} request */
async function call(...request) {
  return (await send(...request)).json().catch(unreachable);
}

export const api = {
  /** @type {<R extends Route<"get">>(route: R, ...rest: Arguments<paths[R]["get"]>) => Promise<Reply<paths[R]["get"]>>} */
  get: (route, ...rest) => call("get", route, undefined, rest[0]),
  /** @type {<R extends Route<"post">>(route: R, body: Body<paths[R]["post"]>, ...rest: Arguments<paths[R]["post"]>) => Promise<Reply<paths[R]["post"]>>} */
  post: (route, body, ...rest) => call("post", route, body, rest[0]),
  /**
   * A slow question, which the server drops once the signal aborts.
   * @type {<R extends Route<"post">>(route: R, body: Body<paths[R]["post"]>, signal: AbortSignal) => Promise<Reply<paths[R]["post"]>>}
   */
  ask: (route, body, signal) => call("post", route, body, {}, signal),
  /** @type {<R extends Route<"put">>(route: R, body: Body<paths[R]["put"]>, ...rest: Arguments<paths[R]["put"]>) => Promise<Reply<paths[R]["put"]>>} */
  put: (route, body, ...rest) => call("put", route, body, rest[0]),
  /** @type {<R extends Route<"delete">>(route: R, ...rest: Arguments<paths[R]["delete"]>) => Promise<Reply<paths[R]["delete"]>>} */
  delete: (route, ...rest) => call("delete", route, undefined, rest[0]),
};

const constants = new Map();

/**
 * Get something that does not change while the server runs. It is fetched only once.
 * @template {"/server" | "/variants"} R
 * @param {R} route
 * @returns {Promise<Reply<paths[R]["get"]>>}
 */
export async function constant(route) {
  if (!constants.has(route)) constants.set(route, await call("get", route, undefined));
  return constants.get(route);
}

/**
 * Save a file that needs the token, which a plain link could not send.
 * @template {Route<"get">} R
 * @param {string} name
 * @param {R} route
 * @param {Arguments<paths[R]["get"]>} rest
 */
export async function download(name, route, ...rest) {
  const response = await send("get", route, undefined, rest[0]);
  const href = URL.createObjectURL(await response.blob().catch(unreachable));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
