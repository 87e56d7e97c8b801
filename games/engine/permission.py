"""Who may give a command, and when. What the cards allow is in `legality.py`."""

from games.engine import errors, time_limit
from games.engine.forced import forced_move
from games.engine.legality import check_move
from games.engine.lobby import check_lobby_command
from games.engine.moves import LOBBY_MOVES, PLAYER_MOVES, SEAT_MOVES, Command, check_shape
from games.engine.table import HOST, Table
from games.engine.timers import next_timer
from unoserver.refusals import NotAllowed


def check_command(table: Table, command: Command) -> None:
    move, seat, by, at = command
    check_shape(move)
    if at < table.at and (by, move.type) != ("system", "clock_set_back"):
        raise NotAllowed("A move cannot be made before the one that it follows.")
    if move.type == "create" or not 0 <= seat < len(table.seats):
        raise NotAllowed("There is no such move or seat.")
    if by == "timer":
        _check_timer(table, command)
    elif by == "system" and move.type in LOBBY_MOVES:
        check_lobby_command(table, command)
    elif by == "system":
        _check_system(table, command)
    elif by == "player" and table.seats[seat].bot:
        raise NotAllowed(f"Seat {seat} is not played by a player.")
    elif by == "player" and move.type in LOBBY_MOVES:
        check_lobby_command(table, command)
    elif by == "player" and move.type in SEAT_MOVES:
        _check_seat_move(table, command)
    else:
        _check_at_the_table(table, command)


def _check_timer(table: Table, command: Command) -> None:
    timer = next_timer(table)
    if timer is None or (timer.seat, timer.move) != (command.seat, command.move):
        raise NotAllowed("That timer is not the next one running.")
    if command.at < timer.due_at:
        raise errors.TimerNotDue


def _check_system(table: Table, command: Command) -> None:
    move = command.move
    if move.type == "outage":
        allowed = not table.over and (move.length_ms or 0) <= command.at - table.timed_from
    elif move.type == "extend_time_limit":
        allowed = time_limit.may_extend(table, move.length_ms or 0, command.at)
    elif move.type == "clock_set_back":
        allowed = not table.over and move.length_ms == table.at - command.at
    elif move.type == "stop":
        allowed = (table.is_open or table.status == "active") and command.seat == HOST
    elif move.type == "decline":
        allowed = table.status == "waiting"
    else:
        allowed = (command.seat, move) == (table.turn, forced_move(table))
    if not allowed:
        raise NotAllowed("The server may not do that now.")


def _check_in_game(table: Table, seat: int) -> None:
    if table.over:
        raise errors.GameNotActive("This game is over.")
    if not table.seats[seat].playing:
        raise NotAllowed("You have resigned from this game.")


def _check_seat_move(table: Table, command: Command) -> None:
    move, state = command.move, table.seats[command.seat].state
    _check_in_game(table, command.seat)
    if move.type == "come_back" and state != "away":
        raise errors.WrongPhase("No bot is playing for you.")
    if move.type == "end_vacation" and state != "vacation":
        raise errors.WrongPhase("You are not on vacation.")
    if move.type == "start_vacation":
        in_time = (move.until_ms or 0) > command.at
        if not (table.rules.vacations and state == "playing" and in_time):
            raise NotAllowed("A vacation cannot start in this game now.")


def _check_at_the_table(table: Table, command: Command) -> None:
    move, seat, by, at = command
    if table.status == "waiting":
        raise errors.GameNotActive("This game has not started.")
    _check_in_game(table, seat)
    player = table.seats[seat]
    if by == "bot" and (move.type == "resign" or not player.played_by_bot):
        raise NotAllowed(f"Seat {seat} is not played by a bot.")
    if move.type not in PLAYER_MOVES or move.type in SEAT_MOVES:
        raise NotAllowed(f"A {by} may not make that move.")
    if move.type != "resign":
        if by == "player" and player.state == "away":
            raise errors.SeatAway
        check_move(table, seat, move, at)
