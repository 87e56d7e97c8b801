"""Offering a rematch, and seeing one that is offered."""

from typing import Annotated, Literal, TypedDict
from uuid import UUID

from games.lobby import admission, rematches
from games.lobby.invites import InviteJson, invite_json
from games.lobby.rematches import offers_after, plan_for
from games.lobby.routes.seating import PROMISE
from games.store.access import invitation_state, require_seat
from games.store.answers import GameJson, my_game_json
from games.store.game_routes import game_change
from games.store.snapshots import Snapshot, load
from players.authentication import player_of
from players.models import Player
from unoserver.reading import Json
from unoserver.refusals import Refusal
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class RematchJson(TypedDict):
    state: Annotated[
        Literal["possible", "offered", "declined", "seated", "missed", "impossible"],
        "`playAgain` opens one that is `possible`, and joins one that is `offered` or that I "
        "have `declined`. One that is `missed` has no seat left for me. It is `impossible` if too "
        "few players could come.",
    ]
    game: Annotated[InviteJson | None, "The new game, if it has a seat for me."]


def _rematch_json(old: Snapshot, seat: int, player: Player) -> RematchJson:
    if (offer := offers_after(old, seat, load).seen_by(player)) is None:
        return {"state": "possible" if plan_for(old, player) else "impossible", "game": None}
    if offer.seat_of(player) is not None:
        return {"state": "seated", "game": invite_json(player, offer)}
    try:
        admission.seat_for(player, offer, has_code=True)
    except Refusal:
        return {"state": "missed", "game": None}
    is_declined = invitation_state(player, offer) == "declined"
    return {"state": "declined" if is_declined else "offered", "game": invite_json(player, offer)}


@game_change(
    "rematch",
    {
        403: "not_allowed not_seated",
        409: "game_not_over game_full game_not_active not_enough_players limit_reached",
    },
    body=PROMISE,
)
def play_again(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Play again, with the same rules, people and bots.

    Answers with the new game. The first to ask hosts it, and the rest join it by asking.
    A rated game's rematch can be rated too. If that was public it is public, and `reserved`.
    """
    new = rematches.rematch(player_of(request), game_id, body.get("entropy_hash"))
    return my_game_json(request, new)


@Route(
    "GET games/<id:game_id>/rematch",
    "games",
    {200: RematchJson},
    refusals={403: "not_seated", 409: "game_not_over"},
    scope="read",
)
def get_rematch(request: Request, game_id: UUID) -> RematchJson:
    """See whether a rematch is on offer."""
    seat = require_seat(player_of(request), old := load(game_id))
    rematches.check_over(old)
    return _rematch_json(old, seat, player_of(request))
