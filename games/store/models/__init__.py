"""The tables of a game's own state lead their key with its id, so that they can be partitioned."""

from games.store.models.counters import Counter
from games.store.models.errands import Errand
from games.store.models.game import Game
from games.store.models.history import Checkpoint, Event, Move
from games.store.models.idempotency import IdempotencyKey
from games.store.models.keys import PublishedKey
from games.store.models.seats import Hand, Invitation, Seat

__all__ = [
    "Checkpoint",
    "Counter",
    "Errand",
    "Event",
    "Game",
    "Hand",
    "IdempotencyKey",
    "Invitation",
    "Move",
    "PublishedKey",
    "Seat",
]
