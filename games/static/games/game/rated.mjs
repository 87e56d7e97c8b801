// @ts-check
// Whether a game is rated, and why not, in words. The server decides both.

const BECAUSE = new Map([
  ["practice", "it is for practice"],
  ["house_rules", "it has house rules or changed cards"],
  ["bots", "a bot plays"],
  ["not_asked", "it was not made as a rated game"],
  ["guests", "a guest plays, with no password set"],
  ["restored", "the server was restored from a backup while it was under way"],
]);

/** @param {{rated?: boolean, will_be_rated: boolean | null, unrated_because: string | null}} game */
export function ratedText({ rated, will_be_rated: willBe, unrated_because: reason }) {
  if (willBe) return "This game will be rated, as long as everyone who sits down has a password.";
  if (rated) return "This is a rated game.";
  const why = BECAUSE.get(reason ?? "");
  return `This game ${willBe === false ? "will not be" : "is not"} rated${why ? `: ${why}` : ""}.`;
}
