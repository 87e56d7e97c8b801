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

/** A few words each: the goal, the pace, and every house rule that is on. */
export function highlightsOf(rules, catalog) {
  const house = catalog.options.filter(
    ({ name, house_rule }) => house_rule && rules[name] !== catalog.defaults[name],
  );
  return [
    goalOf(rules),
    `${duration(rules.turn_seconds)} a turn`,
    ...(rules.time_limit_seconds ? [`Ends within ${duration(rules.time_limit_seconds)}`] : []),
    ...house.map(optionTitle),
    ...(rules.custom_cards.length ? [counted(rules.custom_cards.length, "custom card")] : []),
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
