// A Mini App on one phone: its frame, and the Telegram client's side of their conversation.

import { element, find, fromTemplate } from "./dom.js";

/** @typedef {Record<string, any>} EventData */

const VERSION = "8.0";
const HAPTIC_SHOWN_MS = 900;
const NO_INSETS = { top: 0, bottom: 0, left: 0, right: 0 };
/** Room for the bar that phone.css draws at the foot of the screen. */
const SAFE_AREA = { ...NO_INSETS, bottom: 14 };

/** Telegram's theme parameters, each light and dark. */
const COLOURS = {
  bg_color: ["#ffffff", "#1e2a36"],
  secondary_bg_color: ["#f0f0f0", "#151e27"],
  section_bg_color: ["#ffffff", "#1e2a36"],
  header_bg_color: ["#ffffff", "#1e2a36"],
  bottom_bar_bg_color: ["#f0f0f0", "#151e27"],
  section_separator_color: ["#d9d9d9", "#0d1218"],
  text_color: ["#15202b", "#f1f5f8"],
  hint_color: ["#82868a", "#7d8b99"],
  subtitle_text_color: ["#82868a", "#7d8b99"],
  link_color: ["#2678b6", "#6cb6f5"],
  accent_text_color: ["#1c93e3", "#6cb6f5"],
  section_header_text_color: ["#3a95d5", "#79c4fc"],
  destructive_text_color: ["#cc2929", "#ee686f"],
  button_color: ["#2481cc", "#2481cc"],
  button_text_color: ["#ffffff", "#ffffff"],
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function themeParams() {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === "dark" : prefersDark.matches;
  return Object.fromEntries(Object.entries(COLOURS).map(([name, pair]) => [name, pair[Number(isDark)]]));
}

export class MiniApp {
  #frame;
  #origin;
  #phone;
  #closed = new AbortController();
  /** @type {number | undefined} */
  #hapticTimer;

  /**
   * @param {string} address Its fragment holds the initData.
   * @param {string} title
   * @param {{cover: (covered: boolean) => void, follow: (url: string) => void}} phone
   */
  constructor(address, title, phone) {
    const url = new URL(address);
    const theme = encodeURIComponent(JSON.stringify(themeParams()));
    url.hash += `&tgWebAppVersion=${VERSION}&tgWebAppPlatform=weba&tgWebAppThemeParams=${theme}`;
    this.#origin = url.origin;
    this.#phone = phone;
    this.#frame = element("iframe", { src: url.href, title });
    this.#frame.sandbox.add("allow-scripts", "allow-same-origin", "allow-forms");
    this.node = fromTemplate("mini-app");
    this.node.append(this.#frame);
    find(".app-title", this.node).textContent = title;
    this.#listen();
    phone.cover(true);
  }

  close() {
    this.#closed.abort();
    this.node.remove();
    this.#phone.cover(false);
  }

  #listen() {
    const { signal } = this.#closed;
    find(".app-back", this.node).onclick = () => this.#send("back_button_pressed");
    find(".app-minimise", this.node).onclick = () => this.#show(false);
    find(".app-restore", this.node).onclick = () => this.#show(true);
    find(".app-close", this.node).onclick = () => this.close();
    addEventListener("message", (message) => this.#receive(message), { signal });
    prefersDark.addEventListener("change", () => this.#sendTheme(), { signal });
    const theming = new MutationObserver(() => this.#sendTheme());
    theming.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    // Until it has loaded, the frame has no origin to send to.
    const resizing = new ResizeObserver(() => this.#frame.clientHeight && this.#sendViewport());
    this.#frame.onload = () => resizing.observe(this.#frame);
    signal.onabort = () => {
      theming.disconnect();
      resizing.disconnect();
    };
  }

  /** @param {boolean} shown */
  #show(shown) {
    this.node.classList.toggle("minimised", !shown);
    this.#phone.cover(shown);
    find(shown ? ".app-minimise" : ".app-restore", this.node).focus({ preventScroll: true });
    this.#send("visibility_changed", { is_visible: shown });
  }

  /** @param {MessageEvent} message */
  #receive({ source, origin, data }) {
    if (source !== this.#frame.contentWindow || origin !== this.#origin) return;
    const { eventType, eventData } = JSON.parse(data);
    this.#handlers[eventType]?.(eventData || {});
  }

  /** @type {Record<string, (data: EventData) => unknown>} */
  #handlers = {
    web_app_ready: () => this.node.removeAttribute("aria-busy"),
    web_app_close: () => this.close(),
    web_app_expand: () => this.#sendViewport(),
    web_app_request_viewport: () => this.#sendViewport(),
    web_app_request_theme: () => this.#sendTheme(),
    web_app_request_safe_area: () => this.#send("safe_area_changed", SAFE_AREA),
    web_app_request_content_safe_area: () => this.#send("content_safe_area_changed", NO_INSETS),
    web_app_setup_back_button: ({ is_visible }) => (find(".app-back", this.node).hidden = !is_visible),
    web_app_set_header_color: ({ color, color_key }) => this.#paintHeader(color ?? themeParams()[color_key]),
    web_app_trigger_haptic_feedback: (haptic) => this.#vibrate(haptic),
    web_app_open_tg_link: ({ path_full }) => {
      this.#show(false);
      this.#phone.follow(`https://t.me${path_full}`);
    },
  };

  /**
   * @param {string} eventType
   * @param {EventData} [eventData]
   */
  #send(eventType, eventData) {
    this.#frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), this.#origin);
  }

  #sendTheme() {
    this.#send("theme_changed", { theme_params: themeParams() });
  }

  #sendViewport() {
    const { clientHeight: height, clientWidth: width } = this.#frame;
    this.#send("viewport_changed", { height, width, is_expanded: true, is_state_stable: true });
  }

  /** @param {string} colour */
  #paintHeader(colour) {
    this.node.style.setProperty("--header", colour);
  }

  /**
   * A desk does not shake, so the header names each vibration for a moment, and keeps a list for tests.
   * @param {EventData} haptic
   */
  #vibrate({ type, impact_style, notification_type }) {
    const mark = find(".haptic", this.node);
    const name = impact_style ?? notification_type ?? type;
    Object.assign(mark, { textContent: `≋ ${name.replace("_change", "")}`, hidden: false });
    mark.dataset.felt = `${mark.dataset.felt} ${name}`.trim();
    clearTimeout(this.#hapticTimer);
    this.#hapticTimer = setTimeout(() => (mark.hidden = true), HAPTIC_SHOWN_MS);
  }
}
