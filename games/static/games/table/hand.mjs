// The viewer's cards. The hand is one stop for Tab, and the arrow keys move along it.

import { cardName } from "../game/cards.mjs";
import { h } from "../ui/dom.mjs";
import { counted } from "../ui/words.mjs";
import { cardView } from "./card-art.mjs";

const MOST_IN_A_ROW = { narrow: 10, wide: 20 };

/** Each card with which copy of it this is, so that it keeps its element as others come and go. */
const keyed = (cards) =>
  cards.map((card, index) => ({ card, key: `${card} ${index - cards.indexOf(card)}` }));

function laidOut(cards, props, slotOf) {
  const columns = (most) => Math.ceil(cards.length / Math.ceil(cards.length / most)) || 1;
  const vars = { narrow: columns(MOST_IN_A_ROW.narrow), wide: columns(MOST_IN_A_ROW.wide) };
  const fanned = cards.length <= MOST_IN_A_ROW.narrow;
  const slots = keyed(cards).map(({ card, key }, index) => {
    const lean = fanned ? index - (cards.length - 1) / 2 : 0;
    return h("div.slot", { key, "data-card": key, vars: { lean } }, slotOf(card, key, index));
  });
  return h("div.hand", { vars, class: cards.length > 20 && "heavy", ...props }, slots);
}

export const handToLookAt = (cards, rules, label) =>
  laidOut(cards, { role: "group", "aria-label": label }, (card) => cardView(card, rules));

export class Hand {
  #place = 0;

  /** `playable` is a set of cards. With `choosing`, the others are dimmed. */
  view(cards, rules, { playable, choosing, chosen, drawn, pick, meaningOf }) {
    const keys = keyed(cards).map(({ key }) => key);
    // The stop stays on the card that has the focus, wherever new cards have pushed it.
    const focused = keys.indexOf(document.activeElement?.closest(".slot")?.dataset.card);
    this.#place = focused >= 0 ? focused : Math.max(0, Math.min(this.#place, cards.length - 1));
    const props = {
      role: "toolbar",
      "aria-label": `Your hand, ${counted(cards.length, "card")}`,
      "data-choosing": choosing,
      onkeydown: moveAlong,
    };
    return laidOut(cards, props, (card, key, index) => {
      const isDrawn = card === drawn && index === cards.lastIndexOf(card);
      const remarks = [playable.has(card) && "playable", isDrawn && "just drawn"].filter(Boolean);
      const button = {
        type: "button",
        class: [playable.has(card) && "playable", key === chosen && "chosen"]
          .filter(Boolean)
          .join(" "),
        "aria-label": [cardName(card, rules), ...remarks].join(", "),
        "aria-disabled": !playable.has(card),
        "data-aim": cardName(card, rules),
        "data-explains": !playable.has(card),
        title: meaningOf(card),
        tabindex: index === this.#place ? 0 : -1,
        "data-takes-focus": index === this.#place,
        onfocus: () => (this.#place = index),
        onclick: () => pick(card, key),
      };
      return h("button", button, cardView(card, rules, { "aria-hidden": true }));
    });
  }
}

function moveAlong(event) {
  const all = [...event.currentTarget.querySelectorAll("button")];
  const place = all.indexOf(document.activeElement);
  const others = [...all.slice(place + 1), ...all.slice(0, place)];
  const playable = others.filter((button) => button.matches(".playable"));
  const target = {
    ArrowRight: others[0],
    ArrowLeft: others.at(-1),
    ArrowUp: playable[0],
    ArrowDown: playable.at(-1),
    Home: all[0],
    End: all.at(-1),
  }[event.key];
  if (!target) return;
  event.preventDefault();
  for (const button of all) button.tabIndex = button === target ? 0 : -1;
  target.focus();
}
