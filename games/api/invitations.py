"""Inviting people to a game."""

from datetime import datetime
from typing import Any, Literal, TypedDict
from uuid import UUID

from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.api.bodies import NO_FIELDS
from games.api.game_answer import InviteJson, PlayerJson
from games.api.once import Fields, game_once, once
from games.api.operations import PLAYER_ID, TOO_LATE, game_change, game_operation
from games.engine.reading import Json
from games.errors import NotSeated
from games.selectors import lists
from games.selectors.snapshots import Person, Snapshot, load_for, load_many
from games.services import invitations
from players.api.fields import Username
from players.authentication import player_of
from players.models import Player
from unoserver.rest import pages
from unoserver.rest.bodies import Body, Id
from unoserver.rest.queries import Query
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation


class InviteeSerializer(Body):
    """One of the two."""

    username = Username(required=False)
    player = Id(required=False, help_text="A player's id.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if not given:
            raise ValidationError(
                {"username": ["This field is required, unless `player` is sent."]}
            )
        if len(given) > 1:
            raise ValidationError({"player": ["Does not go with `username`."]})
        return given


class InvitationsQuery(Query):
    cursor = pages.KeyCursor(UUID)
    limit = pages.limit(invitations.MOST_INVITATIONS, invitations.MOST_INVITATIONS)


class MyInvitationsQuery(Query):
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(100, 100)


class InvitationJson(TypedDict):
    player: PlayerJson
    state: Literal["pending", "accepted", "declined"]


class InvitationListJson(pages.Paged):
    results: list[InvitationJson]


class InviteListJson(pages.Paged):
    results: list[InviteJson]


class InvitationsView(APIView):
    @game_change(
        "invitePlayer",
        "Invite someone, by name or by id",
        {403: "not_allowed not_seated", 409: f"game_full limit_reached {TOO_LATE}"},
        InviteeSerializer,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """They can then see the game, and join it with no code. No seat is held for them."""

        def change(player: Player, given: Fields) -> Snapshot:
            return invitations.invite(player, game_id, given.get("player") or given["username"])

        return game_once(request, InviteeSerializer.read, change)

    @game_operation(
        "listInvitations",
        "See who has been invited",
        tag="games",
        parameters=[InvitationsQuery],
        answers={200: InvitationListJson},
        refusals={403: "not_seated"},
        scope="read",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        snapshot, seat = load_for(player_of(request), game_id)
        if seat is None:
            raise NotSeated
        shown = snapshot.game.invitations.filter(state__in=[*invitations.ARRIVED, "withheld"])
        query = InvitationsQuery.read(request)
        found, cursor = pages.by_key(shown.select_related("player"), ["player_id"], query)
        results = [
            {"player": Person.of(it.player)._asdict(), "state": it.state_at_the_table}
            for it in sorted(found, key=lambda it: it.player.username)
        ]
        return pages.page(request, results, cursor)


class InvitationView(APIView):
    @game_operation(
        "withdrawInvitation",
        "Withdraw an invitation, as the host or its sender",
        tag="games",
        parameters=[PLAYER_ID],
        answers={204: None},
        refusals={403: "not_allowed not_seated", 409: f"invalid_target {TOO_LATE}"},
        scope="play",
    )
    def delete(self, request: Request, game_id: UUID, player_id: UUID) -> Response:
        invitations.withdraw(player_of(request), game_id, player_id)
        return Response(status=204)


class MyInvitationsView(APIView):
    @operation(
        "listMyInvitations",
        "List the waiting games that I am invited to",
        tag="games",
        parameters=[MyInvitationsQuery],
        answers={200: InviteListJson},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        """The newest game first."""
        invited = lists.open_invitations(player_of(request)).only("created_at")
        found, cursor = pages.by_key(
            invited, ["-created_at", "id"], MyInvitationsQuery.read(request)
        )
        games = load_many([game.id for game in found])
        return pages.page(request, [shapes.invite_json(game) for game in games], cursor)


class DeclineView(APIView):
    @game_operation(
        "declineInvitation",
        "Decline an invitation",
        tag="games",
        parameters=[IDEMPOTENCY_KEY],
        answers={204: None},
        scope="play",
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        def act() -> Json:
            NO_FIELDS.read(request)
            invitations.decline(player_of(request), game_id)
            return {}

        once(request, act)
        return Response(status=204)
