"""A player's inbox."""

from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging
from games.api.bodies import Shape
from games.api.once import once
from games.engine.reading import Digits, Json, ListOf
from games.models import Notice
from games.notifications import inbox
from games.notifications.notices import SENTENCES
from players.authentication import player_of
from unoserver.rest.fields import one_of
from unoserver.rest.queries import Query
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time

_NOTICE_IDS = Shape("NoticeIds", {"ids": ListOf(Digits(18), 1000)}, required=("ids",))


class InboxQuery(Query):
    cursor = paging.NumberCursor()
    limit = paging.limit(50, 200)
    unread = serializers.BooleanField(required=False)


class NoticeJson(TypedDict):
    id: str
    type: Annotated[str, one_of(SENTENCES)]
    game: str
    seq: Annotated[int, "The game's `seq` at the time."]
    at: Time
    read: bool


class NoticePageJson(paging.Paged):
    results: list[NoticeJson]


def notice_json(notice: Notice) -> NoticeJson:
    return {
        "id": str(notice.pk),
        "type": notice.type,
        "game": str(notice.game_id),
        "seq": notice.seq,
        "at": time_json(notice.created_at),
        "read": notice.read,
    }


class InboxView(APIView):
    @operation(
        "listNotices",
        "Read my inbox, the newest first",
        tag="inbox",
        parameters=[InboxQuery],
        answers={200: NoticePageJson},
    )
    def get(self, request: Request) -> Response:
        """One that asks for something counts as read once that is done, or can no longer be."""
        query = InboxQuery.read(request)
        inbox.settle(player_of(request))
        notices, limit = player_of(request).notices.order_by("-pk"), query["limit"]
        if "cursor" in query:
            notices = notices.filter(pk__lt=query["cursor"])
        if "unread" in query:
            notices = notices.exclude(read=query["unread"])
        found = [notice_json(notice) for notice in notices[: limit + 1]]
        cursor = found[limit - 1]["id"] if len(found) > limit else None
        return paging.page(request, found[:limit], cursor)


class ReadNoticesView(APIView):
    @operation(
        "markNoticesRead",
        "Mark notices as read",
        tag="inbox",
        body=_NOTICE_IDS,
        parameters=[IDEMPOTENCY_KEY],
        answers={204: None},
    )
    def post(self, request: Request) -> Response:
        """A notice that has been read is no longer pushed."""

        def act() -> Json:
            inbox.mark_read(player_of(request), _NOTICE_IDS.read(request)["ids"])
            return {}

        once(request, act)
        return Response(status=204)
