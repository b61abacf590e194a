// A rummy hand, in named groups. It follows the bot's arrangement until its owner moves a card.

/** @import { Card, Group, Marked, Table } from "../../page/app/api.js" */
/** @import { Connection } from "../../page/app/connection.js" */
/** @import { Held } from "../../page/app/hand.js" */
/** @import { Room } from "../../page/app/layout.js" */
import { button } from "../../page/app/buttons.js";
import { icon, make, redraw, withAttributes, withVariables } from "../../page/app/dom.js";
import { Hand } from "../../page/app/hand.js";
import { grouped } from "../../page/app/layout.js";
import { recall, remember } from "../../page/app/memory.js";
import { user, vibrate } from "../../page/app/telegram.js";
import { announce, word } from "../../page/app/words.js";
import { followDrags } from "./drag.js";

const MARKS = { pure: "✓", meld: "✓", near: "", none: "" };

const WORTH = { pure: 2, meld: 2, near: 1, none: 0 };

export class GroupedHand extends Hand {
  #connection;
  #bands = make("div", "bands");
  #memoryName = `groups ${user.id}`;
  #dealName = "";
  #isOwn = false;
  /** @type {Group[]} */
  #arranged = [];
  /** @type {Map<string, Group>} What the bot has said of each group, by its cards. */
  #marks = new Map();

  /**
   * @param {() => void} onChange
   * @param {Connection} connection
   */
  constructor(onChange, connection) {
    super(onChange);
    this.#connection = connection;
    this.#memoryName += ` ${connection.key}`;
    this.element.classList.add("grouped");
    this.element.append(this.#bands);
    followDrags(this);
  }

  /** @param {Table} table */
  show(table) {
    super.show(table);
    this.mostLifted = Math.max(this.mostLifted, 1); // a card may be lifted at any time, to move it
    if (this.#isOwn) this.#keep();
  }

  /** @param {Table} table */
  arrangement(table) {
    this.#arranged = super.arrangement(table);
    this.#learn(this.#arranged);
    if (!this.#dealName) {
      this.#dealName = String(table.deal?.id);
      const kept = recall(this.#memoryName);
      this.#isOwn = kept?.deal === this.#dealName;
      if (this.#isOwn) return this.#fitted(kept.groups, table.hand);
    }
    return this.#isOwn ? this.#fitted(this.#cards(), table.hand) : this.#arranged;
  }

  sparestFirst() {
    /** @param {Held[]} group */
    const worth = (group) => this.#worth(group.map(({ card }) => card));
    return [...this.groups].sort((one, other) => worth(one) - worth(other)).flat();
  }

  tools() {
    const [held] = this.lifted;
    const apart = () => this.move(held, null);
    const arrange = () => this.#arrange();
    return [
      held
        ? button("tool", apart, icon("group"), word("newGroup"))
        : button("tool", arrange, icon("arrange"), word("arrange")),
    ];
  }

  /** @param {Room} room */
  layout(room) {
    const sizes = this.groups.map((group) => group.length);
    return grouped(sizes, room);
  }

  lay() {
    const layout = super.lay();
    const marks = this.#cards().map((cards) => this.#marks.get(keyOf(cards)));
    const from = this.groups.findIndex((group) => group.includes(this.lifted[0]));
    redraw(this.#bands, [layout.bands, marks, from], () =>
      layout.bands.map(({ x, y, width }, index) => {
        const band = this.#band(index, marks[index], from >= 0 && from !== index);
        const last = this.groups.slice(0, index + 1).flat().length - 1;
        return withVariables(band, { x: `${x}px`, y: `${y}px`, width: `${width}px`, index: last });
      }),
    );
    return layout;
  }

  /**
   * @param {Held} held
   * @param {Held[] | null} group Null for a new one.
   * @param {Held} [before] The card that it goes in front of. Without one it goes last.
   */
  move(held, group, before) {
    const target = group ?? [];
    if (!group) this.groups.push(target);
    const source = this.groups.find((one) => one.includes(held));
    if (!source) return;
    source.splice(source.indexOf(held), 1);
    target.splice(before ? target.indexOf(before) : target.length, 0, held);
    this.groups = this.groups.filter((one) => one.length);
    this.lifted = [];
    this.#isOwn = true;
    vibrate("move");
    this.lay();
    held.element.focus({ preventScroll: true });
    this.onChange();
    this.#keep().then(() => announce(this.#marks.get(keyOf(target.map(({ card }) => card)))?.name ?? ""));
  }

  /**
   * A group's name. While a card of another group is lifted, it is a button that brings that card here.
   * @param {number} index
   * @param {Group | undefined} marked
   * @param {boolean} isTarget
   */
  #band(index, marked, isTarget) {
    const className = `band ${marked?.mark ?? "none"}`;
    const name = marked?.name ? `${MARKS[marked.mark]} ${marked.name}`.trim() : "";
    if (!isTarget) return make("span", className, name && make("span", "", name));
    const bring = () => this.move(this.lifted[0], this.groups[index]);
    const cards = this.groups[index].map(({ card }) => word(card)).join(", ");
    const band = button(className, bring, icon("group"), make("span", "", marked?.name));
    return withAttributes(band, { "aria-label": word("moveTo", { cards }) });
  }

  #arrange() {
    this.#isOwn = false;
    remember(this.#memoryName, null);
    this.hold(this.#arranged.map(({ cards }) => cards));
  }

  /**
   * How much a group would miss a card. Of two melds, the longer may well do without one.
   * @param {Card[]} cards
   */
  #worth(cards) {
    return WORTH[this.#marks.get(keyOf(cards))?.mark ?? "none"] + 1 / (cards.length + 1);
  }

  #cards() {
    return this.groups.map((group) => group.map(({ card }) => card));
  }

  /**
   * These groups without the cards that have gone. New cards join the last group, unless it is a meld.
   * @param {Card[][]} groups
   * @param {Card[]} hand
   * @returns {Group[]}
   */
  #fitted(groups, hand) {
    const fresh = [...hand];
    const left = new Map(
      [...groups]
        .sort((one, other) => this.#worth(other) - this.#worth(one))
        .map((cards) => [
          cards,
          cards.filter((card) => fresh.includes(card) && fresh.splice(fresh.indexOf(card), 1)),
        ]),
    );
    const kept = groups.map((cards) => left.get(cards) ?? []).filter((cards) => cards.length);
    const last = kept[kept.length - 1];
    if (last && this.#marks.get(keyOf(last))?.mark === "none") last.push(...fresh);
    else if (fresh.length) kept.push(fresh);
    return kept.map((cards) => ({ cards, name: "", mark: "none" }));
  }

  /** Remember the groups, and have the bot mark any that it has not seen. */
  async #keep() {
    const groups = this.#cards();
    remember(this.#memoryName, { deal: this.#dealName, groups });
    if (groups.every((cards) => this.#marks.has(keyOf(cards)))) return;
    /** @type {Marked | null} */
    const marked = await this.#connection.ask("groups", { groups });
    this.#learn(marked?.groups ?? []);
    this.lay();
  }

  /** @param {Group[]} groups */
  #learn(groups) {
    for (const group of groups) this.#marks.set(keyOf(group.cards), group);
  }
}

/** @param {Card[]} cards */
function keyOf(cards) {
  return [...cards].sort().join(" ");
}
