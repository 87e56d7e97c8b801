"""A list that a player keeps of others: those whom they have blocked, or their friends."""

from datetime import datetime
from typing import TypedDict, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from games.blocks.models import Contact
from players import accounts
from players.errors import LimitReached
from players.fields import player_json
from players.models import Player
from players.public import PlayerJson
from unoserver.reading import Json, Time
from unoserver.refusals import Invalid, NotFound
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.times import time_json

_NEWEST_FIRST = ("-created_at", "player_id")

Kind = TypeVar("Kind", bound=Contact)


class ContactsQuery(Query):
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(50, 100)


class ContactJson(TypedDict):
    player: PlayerJson
    since: Time


def contact_json(contact: Contact) -> ContactJson:
    return {"player": player_json(contact.player), "since": time_json(contact.created_at)}


def add_contact(kind: type[Contact], most: int, owner: Player, other_id: UUID) -> Player:
    """Add a player to the owner's list, under the locks of both."""
    if other_id == owner.id:
        raise Invalid("player_id", "That is you.")
    if (other := accounts.lock_both(owner, other_id)) is None:
        raise NotFound("There is no such player.")
    _, is_new = kind._default_manager.get_or_create(owner=owner, player=other)
    if is_new and listed_by(kind, owner).count() > most:
        raise LimitReached(f"That list is full, with {most} players.")
    return other


def listed_by(kind: type[Kind], owner: Player) -> QuerySet[Kind]:
    listed = kind._default_manager.filter(owner=owner, player__deleted=False)
    return listed.select_related("player").order_by("created_at")


def page_of_contacts(kind: type[Kind], owner: Player, query: Json) -> tuple[list[Kind], str | None]:
    return pages.by_key(listed_by(kind, owner), _NEWEST_FIRST, query)
