// @ts-check
// A person aims at what they saw a moment ago. So the table remembers where its controls were, and
// a press does nothing if another control was under the finger or the focus when it was aimed.
//
// A control is known by its `data-aim`, or else by its name. A card that a press would only
// explain has `data-explains`.

import { overlays } from "../ui/screen.mjs";
import { showRefusal } from "./refusals.mjs";

/** @typedef {{aim: string, explains: boolean}} Control */
/** @typedef {Control & {covers: (x: number, y: number) => boolean}} Placed */
/** @typedef {{until: number, controls: Placed[], focused?: Control}} Sight */

const CONTROLS = "button, a, [data-aim]";
// How long a press may still be meant for a control that has gone.
const LATE_MS = 700;
// How soon after a card is raised a press may still be meant to read it.
const EARLY_MS = 450;
// A press may be held down, or wait for a busy page.
const REMEMBERED_MS = 10_000;

export class LatePresses {
  /** @type {Sight[]} What was on the screen before each redraw, oldest first. */
  #sights = [];
  #isDrawing = false;
  #pressedAt = 0;
  #focusMovedAt = 0;
  /** @type {{aim?: string, at: number}} The last press that was let through. */
  #taken = { at: 0 };

  /** @param {string} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    // An overlay is asked before every redraw, even the one that puts the result in the table's place.
    const remember = () => this.#remember();
    overlays.push(remember);
    signal.addEventListener("abort", () => overlays.splice(overlays.indexOf(remember), 1));
    const first = { capture: true, signal };
    document.addEventListener("pointerdown", (event) => (this.#pressedAt = event.timeStamp), first);
    document.addEventListener("click", (event) => this.#onClick(event), first);
    document.addEventListener("keydown", (event) => this.#onKey(event), first);
  }

  /** Says so if a letter key came too late for its button. @param {string} aim @param {number} at */
  noteLetter(aim, at) {
    const isIn = (/** @type {Sight} */ sight) => sight.controls.some((it) => it.aim === aim);
    if (isIn(look())) this.#taken = { aim, at };
    else if (this.#since(at - LATE_MS).some(isIn)) this.#sayLate(aim, at);
  }

  #remember() {
    // Of several redraws in a row, only the last is ever seen.
    if (this.#isDrawing || document.hidden || !document.querySelector(".table")) return;
    this.#isDrawing = true;
    queueMicrotask(() => (this.#isDrawing = false));
    this.#sights = [...this.#since(performance.now() - REMEMBERED_MS), look()];
  }

  /** @param {number} time */
  #since(time) {
    return this.#sights.filter((sight) => sight.until > time);
  }

  /** A key's click has no `detail`. @param {MouseEvent} event */
  #onClick(event) {
    if (!event.detail) return;
    this.#judge(event, this.#pressedAt, ({ controls }) =>
      controls.findLast((it) => it.covers(event.clientX, event.clientY)),
    );
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Enter" || event.key === " ") {
      this.#judge(event, event.timeStamp, (it) =>
        it.until > this.#focusMovedAt ? it.focused : undefined,
      );
    } else if (/^(Tab|Arrow.*|Home|End|Escape|h)$/i.test(event.key)) {
      // Once the key has done its work, the focus is where the player put it.
      this.#focusMovedAt = performance.now();
      addEventListener("keyup", () => (this.#focusMovedAt = performance.now()), { once: true });
    }
  }

  /**
   * Stops a press unless it lands on what it was aimed at.
   * @param {Event} event
   * @param {number} at
   * @param {(sight: Sight) => Control | undefined} aimedAt
   */
  #judge(event, at, aimedAt) {
    const now = aimedAt(look());
    const before = (/** @type {number} */ ms) =>
      this.#since(at - ms).flatMap((sight) => aimedAt(sight) ?? []);
    const gone = before(LATE_MS).find(
      (it) => it.aim !== now?.aim || (now.explains && !it.explains),
    );
    if (gone) this.#sayLate(gone.aim, at);
    else if (now && !now.explains && before(EARLY_MS).some((it) => it.explains)) {
      showRefusal(this.game, `${now.aim} has only just become playable. Press again to play it.`);
    } else {
      this.#taken = { aim: now?.aim, at };
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} aim @param {number} at */
  #sayLate(aim, at) {
    // The second half of a slow double tap is no news: the first did what was meant.
    if (aim === this.#taken.aim && at - this.#taken.at < 2 * LATE_MS) return;
    showRefusal(this.game, `Too late for “${aim}”, so nothing was done.`);
  }
}

/** @returns {Sight} */
function look() {
  const within = document.querySelector("dialog") ?? document.querySelector("main");
  const all = /** @type {HTMLElement[]} */ ([...(within?.querySelectorAll(CONTROLS) ?? [])]);
  const controls = all.map(placed);
  const focused = controls.find((_, index) => all[index] === document.activeElement);
  return { until: performance.now(), controls, focused };
}

/** @param {HTMLElement} element @returns {Placed} */
function placed(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = element;
  // The cards of a hand lean and overlap, so their upright boxes would claim each other's edges.
  const slot = element.closest(".slot");
  const { a: cos, b: sin } = new DOMMatrix(slot ? getComputedStyle(slot).transform : "none");
  return {
    aim: element.dataset.aim ?? element.getAttribute("aria-label") ?? element.textContent ?? "",
    explains: "explains" in element.dataset,
    covers(x, y) {
      const [dx, dy] = [x - left - width / 2, y - top - height / 2];
      return (
        Math.abs(dx * cos + dy * sin) < offsetWidth / 2 &&
        Math.abs(dy * cos - dx * sin) < offsetHeight / 2
      );
    },
  };
}
