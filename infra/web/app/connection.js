// Calls to the bot: polls for the table while the page is visible, and tries again after a failure.

/** @import { Action, Event as DealEvent, Refusal, Table } from "./api.js" */
import { events, initData, isVisible } from "./telegram.js";
import { pollInterval, REQUEST_TIMEOUT_MS, retryDelay } from "./timing.js";

/**
 * @typedef {{status: number, etag: string | null, body: any}} Reply
 *
 * @typedef {object} Listener
 * @property {(table: Table) => void} onTable Its deal has every event so far.
 * @property {(isLost: boolean) => void} onLink
 * @property {(status: number, refusal: Partial<Refusal>) => void} onShutOut Nothing follows this.
 */

const ID_LIMIT = 2 ** 48;

export class Connection {
  #listener;
  #path = "../api/table";
  /** @type {Table | null} */
  #table = null;
  /** @type {string | null} */
  #etag = null;
  #actionsAnswered = 0;
  #changedAt = Date.now();
  #crowdedAt = 0;
  #clockOffset = 0;
  /** @type {Set<() => void>} */
  #sleepers = new Set();
  /** @type {Map<string, object>} */
  #latestQuestions = new Map();
  key = "";

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#wake());
    addEventListener("pagehide", () => this.#sayAway());
    events.addEventListener("visibility", () => (isVisible() ? this.#wake() : this.#sayAway()));
  }

  /** The bot's clock, in seconds. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /**
   * Follow a table until the bot refuses to show it.
   * @param {string | null} key Null for the person's own table.
   */
  async follow(key) {
    const found = key ? { status: 200, body: { key } } : await this.request(this.#path);
    if (found.status !== 200) return this.#listener.onShutOut(found.status, found.body);
    this.key = found.body.key;
    this.#path += `/${encodeURIComponent(this.key)}`;
    for (;;) {
      const [startedAt, actionsAnswered] = [Date.now(), this.#actionsAnswered];
      const reply = await this.request(this.#path + this.#eventsKnown(), { etag: this.#etag });
      if (reply.status >= 400) return this.#listener.onShutOut(reply.status, reply.body);
      // A lobby changes without a new turn, so a poll that an action overtook may be out of date.
      if (reply.status === 200 && actionsAnswered === this.#actionsAnswered)
        this.#accept(reply.body, reply.etag);
      if (!isVisible()) this.#sayAway(); // this poll may have come after the last word of it
      await this.#rest(startedAt);
    }
  }

  /**
   * Every try carries the same id, so the bot counts the action once.
   * @param {Action} action
   * @returns {Promise<Partial<Refusal> | null>}
   */
  async act(action) {
    const body = { ...action.body, id: Math.floor(Math.random() * ID_LIMIT) };
    const reply = await this.request(`${this.#path}/${action.route}${this.#eventsKnown()}`, { body });
    this.#actionsAnswered++;
    const table = reply.status === 200 ? reply.body : reply.body.table;
    if (table) this.#accept(table, reply.etag);
    this.#wake();
    return reply.status === 200 ? null : reply.body;
  }

  /**
   * Ask something that changes nothing. The answer is null if it was refused, or was asked again meanwhile.
   * @param {string} route
   * @param {object} [body]
   */
  async ask(route, body) {
    const question = {};
    this.#latestQuestions.set(route, question);
    const isWanted = () => this.#latestQuestions.get(route) === question;
    const reply = await this.request(`${this.#path}/${route}`, { body, isWanted });
    return reply.status === 200 && isWanted() ? reply.body : null;
  }

  /**
   * Call until there is an answer other than a 429 or a 5xx.
   * @param {string} url
   * @param {{body?: object, etag?: string | null, isWanted?: () => boolean}} options
   * @returns {Promise<Reply>}
   */
  async request(url, { body, etag, isWanted = () => true } = {}) {
    for (let failures = 0; ; failures++) {
      while (!isVisible()) await this.#sleep();
      if (!isWanted()) return { status: 0, etag: null, body: {} };
      const reply = await call(url, body, etag).catch(() => null);
      if (reply?.status === 429) this.#crowdedAt = Date.now();
      const isAnswered = reply !== null && reply.status !== 429 && reply.status < 500;
      this.#listener.onLink(!isAnswered);
      if (isAnswered) return reply;
      await this.#sleep(retryDelay(failures));
    }
  }

  #eventsKnown() {
    const deal = this.#table?.deal;
    return deal ? `?deal=${deal.id}&events=${deal.events.length}` : "";
  }

  /**
   * @param {Table} table
   * @param {string | null} etag
   */
  #accept(table, etag) {
    const known = this.#table;
    if (known && table.turn < known.turn) return;
    if (table.deal && table.deal.id === known?.deal?.id) {
      table.deal.events = joined(known.deal.events, table.deal.events);
    }
    this.#table = table;
    this.#etag = etag;
    this.#clockOffset = table.now - Date.now() / 1000;
    // An ETag also lapses with time, and with changes that are not this person's to see.
    if (JSON.stringify({ ...known, now: table.now }) === JSON.stringify(table)) return;
    this.#changedAt = Date.now();
    this.#listener.onTable(table);
  }

  /**
   * Wait for the next poll. An action can bring it nearer, since it may end one's own turn.
   * @param {number} lastPollAt
   */
  async #rest(lastPollAt) {
    for (;;) {
      const now = Date.now();
      const interval = pollInterval(this.#table, now - this.#changedAt, now - this.#crowdedAt);
      if (now >= lastPollAt + interval || now < lastPollAt) return;
      await this.#sleep(lastPollAt + interval - now);
    }
  }

  /**
   * @param {number} [ms] Without it, until woken.
   * @returns {Promise<void>}
   */
  #sleep(ms) {
    return new Promise((resolve) => {
      const wake = () => {
        this.#sleepers.delete(wake);
        resolve();
      };
      this.#sleepers.add(wake);
      if (ms !== undefined) setTimeout(wake, ms);
    });
  }

  #wake() {
    for (const wake of this.#sleepers) wake();
  }

  /** So that the hand in the chat is brought up to date at once. */
  #sayAway() {
    if (this.#table && this.#table.me !== null) call(`${this.#path}/away`, {}).catch(() => null);
  }
}

/**
 * @param {DealEvent[]} known
 * @param {DealEvent[]} latest
 */
function joined(known, latest) {
  return [...known.slice(0, latest[0]?.number), ...latest];
}

/**
 * @param {string} url
 * @param {object} [body]
 * @param {string | null} [etag]
 * @returns {Promise<Reply>}
 */
async function call(url, body, etag) {
  const headers = new Headers({ Authorization: `tma ${initData}` });
  if (body) headers.set("Content-Type", "application/json");
  if (etag) headers.set("If-None-Match", etag);
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), REQUEST_TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers,
      body: body && JSON.stringify(body),
      keepalive: Boolean(body),
      signal: giveUp.signal,
    });
    const content = response.status === 200 ? response.json() : response.json().catch(() => ({}));
    return { status: response.status, etag: response.headers.get("ETag"), body: await content };
  } finally {
    clearTimeout(timer);
  }
}
