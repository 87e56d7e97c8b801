"""A player's own lists of others: those whom they have blocked, and their friends."""

from datetime import datetime
from typing import Any, TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.game_answer import PlayerJson
from games.api.operations import PLAYER_ID
from games.api.opponents import BetweenJson
from games.models import Block, Friend
from games.models.contacts import Contact
from games.selectors.opponents import records_between
from games.selectors.snapshots import Person
from games.services import contacts
from players.authentication import player_of
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.schema import operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time

_NEWEST_FIRST = ("-created_at", "player_id")


class ContactsQuery(Query):
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(50, 100)


class ContactJson(TypedDict):
    player: PlayerJson
    since: Time


class FriendJson(ContactJson):
    record: BetweenJson


class BlockPageJson(pages.Paged):
    results: list[ContactJson]


class FriendPageJson(pages.Paged):
    results: list[FriendJson]


def contact_json(contact: Contact) -> ContactJson:
    since = time_json(contact.created_at)
    return {"player": Person.of(contact.player)._asdict(), "since": since}


def _listing(name: str, summary: str, answer: type) -> Any:
    return operation(name, summary, tag="people", parameters=[ContactsQuery], answers={200: answer})


def _change(name: str, summary: str, refusals: dict[int, str] | None = None) -> Any:
    refusals = {404: "not_found", **(refusals or {})}
    return operation(
        name, summary, tag="people", parameters=[PLAYER_ID], answers={204: None}, refusals=refusals
    )


class BlocksView(APIView):
    @_listing("listBlocks", "List the players whom I have blocked", BlockPageJson)
    def get(self, request: Request) -> Response:
        mine = Block.objects.filter(owner=player_of(request)).select_related("player")
        found, cursor = pages.by_key(mine, _NEWEST_FIRST, ContactsQuery.read(request))
        return pages.page(request, [contact_json(it) for it in found], cursor)


class BlockView(APIView):
    @_change("blockPlayer", "Block a player", {409: "limit_reached"})
    def put(self, request: Request, player_id: UUID) -> Response:
        """They are not told. Each of us then finds no table of the other's, and no invitation."""
        contacts.block(player_of(request), player_id)
        return Response(status=204)

    @_change("unblockPlayer", "Unblock a player")
    def delete(self, request: Request, player_id: UUID) -> Response:
        contacts.unblock(player_of(request), player_id)
        return Response(status=204)


class FriendsView(APIView):
    @_listing("listFriends", "List my friends, the newest first", FriendPageJson)
    def get(self, request: Request) -> Response:
        player = player_of(request)
        mine = Friend.objects.filter(owner=player).select_related("player")
        found, cursor = pages.by_key(mine, _NEWEST_FIRST, ContactsQuery.read(request))
        records = records_between(player, [it.player_id for it in found])
        results = [{**contact_json(it), "record": records[it.player_id]._asdict()} for it in found]
        return pages.page(request, results, cursor)


class FriendView(APIView):
    @_change("addFriend", "Add a friend", {403: "not_allowed", 409: "limit_reached"})
    def put(self, request: Request, player_id: UUID) -> Response:
        """The list is my own. They are neither asked nor told."""
        contacts.befriend(player_of(request), player_id)
        return Response(status=204)

    @_change("removeFriend", "Remove a friend")
    def delete(self, request: Request, player_id: UUID) -> Response:
        contacts.unfriend(player_of(request), player_id)
        return Response(status=204)
