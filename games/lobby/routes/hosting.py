"""What a host can do before the deal."""

from uuid import UUID

from games.bots.roster import BOTS
from games.engine.moves import Move
from games.lobby import tables
from games.lobby.hosts import make_hosts_move
from games.store.answers import GameJson, my_game_json
from games.store.game_routes import TOO_LATE, game_change
from players.authentication import player_of
from unoserver.reading import Integer, Json, Shape, Word
from unoserver.rest.requests import Request

_NEW_BOT = Shape("NewBot", {"bot": Word(tuple(BOTS))}, required=("bot",))
_BOT_SEAT = Shape("BotSeat", {"seat": Integer()}, required=("seat",))
_PLAYER_SEAT = Shape("PlayerSeat", {"seat": Integer()}, required=("seat",))


_HOSTS_ONLY = "not_allowed not_seated"


def _as_host(request: Request, game_id: UUID, move: Move) -> GameJson:
    return my_game_json(request, make_hosts_move(player_of(request), game_id, move))


@game_change("start", {403: _HOSTS_ONLY, 409: f"not_enough_players {TOO_LATE}"})
def start_game(request: Request, game_id: UUID) -> GameJson:
    """Start the game, as its host.

    Empty seats are removed, and the rest are numbered again.
    """
    return _as_host(request, game_id, Move("start"))


@game_change(
    "add-bot",
    {403: _HOSTS_ONLY, 409: f"game_full {TOO_LATE}"},
    body=_NEW_BOT,
    examples={"A medium one": {"bot": "medium"}},
)
def add_bot(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Put a bot in the last open seat, as the host."""
    return _as_host(request, game_id, Move("add_bot", bot=body["bot"]))


@game_change(
    "remove-bot",
    {403: _HOSTS_ONLY, 409: f"invalid_target {TOO_LATE}"},
    body=_BOT_SEAT,
    examples={"From the last of four seats": {"seat": 3}},
)
def remove_bot(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Open a bot's seat again, as the host."""
    return _as_host(request, game_id, Move("remove_bot", target=body["seat"]))


@game_change(
    "remove-player",
    {403: _HOSTS_ONLY, 409: f"invalid_target {TOO_LATE}"},
    body=_PLAYER_SEAT,
    examples={"The first who joined": {"seat": 1}},
)
def remove_player(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Free a person's seat, as the host.

    Before the deal. They cannot join again unless the host invites them.
    """
    return my_game_json(request, tables.remove_player(player_of(request), game_id, body["seat"]))


@game_change("cancel", {403: _HOSTS_ONLY, 409: TOO_LATE})
def cancel_game(request: Request, game_id: UUID) -> GameJson:
    """Cancel the game, as its host."""
    return _as_host(request, game_id, Move("cancel"))
