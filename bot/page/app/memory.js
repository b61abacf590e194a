// What the page keeps on this device. A browser may refuse to keep anything, and then it is just forgotten.

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}

/** A switch in the menu, which is remembered. */
export class Preference {
  /**
   * @param {string} name
   * @param {boolean} isUsuallyOn
   */
  constructor(name, isUsuallyOn) {
    this.name = name;
    /** @type {boolean} */
    this.isOn = recall(name) ?? isUsuallyOn;
  }

  toggle() {
    this.isOn = !this.isOn;
    remember(this.name, this.isOn);
  }
}
