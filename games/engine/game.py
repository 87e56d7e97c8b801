"""The way in: a table and a command give a new table and its events, or a `Refusal`."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine import (
    absence,
    challenge,
    clocks,
    forced,
    lobby,
    playing,
    promises,
    stopping,
    time_limit,
    uno,
)
from games.engine.chance import Chance
from games.engine.events import Event
from games.engine.moves import (
    PLAYER_MOVES,
    TURN_MOVES,
    Command,
    Move,
)
from games.engine.permission import check_command
from games.engine.scoring import end_round
from games.engine.setup import Setup
from games.engine.step import Step
from games.engine.table import HOST, NO_SEAT, SECOND, Seat, Table
from games.engine.words import MoveType
from unoserver.refusals import Invalid

MOST_TURN_MOVES = 2000

_CARRY_OUT: dict[MoveType, Callable[[Step, int, Move], None]] = {
    "join": lobby.join,
    "add_entropy": lobby.add_entropy,
    "promise_entropy": lobby.promise_entropy,
    "close_table": lobby.close_table,
    "deal": lobby.deal,
    "invite": lobby.invite,
    "decline": lobby.decline,
    "withdraw": lobby.withdraw,
    "add_bot": lobby.add_bot,
    "remove_bot": lobby.remove_bot,
    "remove_player": lobby.remove_player,
    "expire": lobby.expire,
    "leave": lobby.leave,
    "start": lobby.start,
    "cancel": lobby.cancel,
    "play": playing.play_card,
    "draw": playing.draw_card,
    "pass": playing.pass_turn,
    "choose_color": playing.choose_color,
    "accept_draw": challenge.accept_draw,
    "challenge": challenge.challenge,
    "call_uno": uno.call_uno,
    "catch_uno": uno.catch_uno,
    "close_uno_window": uno.close_uno_window,
    "timeout": absence.time_out,
    "resign": absence.resign,
    "come_back": absence.come_back,
    "start_vacation": clocks.start_vacation,
    "end_vacation": clocks.end_vacation,
    "outage": clocks.make_up_for_outage,
    "time_limit": time_limit.reach,
    "extend_time_limit": time_limit.extend,
    "clock_set_back": clocks.follow_clock_back,
    "set_forced_moves": forced.set_forced_moves,
    "stop": stopping.stop,
}


class Outcome(NamedTuple):
    command: Command
    table: Table
    events: list[Event]


def create(
    setup: Setup, commitment: str, at: int, chance: Chance, entropy_hash: str | None = None
) -> Outcome:
    """Make a game. A host who plays takes seat 0, and the bots take the last seats."""
    seats = [Seat() for _ in range(setup.seats - len(setup.bots))]
    seats += [Seat("playing", bot) for bot in setup.bots]
    practice = setup.position is not None
    table = Table(
        setup.rules, seats, at, start=setup.start, practice=practice, position=setup.position
    )
    table.hosted_by, expiry = setup.hosted_by, setup.rules.expiry_seconds
    table.timed_from, table.expires_at = at, expiry and at + expiry * SECOND
    public = {
        "commitment": commitment,
        "rules_version": setup.rules.version,
        "rules": setup.rules.as_recorded(),
        "seats": setup.seats,
        "bots": list(setup.bots),
        "start": setup.start,
        "practice": practice,
    }
    if host_plays := setup.hosted_by == "seat":
        seats[HOST].state = "playing"
    else:
        # Left out otherwise, since stored hashes lack it.
        public["hosted_by"] = setup.hosted_by
    if setup.waits_for_promises:
        table.waits_for_promises = public["waits_for_promises"] = True
    created = Event("game_created", public, {})
    if setup.position:
        created.private[None] = {"position": setup.position.to_json()}
    step = Step(table, chance)
    step.events.append(created)
    command = Command(
        Move("create", entropy_hash=entropy_hash), HOST, "player" if host_plays else "system", at
    )
    if entropy_hash and not host_plays:
        raise Invalid("entropy_hash", "Only someone with a seat can promise entropy.")
    promises.check(table, command)
    promises.note(step, HOST, command.move)
    lobby.start_if_full(step)
    return Outcome(command, table, step.events)


def apply(table: Table, command: Command, chance: Chance) -> Outcome:
    """Carry out a command on a copy of `table`, and return the copy with the events."""
    check_command(table, command)
    kind = command.move.type
    is_turn_move = kind in TURN_MOVES or (kind == "timeout" and table.phase != "choose_color")

    before, table = table, table.copy()
    table.at = command.at
    if command.by == "player" and kind in PLAYER_MOVES:
        table.seats[command.seat].timeouts = 0
    if is_turn_move:
        table.uno_window = None
        table.turn_moves += 1

    step = Step(table, chance)
    seat = NO_SEAT if lobby.is_organisers(command) else command.seat
    _CARRY_OUT[kind](step, seat, command.move)
    if is_turn_move and table.status == "active":
        _end_endless_round(step)
    time_limit.follow_vacation(before, table)
    return Outcome(command, table, step.events)


def _end_endless_round(step: Step) -> None:
    table = step.table
    if table.empty_draws and table.empty_draws >= len(table.players):
        end_round(step, None, "blocked")
    elif table.turn_moves >= MOST_TURN_MOVES:
        end_round(step, None, "too_long")
