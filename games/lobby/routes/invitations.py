"""Inviting people to a game."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from rest_framework.response import Response

from games.lobby import invitations
from games.lobby.hosts import Actor
from games.lobby.invites import InviteJson, SentJson, invites_json, sent_json
from games.store import lists
from games.store.answers import GameJson, my_game_json
from games.store.game_routes import TOO_LATE, game_change
from games.store.idempotency import FIRST_ANSWER
from games.store.models import Invitation
from games.store.snapshots import load, load_many
from players.authentication import player_of
from players.fields import USERNAME, player_json
from players.public import PlayerJson
from unoserver.reading import Json, Refined, Shape
from unoserver.refusals import Invalid
from unoserver.rest import pages
from unoserver.rest.bodies import Id
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_INVITEE = Shape(
    "Invitee",
    {"username": USERNAME, "player": Id()},
    about="One of the two.",
    notes={"player": "A player's id."},
)


def _only_one(given: Json, path: str) -> Json:
    if not given:
        raise Invalid("username", "This field is required, unless `player` is sent.")
    if len(given) > 1:
        raise Invalid("player", "Does not go with `username`.")
    return given


class InvitationsQuery(Query):
    cursor = pages.KeyCursor(UUID)
    limit = pages.limit(invitations.MOST_INVITATIONS, invitations.MOST_INVITATIONS)


class MyInvitationsQuery(Query):
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(100, 100)


class InvitationJson(SentJson):
    player: PlayerJson
    state: Literal["pending", "accepted", "declined"]
    holds_seat: Annotated[bool, "It is the host's, and unanswered."]


class InvitationListJson(pages.Paged):
    results: list[InvitationJson]


class InviteListJson(pages.Paged):
    results: list[InviteJson]


@game_change(
    "invitations",
    {403: "not_allowed not_seated", 409: f"game_full limit_reached {TOO_LATE}"},
    body=Refined(_INVITEE, _only_one),
    examples={
        "By name": {"username": "<another player's name>"},
        "By id": {"player": "<another player's id>"},
    },
)
def invite_player(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Invite someone, by name or by id.

    They can then see the game, and join it with no code. The host's invitation holds a
    seat against strangers until it is answered.
    """
    invitee = body.get("player") or body["username"]
    return my_game_json(request, invitations.invite(player_of(request), game_id, invitee))


@Route(
    "GET games/<id:game_id>/invitations",
    "games",
    {200: InvitationListJson},
    query=InvitationsQuery,
    refusals={403: "not_seated"},
    scope="read",
)
def list_invitations(request: Request, game_id: UUID, query: Json) -> Response:
    """See who has been invited."""
    Actor.at(load(game_id), player_of(request))
    shown = Invitation.objects.filter(game=game_id, state__in=[*invitations.ARRIVED, "withheld"])
    shown = shown.filter(player__deleted=False)
    found, cursor = pages.by_key(shown.select_related("player", "sender"), ["player_id"], query)
    results = [
        {
            "player": player_json(it.player),
            "state": it.state_at_the_table,
            "holds_seat": it.holds_seat and it.state_at_the_table == "pending",
            **sent_json(it),
        }
        for it in sorted(found, key=lambda it: it.player.username)
    ]
    return pages.page(request, results, cursor)


@Route(
    "DELETE games/<id:game_id>/invitations/<id:player_id>",
    "games",
    {204: None},
    refusals={403: "not_allowed not_seated", 409: f"invalid_target {TOO_LATE}"},
    scope="play",
)
def withdraw_invitation(request: Request, game_id: UUID, player_id: UUID) -> None:
    """Withdraw an invitation, as the host or its sender."""
    invitations.withdraw(player_of(request), game_id, player_id)


@Route("GET me/invitations", "games", {200: InviteListJson}, query=MyInvitationsQuery, scope="read")
def list_my_invitations(request: Request, query: Json) -> Response:
    """List the waiting games that I am invited to.

    The newest game first.
    """
    invited = lists.open_invitations(player_of(request)).only("created_at")
    found, cursor = pages.by_key(invited, ["-created_at", "id"], query)
    games = load_many([game.id for game in found])
    return pages.page(request, invites_json(player_of(request), games), cursor)


@Route("POST games/<id:game_id>/decline", "games", {204: None}, scope="play", repeats=FIRST_ANSWER)
def decline_invitation(request: Request, game_id: UUID) -> None:
    """Decline an invitation."""
    invitations.decline(player_of(request), game_id)
