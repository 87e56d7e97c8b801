"""Which of a player's games have changed."""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

import orjson
from django.http import HttpResponse

from games.engine import words
from games.engine.words import UNFINISHED
from games.home.changes import PAGE, Cursor, changes_page
from games.home.cursors import ChangesCursor, changes_cursor
from games.play.listening import waiting
from games.store.access import admit, viewer_of
from games.store.answers import GameJson, game_json
from games.store.snapshots import load_many
from players.authentication import device_of
from players.models import Token
from unoserver.callers import Caller
from unoserver.reading import Json
from unoserver.refusals import NotFound
from unoserver.rest.queries import Query, Words
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.serving.following import Page
from unoserver.serving.listening import listener

MOST_INCLUDED = 100


class ChangesStreamQuery(Query):
    cursor = ChangesCursor()
    include = Words(["games"], required=False, help_text="`games` adds each whole Game.")


class ChangesQuery(ChangesStreamQuery):
    wait = waiting.wait_field()


class ChangedGameJson(TypedDict):
    id: str
    seq: int
    status: words.Status
    my_turn: bool
    game: NotRequired[
        Annotated[GameJson, f"With `include=games`, for the {MOST_INCLUDED} most urgent."]
    ]


class ChangesJson(TypedDict):
    games: Annotated[list[ChangedGameJson], "Skip one whose `seq` you already have."]
    gone: Annotated[list[str], "Games where I no longer have a seat, or an invitation to one."]
    cursor: Annotated[str, "Send it with the next request."]
    has_more: Annotated[bool, f"There were over {PAGE:,}. The next request gets more at once."]


def _changes(device: Token, told: Cursor, whole: bool) -> tuple[ChangesJson, Cursor]:
    changed, gone, cursor = changes_page(device.player, told)
    games: dict[UUID, ChangedGameJson] = {
        it.id: {"id": str(it.id), "seq": it.seq, "status": it.status, "my_turn": it.my_turn}
        for it in changed
    }
    if whole:
        changed.sort(key=lambda it: (not it.my_turn, it.status not in UNFINISHED))
        for snapshot in load_many([it.id for it in changed[:MOST_INCLUDED]]):
            # It may have changed again since it was listed, and be closed to the player by now.
            with suppress(NotFound):
                admit(device.player, snapshot)
                games[snapshot.id]["game"] = game_json(snapshot, viewer_of(device, snapshot))
    return {
        "games": list(games.values()),
        "gone": list(map(str, gone)),
        "cursor": changes_cursor(cursor),
        "has_more": cursor.after is not None,
    }, cursor


def _has_news(changes: ChangesJson) -> bool:
    return bool(changes["games"] or changes["gone"])


def _page(changes: ChangesJson) -> Page:
    return Page(changes["cursor"], orjson.dumps(changes))


class _ChangesFollower(waiting.PlayersFollower):
    __slots__ = ("_cursor", "_whole")

    def __init__(self, device: Token, cursor: Cursor, whole: bool) -> None:
        super().__init__(device)
        self._cursor, self._whole = cursor, whole
        self._must_read = cursor.after is not None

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
            found := await self._read_alone(lambda it: _changes(it, self._cursor, self._whole))
        ):
            changes, self._cursor = found
            self._must_read |= changes["has_more"]
            return _page(changes) if _has_news(changes) else None
        return None


@Route("GET me/changes", "inbox", {200: ChangesJson}, query=ChangesQuery, scope="read", lane="play")
def list_changes(request: Request, query: Json) -> ChangesJson | HttpResponse:
    """Wait on all my games at once.

    Games that I sit in or am invited to, which changed since `cursor`. With none, all.
    """
    device, whole = device_of(request), "include" in query
    changes, cursor = _changes(device, query.get("cursor", Cursor()), whole)
    if _has_news(changes) or not query["wait"]:
        return changes
    return waiting.held(request, changes, _ChangesFollower(device, cursor, whole), query["wait"])


@Route(
    "GET me/stream",
    "inbox",
    waiting.stream_of(ChangesJson, "a `Changes`"),
    query=ChangesStreamQuery,
    headers=[waiting.LAST_EVENT_ID],
    scope="read",
    lane="play",
)
def stream_changes(request: Request, query: Json) -> HttpResponse:
    """Hear of changes to all my games, as they happen.

    A message's `id` is its `cursor`. With no cursor, it begins with all my games. A
    comment comes every 15 seconds that have none. The stream ends if my token is revoked.
    """
    device, whole = device_of(request), "include" in query
    told = waiting.resumed_from(request, ChangesCursor(), query.get("cursor", Cursor()))
    changes, cursor = _changes(device, told, whole)
    first = _page(changes) if _has_news(changes) or told.since is None else None
    return waiting.streamed(request, first, _ChangesFollower(device, cursor, whole))
