// The socket by which the bot says that the table has changed. It opens again by itself.

/** @import { Table } from "./api.js" */
import { initData } from "./telegram.js";
import { REOPEN_LONGEST_MS, REQUEST_TIMEOUT_MS, retryDelay, SOCKET_SETTLED_MS } from "./timing.js";

const ADDRESS = document.body.dataset.socket;

export class TableSocket {
  /** What the bot calls this socket. Empty until the bot has accepted it. */
  id = "";
  #key = "";
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #acceptedAt = 0;
  #onNews;

  /** @param {(table?: Table) => void} onNews Called when the table has changed, or may have unannounced. */
  constructor(onNews) {
    this.#onNews = onNews;
  }

  /** @param {string} key The table to listen to, or empty for none. */
  listenTo(key) {
    if (!ADDRESS || key === this.#key) return;
    this.#key = key;
    this.#failures = 0;
    this.#close();
    if (key) this.#open(ADDRESS);
  }

  /** Give this socket up, and open another in a while. */
  reopen() {
    const wasAccepted = Boolean(this.id);
    if (wasAccepted && Date.now() > this.#acceptedAt + SOCKET_SETTLED_MS) this.#failures = 0;
    this.#close();
    if (ADDRESS && this.#key)
      this.#timer = setTimeout(() => this.#open(ADDRESS), retryDelay(this.#failures++, REOPEN_LONGEST_MS));
    if (wasAccepted) this.#onNews();
  }

  /** @param {string} address */
  #open(address) {
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.reopen(), REQUEST_TIMEOUT_MS);
    socket.onopen = () => socket.send(JSON.stringify({ initData, key: this.#key }));
    socket.onclose = () => this.reopen();
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.socket) {
        clearTimeout(this.#timer);
        [this.id, this.#acceptedAt] = [frame.socket, Date.now()];
      }
      if (frame.socket || frame.changed) this.#onNews(frame.table);
      else this.reopen(); // API Gateway's own word that the bot could not be called
    };
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    [this.#socket, this.id] = [null, ""];
  }
}
