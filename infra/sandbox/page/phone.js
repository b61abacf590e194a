// One person's phone: two chats, a composer, the bot's replies to taps, and the Mini App that is open.

import { Chat } from "./chat.js";
import { changed, drawAvatar, element, find, fromTemplate, targetOf } from "./dom.js";
import { MiniApp } from "./mini-app.js";

/** @import { Act, Button, Person, Snapshot } from "./snapshot.js" */

const TOAST_MS = 3000;

export class Phone {
  /** @type {Act} */
  #act;
  #state;
  #input;
  #picker;
  #menuButton;
  /** @type {MiniApp | undefined} */
  #app;
  /** @type {number | undefined} */
  #toastTimer;

  /**
   * `act` sends an action to the server, and resolves to the bot's answer if it was a tap.
   * @param {Person} person
   * @param {Snapshot} state
   * @param {Act} act
   */
  constructor(person, state, act) {
    this.#state = state;
    this.#menuButton = person.menuButton;
    this.#act = (action, path) => act({ person: person.id, chat: this.chat.name, ...action }, path);
    this.node = fromTemplate("phone");
    this.node.setAttribute("aria-label", `${person.name}'s phone`);
    this.#part(".owner-name").textContent = `${person.name}’s phone`;
    drawAvatar(this.#part(".owner .avatar"), person);
    this.#input = /** @type {HTMLInputElement} */ (this.#part("input"));
    this.#picker = /** @type {HTMLSelectElement} */ (this.#part(".language"));
    this.#picker.append(...Object.entries(state.languages).map(([code, name]) => new Option(name, code)));

    this.group = new Chat("group", person.id, (...tap) => this.#tap(...tap));
    this.private = new Chat("private", person.id, (...tap) => this.#tap(...tap));
    this.chat = this.group;
    this.#part(".chats").append(this.group.node, this.private.node);
    this.#listen();
  }

  get #otherChat() {
    return this.chat === this.group ? this.private : this.group;
  }

  /**
   * @param {Person} person
   * @param {Snapshot} state
   */
  update(person, state) {
    this.#state = state;
    this.#menuButton = person.menuButton;
    if (changed(this.#picker, person.language)) this.#picker.value = person.language;
    this.group.update(person.chats.group);
    this.private.update(person.chats.private);
    this.#part(".private .welcome").hidden = this.private.messages.length > 0;
    this.#part(".private .welcome p").textContent = state.bot.description;
    this.#open(this.chat);
  }

  /** @param {boolean} shown */
  invite(shown) {
    this.#part(".first-move").hidden = !shown;
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, this.node);
  }

  #listen() {
    const input = this.#input;
    const menu = this.#part(".menu");
    this.#picker.onchange = () => this.#act({ do: "language", language: this.#picker.value });
    this.#part(".switch").onclick = () => this.#open(this.#otherChat);
    this.#part(".pinned").onclick = () => this.chat.showPinned();
    this.#part(".first-move").onclick = () => this.#command("/thirteen");
    this.#part(".private .welcome button").onclick = () => this.#command("/start");
    this.#part(".alert button").onclick = () => (this.#part(".alert").hidden = true);
    this.#part(".menu-button").onclick = () => this.#offerCommands(menu.hidden ? "/" : "");
    this.#part(".app-button").onclick = () => this.#openApp(this.#menuButton);
    input.oninput = () => this.#offerCommands(input.value);
    this.#part(".composer").onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) this.#act({ do: "say", text: input.value });
      input.value = "";
      menu.hidden = true;
    };
    this.node.onkeydown = ({ key }) => {
      if (key === "Escape") menu.hidden = this.#part(".alert").hidden = true;
    };
    this.node.onclick = (event) => {
      if (!targetOf(event, ".composer")) menu.hidden = true;
      const link = targetOf(event, ".text a");
      if (!link) return;
      event.preventDefault();
      if (link.dataset.command) this.#command(link.dataset.command);
      else if (link.dataset.url) this.#follow(link.dataset.url);
    };
  }

  /** @param {Chat} chat */
  #open(chat) {
    const { bot, group, people } = this.#state;
    const inGroup = chat === this.group;
    this.chat = chat;
    chat.node.hidden = false;
    chat.markRead();
    this.#otherChat.node.hidden = true;
    drawAvatar(this.#part(".bar .avatar"), inGroup ? { id: 2, name: group } : { bot: true });
    this.#part(".title").textContent = inGroup ? group : bot.name;
    this.#part(".subtitle").textContent = inGroup ? `${people.length + 1} members` : "bot";
    this.#part(".switch-label").textContent = inGroup ? "Private chat" : "Group";
    this.#part(".pinned").hidden = !chat.pinned;
    this.#part(".pinned span").textContent = chat.pinned?.text ?? "";
    const opensApp = !inGroup && Boolean(this.#menuButton.web_app);
    this.#part(".menu-button").hidden = opensApp;
    Object.assign(this.#part(".app-button"), { textContent: this.#menuButton.text, hidden: !opensApp });
    const unread = this.#otherChat.unread;
    Object.assign(this.#part(".badge"), { textContent: unread, hidden: !unread });
  }

  /** @param {string} typed */
  #offerCommands(typed) {
    const offered = this.chat.menu.filter(
      ({ command }) => typed && `/${command}`.startsWith(typed.toLowerCase()),
    );
    const entries = offered.map(({ command, description }) => {
      const onclick = () => {
        this.#input.value = "";
        this.#command(`/${command}`);
      };
      return element(
        "button",
        { onclick },
        element("b", {}, `/${command}`),
        element("span", {}, description),
      );
    });
    this.#part(".menu").replaceChildren(...entries);
    this.#part(".menu").hidden = !entries.length;
  }

  /** @param {string} command */
  #command(command) {
    const bare = this.chat === this.group && !command.includes("@");
    this.#act({ do: "say", text: bare ? `${command}@${this.#state.bot.username}` : command });
  }

  /**
   * @param {number} message
   * @param {Button} button
   * @param {HTMLElement} key
   */
  async #tap(message, button, key) {
    if (button.web_app) return this.#openApp(button);
    if (button.url) return this.#follow(button.url);
    this.#part(".toast").hidden = true;
    key.classList.add("waiting");
    const answer = await this.#act({ do: "tap", message, data: button.callback_data });
    key.classList.remove("waiting");
    if (answer?.url) this.#follow(answer.url);
    else if (answer?.text && answer.alert) this.#alert(answer.text);
    else if (answer?.text) this.#toast(answer.text);
  }

  /** @param {string} url */
  #follow(url) {
    if (url.startsWith("tg://user")) return;
    if (url.startsWith("https://t.me/c/")) return this.#open(this.group);
    const [, username, kind] = url.match(/^(?:https?:\/\/)?t\.me\/(\w+)(?:\?(\w+).*)?$/) ?? [];
    if (url.startsWith("https://t.me/c/")) {
      this.#open(this.group);
    } else if (username?.toLowerCase() !== this.#state.bot.username.toLowerCase()) {
      this.#toast(`This link leads out of the sandbox: ${url}`);
    } else if (kind === "startapp") {
      this.#openApp({ url });
    } else if (kind === "startgroup") {
      this.#open(this.group);
      this.#toast("The bot is already in this group.");
    } else {
      this.#open(this.private);
      if (kind === "start") this.#act({ do: "follow", url });
    }
  }

  /** @param {Partial<Button>} button */
  async #openApp(button) {
    const answer = await this.#act({ button }, "open");
    if (answer?.text) this.#toast(answer.text);
    if (!answer?.url) return;
    this.#app?.close();
    this.#app = new MiniApp(answer.url, this.#state.bot.name, {
      cover: (covered) => {
        for (const part of [".bar", ".pinned", ".chats", ".first-move", ".menu", ".composer"])
          this.#part(part).inert = covered;
      },
      follow: (url) => this.#follow(url),
    });
    this.#part(".screen").append(this.#app.node);
  }

  /** @param {string} text */
  #toast(text) {
    const toast = Object.assign(this.#part(".toast"), { textContent: text, hidden: false });
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  /** @param {string} text */
  #alert(text) {
    this.#part(".alert p").textContent = text;
    this.#part(".alert").hidden = false;
    this.#part(".alert button").focus();
  }
}
