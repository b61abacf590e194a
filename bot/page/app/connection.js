// Calls to the bot: follows the table by its socket, or else by polls, while the page is visible; and tries again
// after a failure.

/** @import { Action, Event as DealEvent, Refusal, Table } from "./api.js" */
import { TableSocket } from "./socket.js";
import { events, initData, isVisible } from "./telegram.js";
import { POLL_PUSHED_MS, pollInterval, REQUEST_TIMEOUT_MS, retryDelay, SLOW_MS } from "./timing.js";

/**
 * @typedef {{status: number, etag: string | null, body: any}} Reply
 *
 * @typedef {object} Listener
 * @property {(table: Table, isLive: boolean) => void} onTable Its deal has every event so far. It is not
 *   live if the page was closed or hidden when it changed.
 * @property {(table: Table, isLive: boolean) => void} onReactions They are no reason to draw the table again.
 * @property {(trouble: "sending" | "reconnecting" | null) => void} onLink
 * @property {(status: number, refusal: Partial<Refusal>) => void} onShutOut Nothing follows this.
 */

const TABLES = "../api/table";
const ID_LIMIT = 2 ** 48;

export class Connection {
  #listener;
  /** @type {Table | null} */
  #table = null;
  /** @type {string | null} */
  #etag = null;
  #pollsAnswered = 0;
  #actionsOut = 0;
  #actionsAnswered = 0;
  #changedAt = Date.now();
  #crowdedAt = 0;
  #clockOffset = 0;
  #isLive = false;
  #isLost = false;
  #hasNews = false;
  #socket = new TableSocket((table) => this.#onNews(table));
  #slowCalls = 0;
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
    events.addEventListener("visibility", () => {
      if (isVisible()) return this.#wake();
      this.#isLive = false;
      this.#sayAway();
      this.#socket.listenTo("");
    });
  }

  get #path() {
    return `${TABLES}/${encodeURIComponent(this.key)}`;
  }

  /** The bot's clock, in seconds. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /**
   * Follow a table until the bot refuses to show it.
   * @param {string | null} key Null for whichever table the person most likely wants, which may change.
   */
  async follow(key) {
    this.key = key ?? "";
    for (;;) {
      if (!key && (!this.#isLive || this.#table?.phase === "idle")) {
        const found = await this.request(TABLES);
        if (found.status !== 200) return this.#shutOut(found);
        if (found.body.key !== this.key) [this.#table, this.#etag, this.#isLive] = [null, null, false];
        this.key = found.body.key;
      }
      const [startedAt, actionsAnswered, wasTold] = [Date.now(), this.#actionsAnswered, this.#hasNews];
      this.#hasNews = false;
      const reply = await this.request(this.#path + this.#eventsKnown(), { etag: this.#etag });
      if (reply.status >= 400) return this.#shutOut(reply);
      this.#socket.listenTo(isVisible() ? this.key : "");
      // A lobby changes without a new turn, so a poll that an action overtook may be out of date.
      if (actionsAnswered !== this.#actionsAnswered) this.#hasNews = true;
      else if (reply.status === 200) {
        this.#pollsAnswered++;
        const isLater = this.#table && reply.body.turn > this.#table.turn;
        const wasMissed = isLater && !wasTold && !this.#hasNews && !this.#actionsOut;
        this.#accept(reply.body, reply.etag);
        if (this.#socket.id && wasMissed) this.#socket.reopen();
      }
      this.#isLive = isVisible();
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
    const body = { ...action.body, id: Math.floor(Math.random() * ID_LIMIT), socket: this.#socket.id };
    const [key, pollsAnswered] = [this.key, this.#pollsAnswered];
    this.#actionsOut++;
    const reply = await this.request(`${this.#path}/${action.route}${this.#eventsKnown()}`, { body });
    this.#actionsOut--;
    this.#actionsAnswered++;
    if (pollsAnswered !== this.#pollsAnswered) this.#hasNews = true; // it may have been newer than this reply
    const table = reply.status === 200 ? reply.body : reply.body.table;
    if (table && key === this.key) this.#accept(table, reply.etag);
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
      const calling = call(url, body, etag).catch(() => null);
      if (body) this.#sayIfSlow(calling);
      const reply = await calling;
      if (reply?.status === 429) this.#crowdedAt = Date.now();
      const isAnswered = reply !== null && reply.status !== 429 && reply.status < 500;
      this.#isLost = !isAnswered;
      this.#showLink();
      if (isAnswered) return reply;
      await this.#sleep(retryDelay(failures));
    }
  }

  /** @param {Promise<unknown>} calling */
  async #sayIfSlow(calling) {
    const slow = new Promise((resolve) => setTimeout(resolve, SLOW_MS, "slow"));
    if ((await Promise.race([calling, slow])) !== "slow") return;
    this.#slowCalls++;
    this.#showLink();
    await calling;
    this.#slowCalls--;
    this.#showLink();
  }

  /** @param {Reply} reply */
  #shutOut({ status, body }) {
    this.#socket.listenTo("");
    this.#listener.onShutOut(status, body);
  }

  /** @param {Table} [table] Its deal has only the latest events, so after a lost frame it is of no use. */
  #onNews(table) {
    const [known, deal] = [this.#table, table?.deal];
    const eventsKnown = known?.deal && known.deal.id === deal?.id ? known.deal.eventCount : 0;
    const eventsLeftOut = deal ? deal.eventCount - deal.events.length : 0;
    if (table && known && table.turn <= known.turn) return;
    if (table && known && eventsLeftOut <= eventsKnown) return this.#accept(table, null);
    this.#hasNews = true;
    this.#wake();
  }

  #showLink() {
    this.#listener.onLink(this.#isLost ? "reconnecting" : this.#slowCalls ? "sending" : null);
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
    this.#listener.onReactions(table, this.#isLive);
    // An ETag also lapses with time, and with changes that are not this person's to see.
    if (known && digest(known) === digest(table)) return;
    this.#changedAt = Date.now();
    this.#listener.onTable(table, this.#isLive);
  }

  /**
   * Wait for the next poll. An action can bring it nearer, since it may end one's own turn.
   * @param {number} lastPollAt
   */
  async #rest(lastPollAt) {
    for (;;) {
      const now = Date.now();
      const interval =
        this.#socket.id && this.#table?.phase !== "idle"
          ? POLL_PUSHED_MS
          : pollInterval(this.#table, now - this.#changedAt, now - this.#crowdedAt);
      if (now >= lastPollAt + interval || now < lastPollAt || this.#hasNews || !this.#isLive) return;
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
    if (this.#table && this.#table.me !== null)
      call(`${this.#path}/away`, { socket: this.#socket.id }).catch(() => null);
  }
}

/** @param {Table} table */
function digest(table) {
  return JSON.stringify({ ...table, now: 0, reactions: table.reactions.offered });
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
