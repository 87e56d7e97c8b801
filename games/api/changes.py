"""Which of a player's games have changed."""

from collections.abc import Collection
from typing import Annotated, TypedDict, cast

import orjson
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, waiting
from games.engine import words
from games.models.horizon import Horizon
from games.selectors.changes import changed_since
from players.authentication import device_of
from players.models import Token
from unoserver.callers import Caller
from unoserver.rest.queries import Query
from unoserver.rest.schema import operation
from unoserver.serving.following import Page
from unoserver.serving.listening import listener


class ChangesStreamQuery(Query):
    cursor = paging.HorizonCursor()


class ChangesQuery(ChangesStreamQuery):
    wait = waiting.wait_field()


class ChangedGameJson(TypedDict):
    id: str
    seq: int
    status: words.Status
    my_turn: bool


class ChangesJson(TypedDict):
    games: Annotated[list[ChangedGameJson], "Skip one whose `seq` you already have."]
    cursor: Annotated[str, "Send it with the next request."]


def _changes(device: Token, since: Horizon | None) -> tuple[ChangesJson, Horizon]:
    changed, horizon = changed_since(device.player, since)
    games = [cast(ChangedGameJson, {**game._asdict(), "id": str(game.id)}) for game in changed]
    return {"games": games, "cursor": paging.horizon_cursor(horizon)}, horizon


def _page(changes: ChangesJson) -> Page:
    return Page(changes["cursor"], orjson.dumps(changes))


class _ChangesFollower(waiting.PlayersFollower):
    __slots__ = ("_horizon",)

    def __init__(self, device: Token, horizon: Horizon) -> None:
        super().__init__(device)
        self._horizon = horizon

    def open(self, caller: Caller, since: int) -> None:
        super().open(caller, since)
        listener.subscribe(self.player_id, self._hear, since)

    def close(self) -> None:
        super().close()
        listener.unsubscribe(self.player_id, self._hear)

    def _hear(self, topics: Collection[str]) -> None:
        self._must_read = True
        self.wake()

    async def news(self) -> Page | None:
        if self._must_read and (
            found := await self._read_alone(lambda it: _changes(it, self._horizon))
        ):
            changes, self._horizon = found
            return _page(changes) if changes["games"] else None
        return None


class ChangesView(APIView):
    @operation(
        "listChanges",
        "Wait on all my games at once",
        tag="inbox",
        parameters=[ChangesQuery],
        answers={200: ChangesJson},
        scope="read",
        lane="play",
    )
    def get(self, request: Request) -> Response:
        """Games that I sit in or am invited to, which changed since `cursor`. With none, all."""
        query, device = ChangesQuery.read(request), device_of(request)
        changes, horizon = _changes(device, query.get("cursor"))
        if changes["games"] or not query["wait"]:
            return Response(changes)
        return waiting.held(
            request, Response(changes), _ChangesFollower(device, horizon), query["wait"]
        )


class ChangesStreamView(APIView):
    @operation(
        "streamChanges",
        "Hear of changes to all my games, as they happen",
        tag="inbox",
        parameters=[ChangesStreamQuery, waiting.LAST_EVENT_ID],
        answers=waiting.stream_of("a `Changes`"),
        scope="read",
        lane="play",
    )
    def get(self, request: Request) -> HttpResponse:
        """A message's `id` is its `cursor`. With no cursor, the first message has all my games. A
        comment comes every 15 seconds that have none. The stream ends if my token is revoked."""
        query, device = ChangesStreamQuery.read(request), device_of(request)
        since = waiting.resumed_from(request, paging.HorizonCursor(), query.get("cursor"))
        changes, horizon = _changes(device, since)
        first = _page(changes) if changes["games"] or since is None else None
        return waiting.streamed(request, first, _ChangesFollower(device, horizon))
