// @ts-check
// Where every card is, by the seed. It knows no rule of play: the events say who played or drew,
// and this says which cards they must then show.

import { need } from "./need.mjs";

/** @typedef {Record<string, any>} Event */
/**
 * A round's chance. Each call is its next use.
 * @typedef {object} Luck
 * @property {(cards: string[]) => Promise<string[]>} shuffle
 * @property {(limit: number) => Promise<number>} below
 */

const COLORS = ["red", "yellow", "green", "blue"];
// Each of these follows from another event, and never stands alone.
const DEALT = ["drew_for_dealer", "round_started", "hand_received", "card_returned", "card_turned"];

export class Cards {
  /** @type {Map<number, string[]>} The hand of each seat that is still in the game. */
  #hands;
  /** @type {string[]} The top card first. */
  #pile = [];
  /** @type {string[]} The top card last. */
  #discards = [];
  /** @type {string[]} What was left of the hand that last played, which a challenge shows. */
  #afterPlay = [];
  #dealer = 0;
  round = 0;

  /**
   * @param {{deck: string[], order: string[], handSize: number, seatCount: number}} game
   * @param {Luck} luck That of round 1.
   */
  constructor({ deck, order, handSize, seatCount }, luck) {
    this.deck = deck;
    this.order = order;
    this.handSize = handSize;
    this.seatCount = seatCount;
    this.luck = luck;
    this.#hands = new Map(Array.from({ length: seatCount }, (_, seat) => [seat, []]));
  }

  /** The events of a round's deal. After round 1, the deal passes to the left. */
  async deal(dealer = this.#around(this.#dealer)[0]) {
    this.#dealer = dealer;
    this.#pile = await this.luck.shuffle(this.deck);
    const dealt = this.#pile.splice(0, this.handSize * this.#hands.size);
    return [
      { type: "round_started", round: ++this.round, seat: dealer },
      ...this.#dealOut(dealt, dealer),
      ...(await this.#turnFirstCard()),
    ];
  }

  /** The events that begin a practice game. @param {Event} position */
  async layOut({ dealer, hands, top_card: top, draw_pile: pile, discard_pile: under }) {
    [this.#dealer, this.#pile] = [dealer, [...pile]];
    const events = [
      { type: "round_started", round: ++this.round, seat: dealer },
      ...[...this.#hands.keys()].map((seat) => this.#give(seat, hands[seat])),
      ...(top ? [{ type: "card_turned", card: top }] : await this.#turnFirstCard()),
    ];
    this.#discards = [...under, top ?? this.#discards[0]];
    return events;
  }

  /**
   * What the events must be from this one on, as far as it decides them.
   * @param {Event} event
   * @param {Event | undefined} next
   * @returns {Promise<Event[]>}
   */
  async follow(event, next) {
    const { seq, type, seat, target } = event;
    need(!DEALT.includes(type), "Cards are dealt where there was no deal.", seq);
    /** @param {number} whose */
    const handOf = (whose) => {
      const hand = this.#hands.get(whose);
      need(hand, "That seat is not in the game.", seq);
      return hand;
    };
    switch (type) {
      case "card_played": {
        const place = handOf(seat).indexOf(event.card);
        need(place >= 0, "The seed did not give this seat the card that it plays.", seq);
        this.#discards.push(...handOf(seat).splice(place, 1));
        this.#afterPlay = [...handOf(seat)];
        return [{}];
      }
      case "pile_reshuffled":
        // It is told before the draw that needed it.
        need(next?.type === "cards_drawn", "The discards are shuffled for no draw.", seq);
        return this.#draw(next, handOf(next.seat));
      case "cards_drawn":
        return this.#draw(event, handOf(seat));
      case "hands_swapped": {
        const [mine, theirs] = [handOf(seat), handOf(target)];
        return [{}, this.#give(seat, theirs), this.#give(target, mine)];
      }
      case "hands_shuffled": {
        const cards = await this.luck.shuffle([...this.#hands.values()].flat());
        return [{}, ...this.#dealOut(cards, seat)];
      }
      case "hands_passed": {
        const takers = this.#around(seat, event.direction);
        const hands = [seat, ...takers].map(handOf);
        return [{}, ...takers.map((taker, place) => this.#give(taker, hands[place]))];
      }
      case "hand_shown":
        return [
          { count: this.#afterPlay.length, private: { [target]: { cards: this.#afterPlay } } },
        ];
      case "color_chosen":
        return [event.by === "timer" ? { color: COLORS[await this.luck.below(4)] } : {}];
      case "player_resigned": {
        const hand = handOf(seat);
        this.#pile.push(...hand);
        this.#hands.delete(seat);
        return [{ count: hand.length }];
      }
      case "round_ended":
        return [
          { hands: Array.from({ length: this.seatCount }, (_, it) => this.#hands.get(it) ?? []) },
        ];
      default:
        return [{}];
    }
  }

  /** @param {Event} event @param {string[]} hand */
  async #draw({ seat, count }, hand) {
    const events = [];
    const cards = this.#pile.splice(0, count);
    if (cards.length < count && this.#discards.length > 1) {
      this.#pile = await this.luck.shuffle(this.#discards.splice(0, this.#discards.length - 1));
      events.push({ type: "pile_reshuffled", count: this.#pile.length });
      cards.push(...this.#pile.splice(0, count - cards.length));
    }
    this.#hands.set(seat, this.#inOrder([...hand, ...cards]));
    const drawn = { type: "cards_drawn", count: cards.length, private: { [seat]: { cards } } };
    return [...events, drawn];
  }

  async #turnFirstCard() {
    const events = [];
    const opens = this.#pile.some((card) => card !== "wild-draw4");
    need(opens, "No card could open the round.");
    while (this.#pile[0] === "wild-draw4") {
      events.push({ type: "card_returned", card: this.#pile[0] });
      this.#pile = await this.luck.shuffle(this.#pile);
    }
    this.#discards = this.#pile.splice(0, 1);
    return [...events, { type: "card_turned", card: this.#discards[0] }];
  }

  /** @param {string[]} cards @param {number} dealer */
  #dealOut(cards, dealer) {
    return this.#around(dealer).map((seat, place, { length }) =>
      this.#give(
        seat,
        cards.filter((_, index) => index % length === place),
      ),
    );
  }

  /** @param {number} seat @param {string[]} given */
  #give(seat, given) {
    const cards = this.#inOrder(given);
    this.#hands.set(seat, [...cards]);
    return { type: "hand_received", seat, count: cards.length, private: { [seat]: { cards } } };
  }

  /** Every seat in the game, from the one after `seat`. @param {number} seat */
  #around(seat, direction = "left") {
    const stride = direction === "left" ? 1 : -1;
    const seats = [...this.#hands.keys()].sort((one, other) => stride * (one - other));
    const passed = seats.filter((it) => stride * it <= stride * seat);
    return [...seats.slice(passed.length), ...passed];
  }

  /** @param {string[]} cards */
  #inOrder(cards) {
    return [...cards].sort((one, other) => this.order.indexOf(one) - this.order.indexOf(other));
  }
}
