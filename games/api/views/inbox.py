"""Learning what has happened: changes, the inbox and pushes."""

import re

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, shapes
from games.api.once import once
from games.api.queries import ChangesQuery, InboxQuery
from games.api.schema import me as schema
from games.api.waiting import Wait
from games.engine.errors import Invalid
from games.engine.reading import Json, ListOf, Readers, Text, Word, read_object
from games.errors import NotFound
from games.models import PushTarget
from games.notifications import inbox, targets
from games.notifications.channels import CHANNELS
from games.selectors.changes import changed_since
from players.authentication import device_of, player_of
from unoserver.rest.bodies import body_of
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation

_TARGET_FIELDS: Readers = {"channel": Word(tuple(CHANNELS)), "address": Text(2000)}


class ChangesView(APIView):
    @operation(
        "listChanges",
        "Wait on all my games at once",
        tag="inbox",
        parameters=[ChangesQuery],
        answers={200: schema.ChangesSerializer},
    )
    def get(self, request: Request) -> Response:
        """Games that I sit in or am invited to, which changed since `cursor`. With none, all."""
        query, player = ChangesQuery.read(request), player_of(request)
        wait = Wait(request, player.id, query["wait"])
        changed, horizon = changed_since(player, query.get("cursor"))
        if not changed:
            wait.for_news()
        games = [{**game._asdict(), "id": str(game.id)} for game in changed]
        return Response({"games": games, "cursor": paging.horizon_cursor(horizon)})


class InboxView(APIView):
    @operation(
        "listNotices",
        "Read my inbox, the newest first",
        tag="inbox",
        parameters=[InboxQuery],
        answers={200: schema.NoticePageSerializer},
    )
    def get(self, request: Request) -> Response:
        query = InboxQuery.read(request)
        notices, limit = player_of(request).notices.order_by("-pk"), query["limit"]
        if "cursor" in query:
            notices = notices.filter(pk__lt=query["cursor"])
        if "unread" in query:
            notices = notices.exclude(read=query["unread"])
        found = [shapes.notice_json(notice) for notice in notices[: limit + 1]]
        cursor = found[limit - 1]["id"] if len(found) > limit else None
        return paging.page(request, found[:limit], cursor)


def _notice_id(value: object, path: str) -> int:
    if not isinstance(value, str) or not re.fullmatch("[0-9]{1,18}", value.strip()):
        raise Invalid(path, "Must be a notice's id, as a string.")
    return int(value)


class ReadNoticesView(APIView):
    @operation(
        "markNoticesRead",
        "Mark notices as read",
        tag="inbox",
        body=schema.NoticeIdsSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={204: None},
    )
    def post(self, request: Request) -> Response:
        """A notice that has been read is no longer pushed."""

        def act() -> Json:
            given = read_object(body_of(request), "", {"ids": ListOf(_notice_id, 1000)}, ["ids"])
            inbox.mark_read(player_of(request), given["ids"])
            return {}

        once(request, act)
        return Response(status=204)


class PushTargetView(APIView):
    @operation(
        "setPushTarget",
        "Say where this device's pushes go",
        tag="inbox",
        body=schema.NewPushTargetSerializer,
        answers={200: schema.PushTargetSerializer},
        refusals={409: "limit_reached"},
    )
    def put(self, request: Request) -> Response:
        given = read_object(body_of(request), "", _TARGET_FIELDS, required=_TARGET_FIELDS)
        return Response(shapes.push_target_json(targets.set_target(device_of(request), **given)))

    @operation(
        "getPushTarget",
        "See how this device's pushes are faring",
        tag="inbox",
        answers={200: schema.PushTargetSerializer},
        refusals={404: "not_found"},
    )
    def get(self, request: Request) -> Response:
        if (target := PushTarget.objects.filter(token=device_of(request)).first()) is None:
            raise NotFound("This device has not asked for pushes.")
        return Response(shapes.push_target_json(target))

    @operation("removePushTarget", "Stop this device's pushes", tag="inbox", answers={204: None})
    def delete(self, request: Request) -> Response:
        targets.remove_target(device_of(request))
        return Response(status=204)
