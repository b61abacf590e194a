// One person's phone: two chats, a composer, and the bot's replies to taps.

import { Chat } from "./chat.js";
import { changed, drawAvatar, element, fromTemplate } from "./dom.js";

const TOAST_MS = 3000;

export class Phone {
  #act;
  #state;
  #toastTimer;

  /** `act` sends an action to the server, and resolves to the bot's answer if it was a tap. */
  constructor(person, act) {
    this.#act = (action) => act({ person: person.id, chat: this.chat.name, ...action });
    this.node = fromTemplate("phone");
    this.node.setAttribute("aria-label", `${person.name}'s phone`);
    this.#part(".owner-name").textContent = `${person.name}’s phone`;
    drawAvatar(this.#part(".owner .avatar"), person);

    this.group = new Chat("group", person.id, (...tap) => this.#tap(...tap));
    this.private = new Chat("private", person.id, (...tap) => this.#tap(...tap));
    this.chat = this.group;
    this.#part(".chats").append(this.group.node, this.private.node);
    this.#listen();
  }

  get #otherChat() {
    return this.chat === this.group ? this.private : this.group;
  }

  update(person, state) {
    this.#state = state;
    const picker = this.#part(".language");
    if (!picker.length) picker.append(...Object.entries(state.languages).map(([code, name]) => new Option(name, code)));
    if (changed(picker, person.language)) picker.value = person.language;
    this.group.update(person.chats.group);
    this.private.update(person.chats.private);
    this.#part(".private .welcome").hidden = this.private.messages.length > 0;
    this.#part(".private .welcome p").textContent = state.bot.description;
    this.#open(this.chat);
  }

  invite(shown) {
    this.#part(".first-move").hidden = !shown;
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  #listen() {
    const input = this.#part("input");
    const menu = this.#part(".menu");
    this.#part(".language").onchange = ({ target }) => this.#act({ do: "language", language: target.value });
    this.#part(".switch").onclick = () => this.#open(this.#otherChat);
    this.#part(".first-move").onclick = () => this.#command("/thirteen");
    this.#part(".private .welcome button").onclick = () => this.#command("/start");
    this.#part(".alert button").onclick = () => (this.#part(".alert").hidden = true);
    this.#part(".menu-button").onclick = () => this.#offerCommands(menu.hidden ? "/" : "");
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
      if (!event.target.closest(".composer")) menu.hidden = true;
      const link = event.target.closest(".text a");
      if (!link) return;
      event.preventDefault();
      if (link.dataset.command) this.#command(link.dataset.command);
      else this.#follow(link.dataset.url);
    };
  }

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
    const unread = this.#otherChat.unread;
    Object.assign(this.#part(".badge"), { textContent: unread, hidden: !unread });
  }

  #offerCommands(typed) {
    const offered = this.chat.menu.filter(({ command }) => typed && `/${command}`.startsWith(typed.toLowerCase()));
    const entries = offered.map(({ command, description }) => {
      const onclick = () => {
        this.#part("input").value = "";
        this.#command(`/${command}`);
      };
      return element("button", { onclick }, element("b", {}, `/${command}`), element("span", {}, description));
    });
    this.#part(".menu").replaceChildren(...entries);
    this.#part(".menu").hidden = !entries.length;
  }

  #command(command) {
    const bare = this.chat === this.group && !command.includes("@");
    this.#act({ do: "say", text: bare ? `${command}@${this.#state.bot.username}` : command });
  }

  async #tap(message, button, key) {
    if (button.url) return this.#follow(button.url);
    this.#part(".toast").hidden = true;
    key.classList.add("waiting");
    const answer = await this.#act({ do: "tap", message, data: button.callback_data });
    key.classList.remove("waiting");
    if (answer?.url) this.#follow(answer.url);
    else if (answer?.text && answer.alert) this.#alert(answer.text);
    else if (answer?.text) this.#toast(answer.text);
  }

  #follow(url) {
    if (url.startsWith("tg://user")) return;
    const [, username, kind] = url.match(/^(?:https?:\/\/)?t\.me\/(\w+)(?:\?(\w+).*)?$/) ?? [];
    if (username?.toLowerCase() !== this.#state.bot.username.toLowerCase()) {
      this.#toast(`This link leads out of the sandbox: ${url}`);
    } else if (kind === "startgroup") {
      this.#open(this.group);
      this.#toast("The bot is already in this group.");
    } else {
      this.#open(this.private);
      if (kind === "start") this.#act({ do: "follow", url });
    }
  }

  #toast(text) {
    const toast = Object.assign(this.#part(".toast"), { textContent: text, hidden: false });
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  #alert(text) {
    this.#part(".alert p").textContent = text;
    this.#part(".alert").hidden = false;
    this.#part(".alert button").focus();
  }
}
