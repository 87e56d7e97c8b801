"""Which notices a move gives rise to, and how long each stays true. None names a card."""

from collections.abc import Iterator

from games.engine.forced import forced_move
from games.engine.game import Outcome
from games.engine.legality import legal_moves
from games.engine.moves import Move
from games.engine.table import NO_SEAT, Table
from games.engine.timers import act_by
from games.notifications.models import Notice

SENTENCES = {
    "your_turn": "It is your turn.",
    "deadline_near": "Your time for this turn is nearly up.",
    "uno_catchable": "Someone has not called UNO. Catch them!",
    "invited": "You are invited to a game.",
    "removed": "The host has removed you from a game.",
    "game_started": "Your game has started.",
    "round_over": "The round is over.",
    "game_over": "The game is over.",
    "game_restored": "The server was restored from a backup, so moves may have been undone. "
    "This game will not be rated.",
    "seat_away": "You ran out of time three times, so a bot is playing for you.",
    "table_full": "Your table is full. Deal the cards.",
    "invitation_declined": "Your invitation was declined, so a seat is still free.",
    "player_left": "Someone has left your table, so a seat is free.",
    "renamed": "A moderator has changed your name.",
    "start_over_asked": "A device has asked to start over, and replace your ways in after 14 days.",
    "tournament_seated": "Your table in a tournament is seated.",
    "tournament_bye": "You have a bye in a tournament.",
    "tournament_withdrawn": "You are withdrawn from a tournament.",
    "tournament_over": "A tournament is over.",
    "tournament_cancelled": "A tournament is cancelled.",
}
# These ask for something, and count as read once it is done or can no longer be.
ASKING = (
    *("your_turn", "deadline_near", "uno_catchable", "invited", "seat_away"),
    *("table_full", "invitation_declined", "player_left"),
)


def sentence_of(notice: Notice) -> str:
    return notice.text or SENTENCES[notice.type]


def notices_for(outcome: Outcome, turns_before: int) -> Iterator[tuple[int, str]]:
    """Yield each seat that should be told of a move, with the type of its notice.

    `NO_SEAT` stands for a host who has none.
    """
    table = outcome.table
    for kind, public, _ in outcome.events:
        if kind == "game_started":
            yield from ((seat, "game_started") for seat in table.people)
        elif kind == "round_ended" and not table.over:
            yield from ((seat, "round_over") for seat in table.people)
        elif kind in ("game_ended", "game_cancelled"):
            yield from ((seat, "game_over") for seat in (*range(len(table.seats)), NO_SEAT))
        elif kind == "player_away":
            yield public["seat"], "seat_away"
        elif kind == "uno_window_opened":
            yield from ((seat, "uno_catchable") for seat in table.people if _can_catch(table, seat))
    drawn_for_them = outcome.command.by == "system" and outcome.command.move.type == "draw"
    is_new = table.turns_begun != turns_before or drawn_for_them
    if is_new and table.turn_deadline and not forced_move(table):
        yield table.turn, "your_turn"


def notices_for_host(outcome: Outcome, fills_itself: bool) -> Iterator[tuple[int, str]]:
    """Yield what the host of a waiting game must see to. A table in the lobby `fills_itself`."""
    table, kind = outcome.table, outcome.command.move.type
    if not table.is_open:
        return
    if kind == "join" and not table.has_free_seat:
        yield table.host, "table_full"
    elif kind == "leave" and not fills_itself:
        yield table.host, "player_left"


def _can_catch(table: Table, seat: int) -> bool:
    return table.seats[seat].state != "away" and Move("catch_uno") in legal_moves(table, seat)


def still_true(notice: Notice, table: Table, seat: int | None) -> bool:
    """Say whether the table still shows what the notice told the player in `seat`."""
    same_turn = table.status == "active" and table.turns_begun == notice.turn
    match notice.type:
        case "your_turn":
            return same_turn
        case "deadline_near":
            return same_turn and table.seats[table.turn].state != "vacation"
        case "uno_catchable":
            return same_turn and table.uno_window is not None
        case "invited":
            return table.has_free_seat and seat is None
        case "table_full":
            return table.is_open and not table.has_free_seat
        case "invitation_declined" | "player_left":
            return table.has_free_seat and (seat is not None or table.hosted_by == "organiser")
        case "game_started" | "round_over":
            return table.status == "active" and table.round == notice.round
        case "tournament_seated":
            return not table.over
        case "seat_away":
            return not table.over and seat is not None and table.seats[seat].state == "away"
    return True


def true_until(notice: Notice, table: Table) -> int | None:
    """Say when a timer will make the notice out of date, if one will."""
    if notice.type == "uno_catchable" and table.uno_window:
        return table.uno_window.closes_at
    if notice.type in ("your_turn", "deadline_near"):
        return act_by(table)
    return table.expires_at
