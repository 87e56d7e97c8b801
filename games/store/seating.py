"""Keeping the people's seats in step with the engine's, which knows seats only by number."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TypeVar
from uuid import UUID

from games.engine.events import Event
from games.store.models import Seat
from games.store.snapshots import Person

T = TypeVar("T")

_RESEATING = ("game_created", "player_joined", "player_left", "bot_added", "game_started")


def reseat(
    game_id: UUID, people: Mapping[int, Person], events: list[Event]
) -> Mapping[int, Person]:
    """Store and return who sits where after `events`. `people` already has whoever is joining."""
    if not any(event.type in _RESEATING for event in events):
        return people
    stored = Seat.objects.filter(game=game_id)
    # From the rows too, since `people` lacks a deleted account that a closed table has kept.
    ids = dict(stored.values_list("number", "player"))
    ids.update((seat, UUID(person.id)) for seat, person in people.items())
    stored.delete()
    Seat.objects.bulk_create(
        Seat(game_id=game_id, number=seat, player_id=it) for seat, it in _after(events, ids).items()
    )
    return MappingProxyType(_after(events, people))


def _after(events: list[Event], by_seat: Mapping[int, T]) -> Mapping[int, T]:
    for event in events:
        if event.type == "player_left":
            by_seat = {seat: it for seat, it in by_seat.items() if seat != event.public["seat"]}
        elif event.type == "game_started":
            by_seat = {event.public["kept_seats"].index(seat): it for seat, it in by_seat.items()}
    return by_seat
