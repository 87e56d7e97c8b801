// @ts-check
// Offering pushes at the moment that they would help: when a player starts to wait for people.

import { recall, remember } from "../api/storage.mjs";
import { h } from "../ui/dom.mjs";
import { Errand } from "../ui/errand.mjs";
import { announce, redraw } from "../ui/screen.mjs";
import { loadOptions, obstacle, pushWishes, turnOnPushes, USUAL_WISHES } from "./pushes.mjs";
import { registered } from "./worker.mjs";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} seq
 * @property {string} status
 * @property {number | null} turn
 * @property {{seat: number} | null} me
 * @property {{turn_seconds: number}} rules
 * @property {{bot: string | null}[]} seats
 */

// With shorter turns, a player stays at the table.
export const SLOW_TURN_SECONDS = 600;
const DECLINED_DAYS = 30;

/** @param {Game} game */
function waitsForPeople({ me, status, turn, rules, seats }) {
  if (!me || rules.turn_seconds < SLOW_TURN_SECONDS) return false;
  const isAnotherPerson = (/** @type {number} */ seat) => seat !== me.seat && !seats[seat].bot;
  if (status === "waiting") return seats.some((_, seat) => isAnotherPerson(seat));
  return turn !== null && isAnotherPerson(turn);
}

export class PushOffer {
  #errand = new Errand();
  /** @type {"unasked" | "hidden" | "shown"} */
  #state = "unasked";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** Once shown it stays until it is answered, so that the table does not jump. @param {Game} game */
  view(game) {
    if (this.#state === "unasked" && waitsForPeople(game)) this.#showIfOfUse().catch(() => {});
    const accept = async () => {
      await turnOnPushes(USUAL_WISHES, this.signal);
      this.#state = "hidden";
      announce("Notifications are on.");
    };
    const decline = () => {
      remember("pushes-declined", Date.now());
      this.#state = "hidden";
    };
    return (
      this.#state === "shown" &&
      h(
        "aside.offer",
        { "aria-label": "Notifications" },
        h("p", "Get told when it is your turn?"),
        this.#errand.button(".primary.small", accept, "Notify me"),
        this.#errand.button(".small", decline, "Not now"),
        this.#errand.problem(),
      )
    );
  }

  async #showIfOfUse() {
    this.#state = "hidden";
    const daysSinceDeclined = (Date.now() - recall("pushes-declined")) / 86_400_000;
    if (pushWishes() || daysSinceDeclined < DECLINED_DAYS || !(await registered)) return;
    if (await obstacle(await loadOptions(this.signal))) return;
    this.#state = "shown";
    redraw();
  }
}
