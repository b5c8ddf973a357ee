import { ApiError } from "../app/api.js";
import { language } from "../app/i18n.js";
import { randomHex, token } from "../app/identity.js";
import { onSettingsChange } from "../app/settings.js";
import { numbering } from "../board/labels.js";

/** @import { ClientMessage, Receipt, ServerMessage } from "../app/schema.js" */
/** @typedef {ServerMessage | {type: "lost"}} Message "lost" says that the connection dropped. */
/**
 * A command without its key, which is added when it is sent.
 * @template [M=ClientMessage]
 * @typedef {M extends {key: string} ? Omit<M, "key"> : never} Command
 */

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
  /** @type {Map<string, {text: string, resolve: (receipt: Receipt) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  #ready = false;
  #heard = true;
  #failures = 0;
  #retry = 0;
  #numbering = "";
  #address;
  #listener;

  /**
   * @param {string} table
   * @param {(message: Message) => void} listener
   * @param {AbortSignal} signal
   */
  constructor(table, listener, signal) {
    this.#address = `${location.origin.replace(/^http/, "ws")}/api/tables/${table}/socket`;
    this.#listener = listener;
    const heartbeat = setInterval(() => this.#checkAlive(), HEARTBEAT);
    addEventListener("online", () => this.#open(), { signal });
    onSettingsChange(() => numbering() !== this.#numbering && this.#open(), signal);
    addEventListener("offline", () => this.#lose(), { signal });
    signal.addEventListener("abort", () => (clearInterval(heartbeat), this.#close()));
    this.#open();
  }

  /**
   * Resolves when the server has stored the command.
   * @param {Command} command
   * @returns {Promise<Receipt>}
   */
  send(command) {
    const key = randomHex(12);
    const text = JSON.stringify({ ...command, key });
    if (this.#ready) this.#socket?.send(text);
    return new Promise((resolve, reject) => this.#unanswered.set(key, { text, resolve, reject }));
  }

  #open() {
    this.#close();
    this.#numbering = numbering();
    const query = `lang=${language}&numbering=${this.#numbering}`;
    const socket = (this.#socket = new WebSocket(`${this.#address}?${query}`));
    this.#heard = true;
    socket.onopen = () => socket.send(JSON.stringify({ token: token(), screen: true }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heard = true;
    if (message.type === "table" && !this.#ready) {
      [this.#ready, this.#failures] = [true, 0];
      for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
    }
    const key = (message.type === "update" ? message.ack : "key" in message && message.key) || "";
    const command = this.#unanswered.get(key);
    this.#unanswered.delete(key);
    if (!command || message.type === "update") this.#listener(message);
    if (message.type === "error") command?.reject(new ApiError(message));
    else if (message.type === "ack") command?.resolve(message);
    else if (message.type === "update")
      command?.resolve({ seq: message.state.seq, repeated: false });
  }

  /** A connection can die without closing, as when a phone changes network. */
  #checkAlive() {
    if (!this.#socket) return;
    if (!this.#heard) return this.#lose();
    this.#heard = false;
    if (this.#ready) this.#socket.send(JSON.stringify({ do: "ping" }));
  }

  #lose() {
    this.#close();
    const delay = Math.min(FIRST_RETRY * 2 ** this.#failures++, LONGEST_RETRY);
    this.#retry = setTimeout(() => this.#open(), delay * (0.5 + Math.random()));
    this.#listener({ type: "lost" });
  }

  #close() {
    clearTimeout(this.#retry);
    if (this.#socket)
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#ready] = [null, false];
  }
}
