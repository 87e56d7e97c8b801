// @ts-check
// Who has been invited to a waiting game, and whom one tap would invite.

import { get, post, Refusal, request } from "../api/client.mjs";
import { player as me } from "../api/session.mjs";
import { markedName } from "../game/names.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { personRow, rowButton } from "../ui/people.mjs";
import { redraw } from "../ui/screen.mjs";
import { capitalized } from "../ui/words.mjs";

/** @typedef {import("../api/people.mjs").Entry} Entry */
/** @import {Game} from "../client/schema.js" */

const MOST_SUGGESTED = 6;
const NOT_SENT = new Map([
  ["pending", "was invited before, and has yet to answer."],
  ["declined", "has declined, and is not asked again. They can still use the link."],
]);

/** @param {Game} game */
export const isHostOf = (game) =>
  game.organiser ? game.organiser.id === me().id : game.me?.seat === game.host;

export class Invitees {
  #errand = new Errand();
  /** @type {(Entry & {state: string, holds_seat: boolean, sender: Entry["player"] | null})[]} */
  #invited = [];
  /** @type {Entry[] | null} */
  #known = null;
  #seq = -1;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {Game} game */
  view(game) {
    // Every invitation, answer and withdrawal is an event.
    if (game.seq !== this.#seq) this.read(game);
    const path = `/games/${game.id}/invitations`;
    const options = { signal: this.signal };
    const seated = new Set(game.seats.map((seat) => seat.player?.id));
    const asked = new Set(this.#invited.map(({ player }) => player.id));
    const others = (this.#known ?? []).filter(
      ({ player }) => !seated.has(player.id) && !asked.has(player.id),
    );
    const rows = [
      ...this.#invited.map(({ player, state, holds_seat: holds, sender }) => {
        const pending = holds ? "Invited, with a seat held" : "Invited";
        const hasLeft = state === "accepted" && !seated.has(player.id);
        const invite = () => post(path, { player: player.id }, options);
        const withdraw = () => request("DELETE", `${path}/${player.id}`, undefined, options);
        const note = state === "pending" ? pending : hasLeft ? "Left" : capitalized(state);
        return personRow(
          { player, note },
          hasLeft && rowButton(this.#errand, invite, "Invite again", player.username),
          state === "pending" &&
            (isHostOf(game) || sender?.id === me().id) &&
            rowButton(this.#errand, withdraw, "Withdraw", player.username),
        );
      }),
      ...others.slice(0, MOST_SUGGESTED).map((entry) => {
        const invite = () => post(path, { player: entry.player.id }, options);
        return personRow(entry, rowButton(this.#errand, invite, "Invite", entry.player.username));
      }),
    ];
    return [rows.length > 0 && h("ul.people", rows), this.#errand.problem()];
  }

  /**
   * Invites someone, and says what came of it. Nothing is sent to someone who has had their answer.
   * @param {Game} game @param {string} username
   */
  async inviteByName(game, username) {
    const [path, options] = [`/games/${game.id}/invitations`, { signal: this.signal }];
    const [before, named] = await Promise.all([
      get(path, options),
      get(`/players?username=${encodeURIComponent(username)}`, options).catch(() => null),
    ]);
    /** @type {Game} */
    const after = await post(path, { username }, options);
    const id = named?.id;
    const earlier = before.results.find((/** @type {Entry} */ it) => it.player.id === id)?.state;
    const isSeated = id && after.seats.some((seat) => seat.player?.id === id);
    const outcome = isSeated ? "has a seat already." : (NOT_SENT.get(earlier) ?? "is invited.");
    return [h("bdi", named ? markedName(named) : username), ` ${outcome}`];
  }

  /** @param {Game} game */
  async read({ id, seq }) {
    this.#seq = seq;
    /** @param {string} path */
    const list = async (path) => (await get(path, { signal: this.signal })).results;
    try {
      const invited = await list(`/games/${id}/invitations`);
      if (!this.#known) {
        /** @type {Entry[]} */
        const both = (await Promise.all(["/me/friends", "/me/opponents"].map(list))).flat();
        this.#known = [...new Map(both.map((entry) => [entry.player.id, entry])).values()];
      }
      if (seq === this.#seq) this.#invited = invited;
      redraw();
    } catch (error) {
      // The player has left, or lost their seat, which the screen finds out by itself.
      if (!this.signal.aborted && !(error instanceof Refusal)) throw error;
    }
  }
}
