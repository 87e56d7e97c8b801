"""Offering a rematch, and seeing one that is offered."""

from typing import Annotated, Literal, TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.api.bodies import NO_FIELDS
from games.api.game_answer import InviteJson
from games.api.once import game_once
from games.api.operations import game_change, game_operation
from games.errors import NotSeated
from games.selectors.rematches import offers_after, plan_for
from games.selectors.snapshots import Snapshot, load, load_for
from games.services import rematches
from players.authentication import player_of
from players.models import Player


class RematchJson(TypedDict):
    state: Annotated[
        Literal["possible", "offered", "seated", "missed", "impossible"],
        "`playAgain` opens one that is `possible`, and joins one that is `offered`. One that is "
        "`missed` has no seat left for me. It is `impossible` if too few players could come.",
    ]
    game: Annotated[InviteJson | None, "The new game, if it is `offered` or I am `seated`."]


def _rematch_json(old: Snapshot, seat: int, player: Player) -> RematchJson:
    if (offer := offers_after(old, seat, load).seen_by(player)) is None:
        return {"state": "possible" if plan_for(old, player) else "impossible", "game": None}
    if offer.seat_of(player) is not None:
        return {"state": "seated", "game": shapes.invite_json(offer)}
    removed = offer.game.invitations.filter(player=player, state="removed")
    if offer.table.has_free_seat and not removed.exists():
        return {"state": "offered", "game": shapes.invite_json(offer)}
    return {"state": "missed", "game": None}


class RematchView(APIView):
    @game_change(
        "playAgain",
        "Play again, with the same rules, people and bots",
        {
            403: "not_allowed not_seated",
            409: "game_not_over game_full game_not_active not_enough_players limit_reached",
        },
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Answers with the new game. The first to ask hosts it, and the rest join it by asking.
        A rated game's rematch is public, so that it can be rated too, and `reserved`."""
        return game_once(
            request, NO_FIELDS.read, lambda player, _: rematches.rematch(player, game_id)
        )

    @game_operation(
        "getRematch",
        "See whether a rematch is on offer",
        tag="games",
        answers={200: RematchJson},
        refusals={403: "not_seated", 409: "game_not_over"},
        scope="read",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        old, seat = load_for(player_of(request), game_id)
        if seat is None:
            raise NotSeated
        rematches.check_over(old)
        return Response(_rematch_json(old, seat, player_of(request)))
