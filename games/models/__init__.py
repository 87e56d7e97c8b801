"""The tables of a game's own state lead their key with its id, so that they can be partitioned."""

from games.models.absence import Heartbeat, Outage, Stall, Vacation
from games.models.contacts import Block, Friend
from games.models.counters import Counter
from games.models.departures import Departure
from games.models.digests import MailSubscription, UnmailedNotice
from games.models.game import Game
from games.models.history import Checkpoint, Event, Move
from games.models.idempotency import IdempotencyKey
from games.models.inbox import Delivery, Notice, PushTarget
from games.models.keys import PublishedKey
from games.models.moderation import ModeratorAction, Report
from games.models.ratings import Rating
from games.models.seats import Hand, Invitation, Seat, SurplusTable

__all__ = [
    "Block",
    "Checkpoint",
    "Counter",
    "Delivery",
    "Departure",
    "Event",
    "Friend",
    "Game",
    "Hand",
    "Heartbeat",
    "IdempotencyKey",
    "Invitation",
    "MailSubscription",
    "ModeratorAction",
    "Move",
    "Notice",
    "Outage",
    "PublishedKey",
    "PushTarget",
    "Rating",
    "Report",
    "Seat",
    "Stall",
    "SurplusTable",
    "UnmailedNotice",
    "Vacation",
]
