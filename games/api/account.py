"""Deleting an account, and exporting what is kept about it."""

from typing import Annotated, TypedDict

from django.http import StreamingHttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.downloads import Download
from games.api.export_people import PeopleExport, invitations_to, people_export
from games.api.export_traffic import TrafficExport, traffic_export
from games.api.game_answer import GameJson
from games.api.inbox import NoticeJson, notice_json
from games.api.pushes import NEW_PUSH_TARGET, push_settings_json
from games.api.shapes import game_json
from games.engine.reading import Json
from games.models import PushTarget
from games.selectors.lists import all_games_of, all_notices_of
from games.services.accounts import delete_account
from players.api.account import AccountSerializer, AccountView
from players.api.devices import DeviceSerializer, devices_json
from players.api.export import AccountExport, account_export
from players.authentication import player_of
from unoserver.rest.schema import operation
from unoserver.rest.streamed import json_pieces, streamed
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time


class MeView(AccountView):
    """The signed-in player's own account."""

    @operation("deleteAccount", "Delete my account", tag="players", answers={204: None})
    def delete(self, request: Request) -> Response:
        """Resigns my running games and leaves my waiting ones. It cannot be undone."""
        delete_account(player_of(request))
        return Response(status=204)


class PastVacationJson(TypedDict):
    starts_at: Time
    ends_at: Time


class ExportJson(AccountExport, PeopleExport, TrafficExport):
    account: Annotated[Json, AccountSerializer]
    created_at: Time
    devices: list[Annotated[Json, DeviceSerializer]]
    push_targets: list[Annotated[Json, NEW_PUSH_TARGET.serializer]]
    vacations: list[PastVacationJson]
    invited_to: Annotated[list[str], "Games' ids."]
    inbox: list[NoticeJson]
    games: Annotated[list[GameJson], "As I see them. `exportRecords` has their moves."]


class ExportView(Download):
    @operation(
        "exportAccount",
        "Download what is kept about me",
        tag="players",
        answers={200: ExportJson},
        lane="downloads",
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        player = player_of(request)
        invitations = invitations_to(player)
        targets = PushTarget.objects.filter(token__player=player)
        export = {
            "account": AccountSerializer(player).data,
            "created_at": time_json(player.created_at),
            **account_export(player),
            **people_export(player),
            **traffic_export(player),
            "devices": devices_json(request),
            "push_targets": [push_settings_json(target) for target in targets],
            "vacations": [
                {"starts_at": time_json(it.starts_at), "ends_at": time_json(it.ends_at)}
                for it in player.vacations.order_by("starts_at")
            ],
            "invited_to": [str(invitation.game_id) for invitation in invitations],
            "inbox": map(notice_json, all_notices_of(player)),
            "games": (game_json(game, game.seat_of(player)) for game in all_games_of(player)),
        }
        return streamed(json_pieces(export))
