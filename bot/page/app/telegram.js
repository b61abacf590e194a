// The bridge to the Telegram client that holds the page: who opened it, its theme and size, and its haptics.

/** @typedef {Record<string, any>} EventData */

const launch = new URLSearchParams(location.hash.slice(1));
const query = new URLSearchParams(location.search);
const root = document.documentElement;
const client = /** @type {Window & Record<string, any>} */ (window);

export const initData = launch.get("tgWebAppData") ?? "";
const signed = new URLSearchParams(initData);
export const startParam =
  query.get("startapp") || query.get("tgWebAppStartParam") || signed.get("start_param");
/** @type {{id?: number, language_code?: string}} */
export const user = parsed(signed.get("user"));

/** Fires `back` for the client's back button, and `visibility` when `isVisible` may have changed. */
export const events = new EventTarget();
let isMinimised = false;

export function isVisible() {
  return !document.hidden && !isMinimised;
}

/** @param {unknown} text */
function parsed(text) {
  try {
    return JSON.parse(String(text)) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @param {EventData} data
 * @param {string} since The first version of the client that knows this event.
 */
function send(name, data = {}, since = "6.0") {
  const version = launch.get("tgWebAppVersion") ?? "6.0";
  if (version.localeCompare(since, "en", { numeric: true }) < 0) return;
  if (client.TelegramWebviewProxy) client.TelegramWebviewProxy.postEvent(name, JSON.stringify(data));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType: name, eventData: data }), "*");
}

/**
 * @param {string} name
 * @param {EventData} data
 */
function receive(name, data) {
  if (name === "theme_changed") applyTheme(data.theme_params ?? {});
  else if (name === "safe_area_changed") applyInsets("safe", data);
  else if (name === "content_safe_area_changed") applyInsets("content-safe", data);
  else if (name === "back_button_pressed") events.dispatchEvent(new Event("back"));
  else if (name === "viewport_changed" && data.is_state_stable && data.height) {
    root.style.setProperty("--tg-height", `${data.height}px`);
  } else if (name === "visibility_changed") {
    isMinimised = !data.is_visible;
    events.dispatchEvent(new Event("visibility"));
  }
}

/** @param {Record<string, string>} colours */
function applyTheme(colours) {
  for (const [name, colour] of Object.entries(colours)) {
    root.style.setProperty(`--tg-${name.replaceAll("_", "-")}`, colour);
  }
  const [red, green, blue] = (colours.bg_color?.match(/\w\w/g) ?? []).map((hex) => Number.parseInt(hex, 16));
  const isDark = colours.bg_color
    ? 0.3 * red + 0.59 * green + 0.11 * blue < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "dark" : "light";
}

/**
 * @param {string} area
 * @param {EventData} insets
 */
function applyInsets(area, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--tg-${area}-${side}`, `${insets[side] ?? 0}px`);
  }
}

export function greetClient() {
  client.Telegram = { WebView: { receiveEvent: receive } };
  client.TelegramGameProxy = { receiveEvent: receive };
  addEventListener("message", (message) => {
    if (message.source !== parent) return;
    const { eventType, eventData } = parsed(message.data);
    receive(eventType, eventData ?? {});
  });
  document.addEventListener("visibilitychange", () => events.dispatchEvent(new Event("visibility")));
  applyTheme(parsed(launch.get("tgWebAppThemeParams")));
  if (parent !== window) send("iframe_ready");
  send("web_app_request_theme");
  send("web_app_request_viewport");
  send("web_app_request_safe_area", {}, "8.0");
  send("web_app_request_content_safe_area", {}, "8.0");
  // Otherwise dragging a card downwards would minimise the page.
  send("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }, "7.7");
  showBackButton(false); // a client may keep it through a reload
  send("web_app_expand");
  send("web_app_ready");
}

/** @param {boolean} isShown */
export function showBackButton(isShown) {
  send("web_app_setup_back_button", { is_visible: isShown }, "6.1");
}

/** @param {string} url An address at t.me. */
export function openInTelegram(url) {
  const { pathname, search } = new URL(url);
  send("web_app_open_tg_link", { path_full: pathname + search }, "6.1");
}

export function closePage() {
  send("web_app_close");
}

const HAPTICS = {
  lift: { type: "selection_change" },
  move: { type: "impact", impact_style: "light" },
  call: { type: "impact", impact_style: "heavy" },
  turn: { type: "notification", notification_type: "success" },
  refusal: { type: "notification", notification_type: "error" },
};

/** @param {keyof typeof HAPTICS} occasion */
export function vibrate(occasion) {
  send("web_app_trigger_haptic_feedback", HAPTICS[occasion], "6.1");
}
