"""A player's inbox."""

from rest_framework import serializers
from rest_framework.response import Response

from games.notifications import inbox
from games.notifications.answers import NoticeJson, notice_json
from games.store.idempotency import FIRST_ANSWER
from players.authentication import player_of
from unoserver.reading import Digits, Json, ListOf, Shape
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_NOTICE_IDS = Shape("NoticeIds", {"ids": ListOf(Digits(18), 1000)}, required=("ids",))


class InboxQuery(Query):
    cursor = pages.NumberCursor()
    limit = pages.limit(50, 200)
    unread = serializers.BooleanField(required=False)


class NoticePageJson(pages.Paged):
    results: list[NoticeJson]


@Route("GET me/inbox", "inbox", {200: NoticePageJson}, query=InboxQuery)
def list_notices(request: Request, query: Json) -> Response:
    """Read my inbox, the newest first.

    One that asks for something counts as read once that is done, or can no longer be.
    """
    inbox.settle(player_of(request))
    notices, limit = inbox.notices_of(player_of(request)), query["limit"]
    if "cursor" in query:
        notices = notices.filter(pk__lt=query["cursor"])
    if "unread" in query:
        notices = notices.exclude(read=query["unread"])
    found = [notice_json(notice) for notice in notices[: limit + 1]]
    cursor = found[limit - 1]["id"] if len(found) > limit else None
    return pages.page(request, found[:limit], cursor)


@Route(
    "POST me/inbox/read",
    "inbox",
    {204: None},
    body=_NOTICE_IDS,
    examples={"One notice": {"ids": ["<a notice's id>"]}},
    repeats=FIRST_ANSWER,
)
def mark_notices_read(request: Request, body: Json) -> None:
    """Mark notices as read.

    A notice that has been read is no longer pushed.
    """
    inbox.mark_read(player_of(request), body["ids"])
