// The story of a game, drawn.

import { cardName, partsOf } from "../game/cards.mjs";
import { storyOf } from "../game/story.mjs";
import { h } from "../ui/dom.mjs";
import { colorShape } from "./card-art.mjs";

export const chip = (color, text) =>
  h("span.chip", { class: color }, color !== "wild" && colorShape(color), h("bdi", text));

export const storyView = (beat, cast) =>
  storyOf(beat, cast).map((part) => {
    if (part.card) return chip(partsOf(part.card).color, cardName(part.card, cast.rules));
    if (part.color) return chip(part.color, part.color);
    return part.name ? h("bdi.person", part.name) : part;
  });

export const isTold = (beat, cast) => storyOf(beat, cast).length > 0;

export const logView = (beats, cast, label) =>
  h(
    "ol.log",
    { "aria-label": label, tabindex: 0 },
    beats
      .filter((beat) => isTold(beat, cast))
      .map((beat) => h("li", { key: beat[0].seq }, storyView(beat, cast))),
  );

// The ticker has two lines, so it counts the cards of a long list.
const abridged = (event) => (event.cards?.length > 2 ? { ...event, cards: undefined } : event);

/** The latest beat, under the table. Screen readers hear it from the announcer instead. */
export const tickerView = (beat, cast) =>
  h("p.ticker", beat && h("span", { key: beat[0].seq }, storyView(beat.map(abridged), cast)));
