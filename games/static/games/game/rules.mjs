// A game's rules in words, from the catalog.

import { counted, duration } from "../ui/words.mjs";
import { cardName } from "./cards.mjs";

export const isTime = (option) => option.name.endsWith("_seconds");

/** A time is shown with a unit of its own. */
export const optionTitle = (option) => option.title.replace(/ seconds$/, "");

export function goalOf({ max_rounds: rounds, target_score: target, scoring }) {
  const length = rounds === 1 ? "One round" : `To ${target}${rounds ? ` or ${rounds} rounds` : ""}`;
  return scoring === "lowest" ? `${length}, lowest wins` : length;
}

// These have words of their own below, or make no difference once the cards are dealt.
const WORDED = [
  ...["max_rounds", "target_score", "scoring", "hand_size", "turn_seconds"],
  ...["time_limit_seconds", "custom_cards", "remove_cards", "expiry_seconds"],
];

/** A few words each: the goal, the hand, the pace, and every option that is not as usual. */
export function highlightsOf(rules, catalog) {
  const usual = { ...catalog.defaults, uno_window_seconds: rules.turn_seconds };
  const changed = catalog.options.filter(
    ({ name }) => !WORDED.includes(name) && rules[name] !== usual[name],
  );
  const tagOf = (option) =>
    rules[option.name] === true
      ? optionTitle(option)
      : `${optionTitle(option)}: ${optionValue(option, rules)}`;
  return [
    goalOf(rules),
    `${counted(rules.hand_size, "card")} each`,
    `${duration(rules.turn_seconds)} a turn`,
    ...(rules.time_limit_seconds ? [`Ends within ${duration(rules.time_limit_seconds)}`] : []),
    ...changed.map(tagOf),
    ...(rules.custom_cards.length ? [counted(rules.custom_cards.length, "custom card")] : []),
    ...(rules.remove_cards.length ? [`${counted(rules.remove_cards.length, "card")} removed`] : []),
  ];
}

export function optionValue(option, rules) {
  const value = rules[option.name];
  if (value === null || value === undefined || value.length === 0) return "None";
  if (option.kind === "flag") return value ? "On" : "Off";
  if (option.kind === "cards") return value.map((card) => cardName(card)).join(", ");
  if (option.kind === "custom_cards") {
    return value
      .map((it, index) => cardName(it.as ?? `wild-custom-${index + 1}`, rules))
      .join(", ");
  }
  if (option.kind === "choice") return option.choice_titles[option.choices.indexOf(value)];
  return isTime(option) ? duration(value) : String(value);
}
