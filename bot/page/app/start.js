// Loads the page's styles and script, and asks again for one that is refused. It is written into the page
// itself, so it cannot be refused, and in syntax that is old enough to tell an old browser so.

(() => {
  const FIRST_WAIT_MS = 600;
  const LONGEST_WAIT_MS = 15000;

  /**
   * A browser remembers a module that failed, so each try has an address of its own.
   * @param {(folder: string) => Promise<unknown>} load
   * @returns {Promise<unknown>}
   */
  function untilLoaded(load, failures = 0) {
    const folder = `${document.body.dataset.version}${failures ? `-${failures}` : ""}/page/app`;
    const wait = Math.min(FIRST_WAIT_MS * (failures + 1), LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    return load(folder).catch(() =>
      new Promise((resolve) => setTimeout(resolve, wait)).then(() => untilLoaded(load, failures + 1)),
    );
  }

  /**
   * @param {string} tag
   * @param {Record<string, string>} properties
   */
  function add(tag, properties) {
    return new Promise((onload, onerror) => {
      document.head.appendChild(Object.assign(document.createElement(tag), properties, { onload, onerror }));
    });
  }

  /** @param {string} folder */
  function sayTooOld(folder) {
    const asked = /language_code%2522%253A%2522([\w-]+)/.exec(location.hash);
    return fetch(`${folder}/words.json?language=${asked ? asked[1] : navigator.language}`)
      .then((reply) => reply.json())
      .then((reply) => {
        document.body.className = "too-old";
        document.body.textContent = reply.words.tooOld;
      });
  }

  /** Both came with iOS 15, and the second with WebView 90. */
  function isNewEnough() {
    let hasSignals = false;
    const options = Object.defineProperty({}, "signal", {
      get() {
        hasSignals = true;
      },
    });
    addEventListener("probe", () => {}, options);
    return CSS.supports("aspect-ratio", "1") && hasSignals;
  }

  // The script measures what the styles lay out, so it comes second.
  untilLoaded((folder) => add("link", { rel: "stylesheet", href: `${folder}/main.css` })).then(() =>
    untilLoaded(
      isNewEnough() ? (folder) => add("script", { type: "module", src: `${folder}/main.js` }) : sayTooOld,
    ),
  );
})();
