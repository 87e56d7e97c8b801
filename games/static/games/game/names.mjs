import { capitalized } from "../ui/words.mjs";

/** A player's name, which says so if a program plays the account. */
export const markedName = ({ username, bot = false }) => (bot ? `${username} (bot)` : username);

/** A name for each of a Game's `seats`. Bots of one kind are numbered. */
export function namesOf(seats) {
  return seats.map((seat, number) => {
    if (seat.player) return markedName(seat.player);
    if (!seat.bot) return seat.state === "open" ? "Open seat" : `Player ${number + 1}`;
    const alike = seats.filter((other) => other.bot === seat.bot);
    return `${capitalized(seat.bot)} bot${alike.length > 1 ? ` ${alike.indexOf(seat) + 1}` : ""}`;
  });
}

/** For beside an avatar, which already shows a bot to be one. Its number must not be cut off. */
export const shortName = (seat, { names, bots }) =>
  bots[seat] ? names[seat].replace(" bot ", " ") : names[seat];

/** What the views need to know about who is playing. `me` is null for a spectator. */
export const castOf = (game) => ({
  names: namesOf(game.seats),
  bots: game.seats.map((seat) => seat.bot),
  players: game.seats.map((seat) => seat.player),
  outcomes: game.seats.map((seat) => seat.outcome),
  gameId: game.id,
  me: game.me?.seat ?? null,
  rules: game.rules,
});
