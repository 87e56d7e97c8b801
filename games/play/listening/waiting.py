"""What a game's and a player's streams and long polls have in common."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import orjson
from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from players import limits, tokens
from players.models import Token
from unoserver.callers import Caller
from unoserver.database.announce import recheck_topic
from unoserver.refusals import Refusal
from unoserver.rest.requests import Request
from unoserver.rest.schema import Opaque
from unoserver.serving import following, lanes
from unoserver.serving.following import (
    EVENT_STREAM,
    AccessLost,
    FollowedResponse,
    Follower,
    Following,
    Page,
)
from unoserver.serving.lane import Shed
from unoserver.serving.listening import listener

T = TypeVar("T")

LAST_EVENT_ID = OpenApiParameter(
    "Last-Event-ID",
    str,
    OpenApiParameter.HEADER,
    description="The `id` of the last message that you got. It wins over the query.",
)


def wait_field() -> serializers.IntegerField:
    about = "If there is nothing new, seconds to wait for something."
    return serializers.IntegerField(default=0, min_value=0, max_value=30, help_text=about)


def stream_of(page: type, called: str) -> dict[Any, Any]:
    about = f"Server-Sent Events. Each message's `data` is {called}, as JSON."
    return {(200, EVENT_STREAM): Opaque(OpenApiTypes.BINARY, about, page)}


def resumed_from(request: Request, field: serializers.Field, default: Any) -> Any:
    """Read `Last-Event-ID` as the query's `field` would be read."""
    if not (given := request.META.get("HTTP_LAST_EVENT_ID", "").strip()):
        return default
    try:
        return field.run_validation(given)
    except ValidationError as invalid:
        raise ValidationError({LAST_EVENT_ID.name: invalid.detail}) from None


def held(request: Request, empty: object, follower: Follower, seconds: int) -> HttpResponse:
    """Hold a long poll's empty answer back, in the hope of a page to send in its place."""
    limits.WAITS(request)
    return FollowedResponse(Following(follower, seconds), orjson.dumps(empty), "application/json")


def streamed(request: Request, first: Page | None, follower: Follower) -> HttpResponse:
    limits.WAITS(request)
    return following.stream_response(first, follower)


class PlayersFollower(Follower):
    """A follower that ends when its token does."""

    __slots__ = ("_caller", "_must_read", "player_id", "token_id")

    def __init__(self, device: Token) -> None:
        super().__init__()
        self.token_id, self.player_id = device.id, str(device.player_id)
        self._must_read = False

    def open(self, caller: Caller, since: int) -> None:
        self._caller = caller
        listener.subscribe(recheck_topic(self.player_id), self._hear_recheck, since)

    def close(self) -> None:
        listener.unsubscribe(recheck_topic(self.player_id), self._hear_recheck)

    def _hear_recheck(self, topics: Collection[str]) -> None:
        # With no topics everything is being read again anyway, and that checks the tokens.
        if topics:
            self.doubt_access()

    def doubt_access(self) -> None:
        self._must_read = True
        self.wake()

    async def _read_alone(self, read: Callable[[Token], T]) -> T | None:
        """Check the token and read, on a thread. If the database is away, try again later."""

        def checked() -> T:
            if (device := tokens.still_valid(self.token_id)) is None:
                raise AccessLost
            return read(device)

        self._must_read = False
        try:
            found: T = await lanes.LISTENING.run(checked, self._caller)
        except Refusal:
            raise AccessLost from None
        except (Shed, DatabaseError, InterfaceError):
            self._must_read = True
            asyncio.get_running_loop().call_later(1, self.wake)
            return None
        return found
