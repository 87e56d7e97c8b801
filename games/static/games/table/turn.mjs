// Making a move. Everything offered comes from `me.legal_moves`: there are no rules here.

import { secondsUntil } from "../api/clock.mjs";
import { Refusal } from "../api/http.mjs";
import { moveUnderWay, sendMove } from "../api/outbox.mjs";
import { redraw } from "../ui/screen.mjs";
import { preferences } from "./preferences.mjs";

const CHOICES = ["color", "swap_with"];

export class Turn {
  /** Whether UNO goes with the next play. */
  sayingUno = false;
  /** Why the last move was refused, or what a card that was tapped does. */
  notice = null;
  #begun = null;
  #turnId;
  #answeredSeq = -1;

  constructor(playback) {
    this.playback = playback;
    this.#await(moveUnderWay(playback.game.id));
  }

  get sending() {
    const { game } = this.playback;
    return Boolean(moveUnderWay(game.id)) || game.seq < this.#answeredSeq;
  }

  /** None while the screen is behind the game, or a move is on its way. */
  get moves() {
    return this.playback.caughtUp && !this.sending
      ? (this.playback.game.me?.legal_moves ?? [])
      : [];
  }

  get playable() {
    return new Set(this.moves.filter((move) => move.type === "play").map((move) => move.card));
  }

  get maySayUno() {
    return this.playable.size > 0 && this.playback.game.me.hand.length === 2;
  }

  /** A catch is listed before its grace time is over. */
  get secondsUntilCatch() {
    const { uno_window: window, rules } = this.playback.game;
    return window && rules.uno_grace_seconds ? Math.max(0, secondsUntil(window.catchable_at)) : 0;
  }

  offers(type) {
    return this.moves.some((move) => move.type === type);
  }

  /** What must still be picked, as `{move, slot, field, values}`, or null. */
  get question() {
    const begun = this.#begun ?? { move: { type: "choose_color" } };
    const fitting = this.#fitting(begun.move);
    for (const field of CHOICES) {
      const values = [...new Set(fitting.map((move) => move[field]))];
      if (values.length > 1) return { ...begun, field, values };
    }
    return null;
  }

  /** Sends the one legal move that fits `move`. If there are more, `question` narrows them. */
  choose(move, slot) {
    const fitting = this.#fitting(move);
    if (!fitting.length || (move.type === "catch_uno" && this.secondsUntilCatch)) return;
    this.notice = null;
    this.#begun = fitting.length > 1 ? { move, slot } : null;
    if (this.#begun) return redraw();
    const uno =
      move.type === "play" && this.maySayUno && (this.sayingUno || preferences().callsUno);
    this.send(uno ? { ...fitting[0], uno } : fitting[0]);
  }

  cancel() {
    this.#begun = null;
    redraw();
  }

  sayUno() {
    if (this.offers("call_uno")) return this.choose({ type: "call_uno" });
    if (this.maySayUno) this.sayingUno = !this.sayingUno;
    redraw();
  }

  send(move) {
    this.#await(sendMove(this.playback.game, move));
    redraw();
  }

  /** Drops what was half chosen, once the decision that it was for has gone. */
  keepUp() {
    if (this.#turnId === this.playback.game.turn_id) return;
    this.#turnId = this.playback.game.turn_id;
    this.#begun = null;
    this.sayingUno = false;
    if (!this.notice?.refused) this.notice = null;
  }

  #fitting(part) {
    return this.moves.filter((move) => Object.keys(part).every((key) => move[key] === part[key]));
  }

  async #await(answering) {
    if (!answering) return;
    try {
      const answer = await answering;
      this.#answeredSeq = answer.game.seq;
      this.playback.receive(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const late = "The game had moved on, so your move was not made.";
      this.notice = { text: error.code === "stale_state" ? late : error.message, refused: true };
    }
    redraw();
  }
}
