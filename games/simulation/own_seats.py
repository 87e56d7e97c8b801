"""The seats that users' own bots play in a simulated round. To the engine they are people."""

import random
from collections.abc import Mapping
from uuid import NAMESPACE_OID, uuid5

import orjson

from games.audit.chain import Link, stamped
from games.bots.own import OwnBot
from games.bots.timing import next_bot
from games.engine import game as engine
from games.engine.chance import Chance
from games.engine.game import Outcome
from games.engine.legality import legal_moves
from games.engine.moves import TABLE_MOVES, Command, Move
from games.engine.table import SECOND, Table
from games.engine.view import view_of
from games.seen.events import event_json
from games.seen.game import History, seen_game_json
from players.public import PlayerJson
from unoserver.reading import Json
from unoserver.refusals import Refusal

# A server's default. It only sets `uno_window.bot_moves_at`, since nothing here waits.
_BOTS_PATIENCE = 10 * SECOND


class OwnSeats:
    def __init__(self, bots: Mapping[int, OwnBot], seed: str, created_at: int) -> None:
        self._bots, self._game_id, self._created_at = bots, _id_for(seed), created_at
        self._seq = -1
        self._last_move: tuple[int, Command] | None = None
        self._events: dict[int, list[Json]] = {seat: [] for seat in bots}
        self._players: dict[int, PlayerJson] = {
            seat: {"id": _id_for(f"{seed}/{seat}"), "username": bot.name, "bot": True}
            for seat, bot in bots.items()
        }
        # So that a round can be repeated, though its bots use `random`.
        random.seed(f"{seed}/own")

    def hear(self, outcome: Outcome) -> None:
        if outcome.command.move.type in TABLE_MOVES:
            self._last_move = self._seq + 1, outcome.command
        for public, private in stamped(outcome):
            self._seq += 1
            for seat, events in self._events.items():
                if public["type"] == "round_started":
                    events.clear()
                event = event_json(Link(self._seq, public, private, ""), seat)
                # Through JSON, so that it shares no list with the table or another seat.
                events.append(orjson.loads(orjson.dumps(event)))

    def move(self, table: Table, chance: Chance) -> Outcome | None:
        """Ask each that has a legal move, until one moves.

        Whoever may call UNO is first, and the seat in turn last, since its move ends the others'
        chance to catch or jump in.
        """
        caller, seats = table.uno_window and table.uno_window.seat, len(table.seats)
        for seat in sorted(
            self._bots, key=lambda it: (it != caller, (it - table.turn - 1) % seats)
        ):
            if not legal_moves(table, seat):
                continue
            bot, game = self._bots[seat], self._game_json(table, seat)
            if (move := bot.ask(game, self._events[seat])) is None:
                continue
            if move.type == "resign":
                raise bot.refused(move.to_json(), "A simulated round is played out.", game)
            try:
                command = Command(move, seat, "player", _earliest(move, table))
                return engine.apply(table, command, chance)
            except Refusal as refusal:
                raise bot.refused(move.to_json(), refusal.detail, game) from None
        return None

    def _game_json(self, table: Table, seat: int) -> Json:
        bot = next_bot(view_of(table, None), table.at, _BOTS_PATIENCE) if table.uno_window else None
        history = History(self._seq, self._created_at, table.at, self._last_move)
        return {**seen_game_json(self._game_id, view_of(table, seat), history, self._players, bot)}


def _earliest(move: Move, table: Table) -> int:
    window = table.uno_window
    return window.catchable_at if window and move.type == "catch_uno" else table.at


def _id_for(name: str) -> str:
    return str(uuid5(NAMESPACE_OID, name))
