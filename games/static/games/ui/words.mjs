export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export const listed = (items) => new Intl.ListFormat("en").format(items);

export const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

/** The largest unit that divides these seconds. */
export const unitOf = (seconds) =>
  Object.keys(UNITS).find((unit) => seconds && seconds % UNITS[unit] === 0) ?? "second";

export const duration = (seconds) => counted(seconds / UNITS[unitOf(seconds)], unitOf(seconds));

/** "3 days", "5 hours" or "4:07". */
export function timeLeft(seconds) {
  const left = Math.max(0, Math.floor(seconds));
  if (left >= 2 * UNITS.day) return counted(Math.round(left / UNITS.day), "day");
  if (left >= UNITS.hour) return counted(Math.round(left / UNITS.hour), "hour");
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

export const dayOf = (time) => new Date(time).toLocaleDateString("en", { dateStyle: "medium" });

/** In the player's own time. */
export const momentOf = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

/** The catalog marks its fixed words with backticks. */
export const prose = (text) =>
  text.replace(/`(\w+)`/g, (_, word) => `“${word.replaceAll("_", " ")}”`);

/** A refusal's path in words: `rules.custom_cards.0.name` is "Name of custom card 1". */
export function fieldName(path) {
  const numbered = path.replace(/s?\.(\d+)/g, (_, index) => ` ${Number(index) + 1}`);
  const parts = numbered.replace(/^rules\./, "").split(".");
  return capitalized(parts.reverse().join(" of ").replaceAll("_", " "));
}
