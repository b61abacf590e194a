// Players' names, which must tell them apart however little room there is.

import { make } from "./dom.js";

/**
 * Where a name is too long, the words that it shares with the start of another's are cut first.
 * @param {string} name
 * @param {{name: string}[]} players Everybody who is shown with them.
 */
export function drawName(name, players) {
  const words = name.split(" ");
  const sharedWith = players
    .filter((other) => other.name !== name)
    .map((other) => words.findIndex((word, index) => word !== other.name.split(" ")[index]));
  const shared = Math.max(0, ...sharedWith);
  const start = shared > 0 && make("span", "shared", `${words.slice(0, shared).join(" ")} `);
  return make("bdi", "name", start, make("span", "", words.slice(shared).join(" ")));
}
