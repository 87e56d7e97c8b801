"""What a host can do before the deal."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.bodies import Shape
from games.api.once import Fields, game_once
from games.api.operations import TOO_LATE, game_change
from games.api.seating import lobby_move
from games.bots.roster import BOTS
from games.engine.moves import Move
from games.engine.reading import Integer, Word
from games.selectors.snapshots import Snapshot
from games.services.lobby import remove_player
from games.services.play import make_move
from players.models import Player

_NEW_BOT = Shape("NewBot", {"bot": Word(tuple(BOTS))}, required=("bot",))
_BOT_SEAT = Shape("BotSeat", {"seat": Integer()}, required=("seat",))
_PLAYER_SEAT = Shape("PlayerSeat", {"seat": Integer()}, required=("seat",))


class StartView(APIView):
    @game_change(
        "startGame",
        "Start the game, as its host",
        {403: "not_allowed not_seated", 409: f"not_enough_players {TOO_LATE}"},
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Empty seats are removed, and the rest are numbered again."""
        return lobby_move(request, game_id, "start")


class AddBotView(APIView):
    @game_change(
        "addBot",
        "Put a bot in the last open seat, as the host",
        {403: "not_allowed not_seated", 409: f"game_full {TOO_LATE}"},
        _NEW_BOT,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        def change(player: Player, given: Fields) -> Snapshot:
            return make_move(player, game_id, Move("add_bot", bot=given["bot"])).after

        return game_once(request, _NEW_BOT.read, change)


class RemoveBotView(APIView):
    @game_change(
        "removeBot",
        "Open a bot's seat again, as the host",
        {403: "not_allowed not_seated", 409: f"invalid_target {TOO_LATE}"},
        _BOT_SEAT,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        def change(player: Player, given: Fields) -> Snapshot:
            return make_move(player, game_id, Move("remove_bot", target=given["seat"])).after

        return game_once(request, _BOT_SEAT.read, change)


class RemovePlayerView(APIView):
    @game_change(
        "removePlayer",
        "Free a person's seat, as the host",
        {403: "not_allowed not_seated", 409: f"invalid_target {TOO_LATE}"},
        _PLAYER_SEAT,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Before the deal. They cannot join again unless the host invites them."""

        def change(player: Player, given: Fields) -> Snapshot:
            return remove_player(player, game_id, given["seat"])

        return game_once(request, _PLAYER_SEAT.read, change)


class CancelView(APIView):
    @game_change(
        "cancelGame",
        "Cancel the game, as its host",
        {403: "not_allowed not_seated", 409: TOO_LATE},
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        return lobby_move(request, game_id, "cancel")
