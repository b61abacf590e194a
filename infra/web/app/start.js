// Starts the page, and loads it again if one of its files was refused. It imports nothing that could fail first.

const FIRST_WAIT_MS = 600;
const LONGEST_WAIT_MS = 15_000;

/** A browser remembers a failed import until the page is reloaded. The files that did arrive are cached. */
async function reloadWhenReachable() {
  for (let failures = Number(history.state ?? 0); ; failures++) {
    const wait = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, wait));
    const reply = await fetch(location.pathname, { cache: "no-store" }).catch(() => null);
    if (reply?.ok) {
      history.replaceState(failures + 1, "");
      location.reload();
      return;
    }
  }
}

/**
 * The module, or a reload of the page if it does not arrive.
 * @template Module
 * @param {Promise<Module>} loading
 * @returns {Promise<Module>}
 */
function loaded(loading) {
  return loading.catch(() => new Promise(reloadWhenReachable));
}

/** @param {HTMLLinkElement} link */
function hasArrived(link) {
  try {
    return Boolean(link.sheet?.cssRules.length);
  } catch {
    return false; // the rules of a sheet that never came may not be read
  }
}

const links = [...document.querySelectorAll("link")].filter((link) => link.rel === "stylesheet");
if (links.every(hasArrived)) loaded(import("./main.js")).then((main) => main.open(loaded));
else reloadWhenReachable();
