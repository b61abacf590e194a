// A hand of Thirteen, which its owner may have sorted by suit where the bot offers that order.

/** @import { Card, Group, Table, ThirteenBoard } from "../../page/app/api.js" */
import { button } from "../../page/app/buttons.js";
import { icon } from "../../page/app/dom.js";
import { Hand } from "../../page/app/hand.js";
import { Preference } from "../../page/app/memory.js";
import { word } from "../../page/app/words.js";

export class SortedHand extends Hand {
  #isBySuit = new Preference("by suit", false);
  /** @type {Card[]} */
  #byRank = [];
  /** @type {Card[]} */
  #bySuit = [];

  get #order() {
    return this.#isBySuit.isOn && this.#bySuit.length ? this.#bySuit : this.#byRank;
  }

  /**
   * @param {Table} table
   * @returns {Group[]}
   */
  arrangement(table) {
    this.#byRank = table.hand;
    this.#bySuit = /** @type {ThirteenBoard | undefined} */ (table.deal?.board)?.bySuit ?? [];
    return this.#order.length ? [{ cards: this.#order, name: "", mark: "none" }] : [];
  }

  tools() {
    if (!this.#bySuit.length) return [];
    const label = () => [icon("arrange"), word(this.#isBySuit.isOn ? "byRank" : "bySuit")];
    const sort = () => {
      this.#isBySuit.toggle();
      // A card that is on its way to the table must not come back.
      this.hold([this.#order.filter((card) => this.held.some((held) => held.card === card))]);
      tool.replaceChildren(...label());
    };
    const tool = button("tool", sort, ...label());
    return [tool];
  }
}
