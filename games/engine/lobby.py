"""A game before its first deal. Seats are known by number here, never by who sits in them."""

from games.engine import promises
from games.engine.dealing import deal_round, lay_out
from games.engine.errors import (
    EntropyAlreadyAdded,
    GameAlreadyStarted,
    GameFull,
    GameNotActive,
    InvalidTarget,
    NotEnoughPlayers,
)
from games.engine.moves import Command, Move
from games.engine.step import Step
from games.engine.table import HOST, NO_SEAT, SECOND, Seat, Table
from games.engine.words import CancelReason
from unoserver.refusals import NotAllowed

_HOSTS_MOVES = ("start", "cancel", "add_bot", "remove_bot", "remove_player")


def free_seat(table: Table) -> int:
    """Give the seat that the next person to join takes, or refuse if there is none."""
    if table.over:
        raise GameNotActive("This game is over.")
    for number, seat in enumerate(table.seats):
        if seat.state == "open" and table.is_open:
            return number
    raise GameFull


def is_organisers(command: Command) -> bool:
    """Say whether a host who has no seat made this move. It is recorded as the system's."""
    return command.by == "system" and command.move.type in (*_HOSTS_MOVES, "invite", "withdraw")


def check_lobby_command(table: Table, command: Command) -> None:
    kind, seat = command.move.type, command.seat
    is_organiser = is_organisers(command) and (table.hosted_by, seat) == ("organiser", HOST)
    is_being_seated = (table.hosted_by, kind) == ("nobody", "join")
    if command.by == "system" and not (is_organiser or is_being_seated):
        raise NotAllowed("The server may not do that now.")
    if kind == "join":
        if seat != free_seat(table):
            raise NotAllowed("Seats are taken in order.")
        promises.check(table, command)
        return
    if table.status == "cancelled":
        raise GameNotActive("This game was cancelled.")
    if table.status != "waiting":
        raise GameAlreadyStarted
    if not is_organiser and seat not in table.people:
        raise NotAllowed("Nobody is in that seat.")
    promises.check(table, command)
    if kind == "add_entropy" and table.seats[seat].entropy and not table.deals_at:
        raise EntropyAlreadyAdded
    if kind in _HOSTS_MOVES and not is_organiser and seat != table.host:
        hostless = table.hosted_by == "nobody"
        raise NotAllowed("This table has no host." if hostless else "Only the host may do that.")
    _check_seats(table, command.move)


def _check_seats(table: Table, move: Move) -> None:
    """Refuse a move that the seats, as they are now taken, do not allow."""
    kind, players, people = move.type, set(table.players), set(table.people)
    if kind in ("add_bot", "invite"):
        free_seat(table)
    if kind == "add_bot" and not people and len(players) + 1 == len(table.seats):
        raise GameFull("The last seat is kept for a person.")
    if kind == "remove_bot" and move.target not in players - people:
        raise InvalidTarget("There is no bot in that seat.")
    if kind == "remove_player" and move.target not in people - {table.host}:
        raise InvalidTarget("There is no other person in that seat.")
    if kind == "start" and not table.rules.seats_suit(len(players)):
        paired = "Partners need an even number of players, four or more."
        raise NotEnoughPlayers(paired if table.rules.partners else None)
    if kind == "start" and not people:
        raise NotEnoughPlayers("A game needs at least one person.")
    if kind == "start" and table.practice and len(players) < len(table.seats):
        raise NotEnoughPlayers("A practice game needs a player for every hand.")


def join(step: Step, seat: int, move: Move) -> None:
    step.table.seats[seat].state = "playing"
    step.tell("player_joined", seat=seat)
    if move.entropy:
        add_entropy(step, seat, move)
    promises.note(step, seat, move)
    start_if_full(step)


def add_entropy(step: Step, seat: int, move: Move) -> None:
    table = step.table
    table.seats[seat].entropy = move.entropy
    step.tell("entropy_added", seat=seat, entropy=move.entropy)
    if table.deals_at:
        table.seats[seat].entropy_hash = None
        if not promises.unshown(table):
            deal(step, seat, move)


def promise_entropy(step: Step, seat: int, move: Move) -> None:
    promises.note(step, seat, move)
    if step.table.closes_at and promises.unshown(step.table) == step.table.people:
        _close_or_deal(step)


def invite(step: Step, seat: int, move: Move) -> None:
    step.tell("player_invited", seat=None if seat == NO_SEAT else seat)


def decline(step: Step, seat: int, move: Move) -> None:
    step.tell("invitation_declined")


def withdraw(step: Step, seat: int, move: Move) -> None:
    step.tell("invitation_withdrawn", seat=None if seat == NO_SEAT else seat)


def add_bot(step: Step, seat: int, move: Move) -> None:
    seats = step.table.seats
    last_open = max(number for number, seat in enumerate(seats) if seat.state == "open")
    seats[last_open] = Seat("playing", move.bot)
    step.tell("bot_added", seat=last_open, bot=move.bot)
    start_if_full(step)


def remove_bot(step: Step, seat: int, move: Move) -> None:
    assert move.target is not None
    step.table.seats[move.target] = Seat()
    step.tell("bot_removed", seat=move.target)


def remove_player(step: Step, seat: int, move: Move) -> None:
    assert move.target is not None
    step.table.seats[move.target] = Seat()
    # It is told as a leaving, since it frees the seat in the same way.
    step.tell("player_left", seat=move.target, reason="removed")


def expire(step: Step, seat: int, move: Move) -> None:
    call_off(step, "expired")


def leave(step: Step, seat: int, move: Move) -> None:
    table = step.table
    if seat == table.host:
        call_off(step, "host_left")
        return
    table.seats[seat] = Seat()
    step.tell("player_left", seat=seat)
    if table.hosted_by == "nobody" and not table.people:
        call_off(step, "everyone_left")


def cancel(step: Step, seat: int, move: Move) -> None:
    call_off(step, "cancelled")


def start(step: Step, seat: int, move: Move) -> None:
    _close_or_deal(step)


def close_table(step: Step, seat: int, move: Move) -> None:
    _close_or_deal(step)


def deal(step: Step, seat: int, move: Move) -> None:
    _start(step)


def start_if_full(step: Step) -> None:
    table = step.table
    if table.start != "when_full" or len(table.players) < len(table.seats):
        return
    if table.waits_for_promises and promises.unshown(table) != table.people:
        table.closes_at, table.expires_at = table.at + promises.WAIT, None
        table.timed_from = table.at
    else:
        _close_or_deal(step)


def _close_or_deal(step: Step) -> None:
    table = step.table
    table.closes_at = None
    if promises.unshown(table):
        table.deals_at, table.expires_at = table.at + promises.WAIT, None
        table.timed_from = table.at
        step.tell("table_closed")
    else:
        _start(step)


def _start(step: Step) -> None:
    table = step.table
    kept = table.players
    table.seats = [table.seats[seat] for seat in kept]
    table.status, table.expires_at, table.deals_at = "active", None, None
    if limit := table.rules.time_limit_seconds:
        table.dealt_at, table.ends_at = table.at, table.at + limit * SECOND
    step.tell("game_started", kept_seats=kept)
    position, table.position = table.position, None
    if position:
        lay_out(step, position)
    else:
        deal_round(step)


def call_off(step: Step, reason: CancelReason) -> None:
    step.table.status, step.table.end_reason, step.table.expires_at = "cancelled", reason, None
    step.tell("game_cancelled", reason=reason)
