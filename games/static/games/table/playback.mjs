// Bots answer in milliseconds. This shows what they did one beat at a time, at a pace that a person
// can follow, and then settles on the server's Game, which alone says what may be done.

import { secondsUntil } from "../api/client.mjs";
import { changesHand } from "../game/absence.mjs";
import { beatsOf, eventIn, turnBefore } from "../game/beats.mjs";
import { emptyScene, sceneAfter, sceneOf } from "../game/scene.mjs";
import { preferences } from "./preferences.mjs";

const BEAT_MS = { relaxed: 850, brisk: 420, instant: 0 };
const HURRIED_MS = 120;
// With more beats than this to show, the player was away, and gets them as a list.
const MOST_PLAYED_BACK = 30;
const MOST_TOLD = 120;

export class Playback {
  /** The beats that have been shown. */
  told = [];
  /** A beat that waits to be read: the end of a round, or a hand that was shown to me. */
  held = null;
  /** Beats that went by while the player was not looking. */
  missed = [];
  /** From when the page is hidden until it is in view and has caught up. */
  away = document.hidden;
  #queue = [];
  #unwatched = [];
  #shownAt = 0;
  #timer;

  /** `onShown` is called with each beat, and with an empty one for any other change. */
  constructor(game, onShown, signal) {
    Object.assign(this, { game, onShown, signal, seq: game.seq, scene: sceneOf(game) });
  }

  get caughtUp() {
    return this.#queue.length === 0;
  }

  /** Whether the player has been shown everything, and has closed all that had to be read. */
  get allRead() {
    return this.caughtUp && !this.away && !this.held && !this.missed.length;
  }

  /** Opens on a game under way. `seen` is the last event that this player is known to have seen. */
  begin(events, seen) {
    const start = events.findLastIndex((event) => event.type === "game_started");
    if (start >= 0 && seen <= events[start].seq && this.game.status === "active") {
      return this.#take(events);
    }
    const beats = this.game.round ? beatsOf(events.slice(start + 1)) : [];
    this.told = beats.slice(-MOST_TOLD);
    this.#noteMissed(beats.filter((beat) => beat[0].seq > seen));
  }

  /** Events come from the stream and from answers to moves, so twice, and in any order. */
  receive({ events, game }) {
    const fresh = events.filter((event) => event.seq > this.seq);
    // After a gap, the stream will bring these again, with those that are missing.
    if (fresh.length ? fresh[0].seq > this.seq + 1 : game.seq !== this.seq) return;
    Object.assign(this, { game, seq: game.seq });
    this.#take(fresh);
  }

  /** Goes on, once the missed beats, or else the held one, have been read. */
  resume() {
    if (this.missed.length) this.missed = [];
    else this.held = null;
    this.#shownAt = 0;
    this.#advance();
  }

  /** For when the page is in view again, and has caught up. */
  lookUp() {
    this.away = false;
    this.#noteMissed(this.#unwatched.splice(0).filter((beat) => beat !== this.held));
    this.#advance();
  }

  #take(events) {
    const start = events.findIndex((event) => event.type === "game_started");
    if (start >= 0) this.scene = emptyScene(this.game.seats.length);
    const played = events.slice(start + 1).filter((event) => event.type !== "drew_for_dealer");
    if (this.game.round) this.#queue.push(...beatsOf(played));
    this.#advance();
  }

  #advance() {
    clearTimeout(this.#timer);
    if (this.signal.aborted) return;
    if (!this.held && this.#queue.length > MOST_PLAYED_BACK) {
      const skipped = this.#queue.splice(0);
      this.told = [...this.told, ...skipped].slice(-MOST_TOLD);
      this.#noteMissed([...this.#unwatched.splice(0), ...skipped]);
    }
    if (this.game.status !== "active") this.missed = [];
    let beat = [];
    if (!this.held && this.#queue.length && this.#wait() <= 0) {
      beat = this.#queue.shift();
      this.scene = sceneAfter(this.scene, beat, this.game.rules);
      this.told = [...this.told, beat].slice(-MOST_TOLD);
      this.#shownAt = performance.now();
      if (this.#needsReading(beat)) this.held = beat;
      if (this.away) this.#unwatched.push(beat);
      // The list hides the table, so it goes on.
      else if (this.missed.length && !this.held) this.#noteMissed([beat]);
    }
    if (this.caughtUp) this.scene = sceneOf(this.game, this.scene.discards);
    else {
      const turn = turnBefore(this.#queue[0]);
      if (turn !== undefined) this.scene = { ...this.scene, turn };
    }
    this.onShown(beat);
    if (this.held || this.caughtUp) return;
    if (this.#wait() <= 0) this.#advance();
    else this.#timer = setTimeout(() => this.#advance(), this.#wait());
  }

  /** Milliseconds until the next beat. Watching must never cost a player their chance to act. */
  #wait() {
    const { me, turn, act_by: deadline, uno_window: window } = this.game;
    const [next] = this.#queue;
    const isMine =
      ["card_played", "color_chosen", "turn_passed"].includes(next[0].type) ||
      next[0].reason === "turn";
    if (this.away || (isMine && next[0].seat === me?.seat && next[0].by === "player"))
      return 0;
    const isMyReturn = (beat) => me && eventIn(beat, "player_back")?.seat === me.seat;
    if (this.#queue.some(isMyReturn)) return 0;
    const mayJumpIn = turn !== me?.seat && me?.legal_moves.some((move) => move.type === "play");
    const isLate = turn === me?.seat && deadline && secondsUntil(deadline) < 20;
    const pressed = me && (window || mayJumpIn || isLate);
    const pace = BEAT_MS[preferences().pace] * (this.#queue.length > 6 ? 0.6 : 1);
    return this.#shownAt + (pressed ? Math.min(pace, HURRIED_MS) : pace) - performance.now();
  }

  #needsReading(beat) {
    if (eventIn(beat, "hand_shown")?.cards) return true;
    return Boolean(eventIn(beat, "round_ended")) && !eventIn(beat, "game_ended");
  }

  /** A few beats are plain from the table itself, unless they changed my hand. */
  #noteMissed(beats) {
    const { me } = this.game;
    if (!me || !beats.length) return;
    const matters = (beat) => this.#needsReading(beat) || changesHand(beat, me.seat);
    if (this.missed.length || beats.length > 3 || beats.some(matters)) {
      this.missed = [...this.missed, ...beats];
    }
  }
}
