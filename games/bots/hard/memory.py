"""What the round's events tell about the discards and about each hand."""

from collections import defaultdict
from collections.abc import Callable

from games.bots.bot import Story
from games.bots.hard.card_sets import ANY, FACE, OF_COLOR, WILD_CARDS, CardSet, playable_on
from games.engine.cards import WILD_DRAW_FOUR, Card, is_wild
from unoserver.reading import Json

_DRAW_FOUR = 4


class Clues:
    """About one hand. They go with it when it changes owner."""

    def __init__(self) -> None:
        # For each card, the faces that it may have. The longest held come first.
        self.cards: list[CardSet] = []
        self.named_color: str | None = None
        self.left_color: str | None = None

    def rule_out(self, faces: CardSet) -> None:
        # A card that was seen stays what it is.
        self.cards = [card & ~faces or card for card in self.cards]

    def give_up(self, card: Card) -> None:
        face = FACE[card]
        if face in self.cards:
            self.cards.remove(face)
            return
        for place, faces in enumerate(self.cards):
            if faces & face:
                del self.cards[place]
                return
        # So this player draws while holding a playable card, and their draws told less.
        doubted = WILD_CARDS if is_wild(card) else ANY
        self.cards = [faces | doubted for faces in self.cards[1:]]


class Memory:
    def __init__(self, story: Story = ()) -> None:
        self.hands: defaultdict[int, Clues] = defaultdict(Clues)
        # The top card is the last.
        self.discards: list[Card] = []
        self.caught_bluffing: set[int] = set()
        self._color: str | None = None
        self._just_drew: int | None = None
        self._unchallenged: tuple[int, str] | None = None
        self.hear(story)

    def hear(self, story: Story) -> None:
        for event in story:
            if note := _NOTES.get(event["type"]):
                note(self, event)

    def _playable(self) -> CardSet:
        return playable_on(self.discards[-1], self._color) if self.discards else 0

    def _hand_received(self, event: Json) -> None:
        seat = event["seat"]
        if event["reason"] in ("deal", "shuffle"):
            self.hands[seat] = Clues()
        if "cards" in event or len(self.hands[seat].cards) != event["count"]:
            self.hands[seat].cards = _as_seen(event)

    def _hand_shown(self, event: Json) -> None:
        if "cards" in event:
            hand = self.hands[event["seat"]]
            # A caught UNO may have added cards since the hand that is shown.
            hand.cards = _as_seen(event) + hand.cards[event["count"] :]

    def _hands_swapped(self, event: Json) -> None:
        one, other = event["seat"], event["target"]
        self.hands[one], self.hands[other] = self.hands[other], self.hands[one]

    def _hands_passed(self, event: Json) -> None:
        seats = sorted(self.hands, reverse=event["direction"] == "right")
        hands = [self.hands[seat] for seat in seats]
        self.hands.update(zip(seats[1:] + seats[:1], hands, strict=True))

    def _player_resigned(self, event: Json) -> None:
        self.hands.pop(event["seat"], None)

    def _card_turned(self, event: Json) -> None:
        self.discards, self._color = [event["card"]], event["color"]

    def _color_chosen(self, event: Json) -> None:
        self._color = self.hands[event["seat"]].named_color = event["color"]

    def _card_played(self, event: Json) -> None:
        seat, card, color = event["seat"], event["card"], event["color"]
        hand = self.hands[seat]
        if seat == self._just_drew and hand.cards:
            hand.cards.pop()
        else:
            hand.give_up(card)
            if color != self._color:
                hand.left_color = self._color
        if is_wild(card):
            hand.named_color = color
        elif color == hand.named_color:
            hand.named_color = None
        self._unchallenged = (seat, self._color) if card == WILD_DRAW_FOUR and self._color else None
        self.discards.append(card)
        self._color, self._just_drew = color, None

    def _cards_drawn(self, event: Json) -> None:
        hand, drawn = self.hands[event["seat"]], _as_seen(event)
        if event["reason"] == "turn":
            self._just_drew = event["seat"] if drawn else None
            playable = self._playable()
            hand.rule_out(playable)
            # If the last one is playable after all, the next event says so.
            drawn = [card & ~playable or card for card in drawn]
            if hand.named_color == self._color:
                hand.named_color = None
        else:
            self._just_drew = hand.left_color = None
            self._believe_draw_four()
        hand.cards += drawn

    def _draw_pending(self, event: Json) -> None:
        if event["count"] > _DRAW_FOUR:
            # On a stack it need not be honest.
            self._unchallenged = None

    def _believe_draw_four(self) -> None:
        if self._unchallenged:
            seat, color = self._unchallenged
            self.hands[seat].rule_out(OF_COLOR[color])
        self._unchallenged = None

    def _turn_passed(self, event: Json) -> None:
        cards = self.hands[event["seat"]].cards
        if cards and cards[-1] not in FACE.values():
            cards[-1] = self._playable() or ANY
        self._just_drew = None

    def _challenge_decided(self, event: Json) -> None:
        if event["reason"] == "guilty":
            self.caught_bluffing.add(event["target"])
            self._unchallenged = None

    def _uno_caught(self, event: Json) -> None:
        # The penalty is drawn next, and is not an answer to the Wild Draw Four.
        self._unchallenged = None

    def _pile_reshuffled(self, event: Json) -> None:
        del self.discards[:-1]


def _as_seen(event: Json) -> list[CardSet]:
    return [FACE[card] for card in event["cards"]] if "cards" in event else [ANY] * event["count"]


_NOTES: dict[str, Callable[[Memory, Json], None]] = {
    "hand_received": Memory._hand_received,
    "hand_shown": Memory._hand_shown,
    "hands_swapped": Memory._hands_swapped,
    "hands_passed": Memory._hands_passed,
    "player_resigned": Memory._player_resigned,
    "draw_pending": Memory._draw_pending,
    "card_turned": Memory._card_turned,
    "color_chosen": Memory._color_chosen,
    "card_played": Memory._card_played,
    "cards_drawn": Memory._cards_drawn,
    "turn_passed": Memory._turn_passed,
    "challenge_decided": Memory._challenge_decided,
    "uno_caught": Memory._uno_caught,
    "pile_reshuffled": Memory._pile_reshuffled,
}
