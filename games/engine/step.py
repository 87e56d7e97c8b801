"""One command being carried out: the table that it changes and the events that it makes."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from games.engine.cards import Card, Cards
from games.engine.chance import Chance, Occasion
from games.engine.events import Event
from games.engine.table import Table
from games.engine.words import EventType

T = TypeVar("T")


class Step:
    def __init__(self, table: Table, chance: Chance) -> None:
        self.table = table
        self.events: list[Event] = []
        self._chance = chance

    def tell(self, event_type: EventType, **public: object) -> None:
        self.events.append(Event(event_type, public, {}))

    def show(self, event_type: EventType, cards: Cards, *, to: int, **public: object) -> None:
        """Tell everyone how many cards there were, and one seat which."""
        public["count"] = len(cards)
        self.events.append(Event(event_type, public, {to: {"cards": list(cards)}}))

    def shuffled(self, cards: Iterable[Card]) -> Cards:
        return self._chance.shuffled(cards, self._next_occasion())

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self._chance.below(len(choices), self._next_occasion())]

    def _next_occasion(self) -> Occasion:
        table = self.table
        occasion = Occasion(table.round, tuple(seat.entropy for seat in table.seats), table.chance)
        table.chance += 1
        return occasion
