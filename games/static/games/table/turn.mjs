// Making a move. Everything offered comes from `me.legal_moves`: there are no rules here.

import { clientOf, happenings, secondsUntil } from "../api/client.mjs";
import { cardName } from "../game/cards.mjs";
import { redraw } from "../ui/screen.mjs";
import { preferences } from "./preferences.mjs";
import { forgetRefusal, showRefusal } from "./refusals.mjs";

const CHOICES = ["color", "swap_with"];

export class Turn {
  /** Whether UNO goes with the next play. */
  sayingUno = false;
  /** What a card that was tapped does. */
  notice = null;
  /** Whether the game went on while the last picker was open. */
  wasOvertaken = false;
  #begun = null;
  #turnId;
  #answeredSeq = -1;

  constructor(playback) {
    this.playback = playback;
    const { signal } = playback;
    this.client = clientOf(signal);
    happenings.addEventListener("outcome", ({ detail }) => this.#settled(detail), { signal });
  }

  get sending() {
    const { game } = this.playback;
    return this.client.movesUnderWay(game.id).length > 0 || game.seq < this.#answeredSeq;
  }

  get isAway() {
    return this.playback.game.me?.legal_moves.some((move) => move.type === "come_back");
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
    this.wasOvertaken = false;
    const { turn, me } = this.playback.game;
    this.#begun = fitting.length > 1 ? { move, slot, jumpsIn: turn !== me.seat } : null;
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
    forgetRefusal(this.playback.game.id);
    this.client.move(this.playback.game, move);
    redraw();
  }

  /** For resigning and coming back, which wait neither for the screen nor for another move. */
  sendAnyTime(type) {
    const underWay = this.client.movesUnderWay(this.playback.game.id);
    if (!underWay.some((move) => move.type === type)) this.send({ type });
  }

  /** Puts the table in sight too, since the player's clock may start at once. */
  comeBack() {
    this.sendAnyTime("come_back");
    if (this.playback.missed.length) this.playback.resume();
  }

  /** Drops what was half chosen, once the decision that it was for has gone. */
  keepUp() {
    if (this.#turnId === this.playback.game.turn_id) return;
    this.#turnId = this.playback.game.turn_id;
    const dropped = this.#begun;
    this.#begun = null;
    this.sayingUno = false;
    this.notice = null;
    if (dropped) this.#sayDropped(dropped);
  }

  #sayDropped({ move, jumpsIn }) {
    const { id, rules } = this.playback.game;
    const why = jumpsIn ? "Too late to jump in: play went on" : "Your turn ended";
    const outcome = move.card ? `, so ${cardName(move.card, rules)} was not played` : "";
    this.wasOvertaken = true;
    showRefusal(id, `${why} while you were choosing${outcome}.`);
  }

  #fitting(part) {
    return this.moves.filter((move) => Object.keys(part).every((key) => move[key] === part[key]));
  }

  #settled({ game, answer }) {
    if (game !== this.playback.game.id) return;
    if (answer) {
      this.#answeredSeq = Math.max(this.#answeredSeq, answer.game.seq);
      this.playback.receive(answer);
    }
    redraw();
  }
}
