import { Refusal } from "../app/api.js";
import { language } from "../app/i18n.js";
import { randomHex, token } from "../app/identity.js";

const HEARTBEAT = 8000;
const FIRST_RETRY = 300;
const LONGEST_RETRY = 5000;

/**
 * A table's socket. It comes back by itself, and sends again whatever was not acknowledged: each
 * command has a key, by which the server applies it once.
 */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (value?: unknown) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  #ready = false;
  #heard = true;
  #failures = 0;
  #retry = 0;
  #address;
  #listener;

  /**
   * @param {string} table
   * @param {(message: any) => void} listener Also gets `{type: "lost"}` when the line drops.
   * @param {AbortSignal} signal
   */
  constructor(table, listener, signal) {
    this.#address = `${location.origin.replace(/^http/, "ws")}/api/tables/${table}/socket?lang=${language}`;
    this.#listener = listener;
    const heartbeat = setInterval(() => this.#checkPulse(), HEARTBEAT);
    addEventListener("online", () => this.#open(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    signal.addEventListener("abort", () => (clearInterval(heartbeat), this.#hangUp()));
    this.#open();
  }

  /**
   * Resolves when the server has stored the command.
   * @param {Record<string, unknown>} command
   */
  send(command) {
    const key = randomHex(12);
    const text = JSON.stringify({ ...command, key });
    if (this.#ready) this.#socket?.send(text);
    return new Promise((resolve, reject) => this.#unanswered.set(key, { text, resolve, reject }));
  }

  #open() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(this.#address));
    this.#heard = true;
    socket.onopen = () => socket.send(JSON.stringify({ token: token() }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  /** @param {any} message */
  #receive(message) {
    this.#heard = true;
    if (message.type === "table" && !this.#ready) {
      [this.#ready, this.#failures] = [true, 0];
      for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
    }
    const command = this.#unanswered.get(message.key);
    this.#unanswered.delete(message.key);
    if (!command) this.#listener(message);
    else if (message.type === "ack") command.resolve();
    else command.reject(new Refusal(message));
  }

  /** A line can die without closing, as when a phone changes network. */
  #checkPulse() {
    if (!this.#socket) return;
    if (!this.#heard) return this.#lose();
    this.#heard = false;
    if (this.#ready) this.#socket.send(JSON.stringify({ do: "ping" }));
  }

  #lose() {
    this.#hangUp();
    const delay = Math.min(FIRST_RETRY * 2 ** this.#failures++, LONGEST_RETRY);
    this.#retry = setTimeout(() => this.#open(), delay * (0.5 + Math.random()));
    this.#listener({ type: "lost" });
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket)
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#ready] = [null, false];
  }
}
