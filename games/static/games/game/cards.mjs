// What cards are called, and what the catalog says that they do.

import { capitalized } from "../ui/words.mjs";

export const COLORS = ["red", "yellow", "green", "blue"];

const NAMES = new Map([
  ["skip", "Skip"],
  ["reverse", "Reverse"],
  ["draw2", "Draw Two"],
  ["draw4", "Wild Draw Four"],
  ["swap", "Swap Hands"],
  ["shuffle", "Shuffle Hands"],
]);

/** `red-7` has the color `red` and the rank `7`, and `wild-draw4` the color `wild`. */
export function partsOf(card) {
  const [color, rank = "wild", number] = String(card).split("-");
  return { color: COLORS.includes(color) ? color : "wild", rank, number };
}

/** The entry of `custom_cards` for a Customizable or Blank card. */
export const writtenOn = (card, rules) => rules?.custom_cards?.[partsOf(card).number - 1];

export function cardName(card, rules) {
  const { color, rank, number } = partsOf(card);
  if (color !== "wild") return `${capitalized(color)} ${NAMES.get(rank) ?? rank}`;
  if (rank === "custom") return String(writtenOn(card, rules)?.name ?? `Custom Wild ${number}`);
  return NAMES.get(rank) ?? "Wild";
}

export function cardMeaning(card, rules, catalog) {
  const describe = (name) => catalog.cards.find((it) => it.card === name)?.description ?? "";
  if (partsOf(card).rank !== "custom") return describe(card);
  const written = writtenOn(card, rules);
  const effect = catalog.effects.find((it) => it.name === written?.effect);
  return `${describe("wild")} ${effect?.description.replace("`count`", written.count) ?? ""}`.trim();
}
