// @ts-check
// Players as links and as rows.

import { markedName } from "../game/names.mjs";
import { h } from "./dom.mjs";
import { counted } from "./words.mjs";

/** @typedef {import("../api/people.mjs").Entry} Entry */

/** @param {import("../client/schema.js").Player} player @param {string} [gameId] Where we met. */
export const profileLink = (player, gameId) =>
  h(
    "a",
    { href: `#/players/${player.id}${gameId ? `?game=${gameId}` : ""}` },
    h("bdi", markedName(player)),
  );

/**
 * A seat's name, as a link if another person sits there.
 * @param {number} seat
 * @param {{names: string[], me: number | null, players?: Entry["player"][], gameId?: string}} cast
 */
export function seatName(seat, { names, me, players, gameId }) {
  const player = seat !== me && players?.[seat];
  return player ? profileLink(player, gameId) : h("bdi", names[seat]);
}

/** @param {import("../client/schema.js").Between} record */
export const betweenText = ({ played, won, lost }) =>
  played ? `${counted(played, "game")}: won ${won}, lost ${lost}` : "No games together yet";

/** Under the name is the `note`, or else our record. @param {Entry & {note?: string}} entry @param {unknown[]} extras */
export const personRow = ({ player, record, note = record && betweenText(record) }, ...extras) =>
  h(
    "li.person",
    { key: player.id },
    h("p", profileLink(player), note && h("span.hint", note)),
    extras,
  );

/**
 * A small button at the end of a row.
 * @param {import("./errand.mjs").Errand} errand @param {() => unknown} work @param {string} label
 * @param {string} name For a screen reader, to which the rows' buttons would all sound alike.
 */
export function rowButton(errand, work, label, name) {
  const props = { type: "button", "aria-label": `${label} ${name}`, "aria-disabled": errand.busy };
  return h("button.small", { ...props, onclick: () => errand.run(work) }, label);
}
