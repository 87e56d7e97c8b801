"""Players who run out of time or resign."""

from games.engine.cards import COLORS
from games.engine.challenge import accept_draw
from games.engine.moves import Move
from games.engine.piles import draw
from games.engine.playing import choose_color, end_turn_after_drawing, pass_turn
from games.engine.scoring import end_game, leaders
from games.engine.step import Step
from games.engine.table import Table
from games.engine.turns import begin_turn, start_clock
from games.engine.words import EventType, SeatState

TIMEOUTS_TO_BE_ABSENT = 3


def time_out(step: Step, seat: int, move: Move) -> None:
    table = step.table
    table.seats[seat].timeouts += 1
    step.tell("turn_timed_out", seat=seat)
    match table.phase:
        case "choose_color":
            choose_color(step, seat, Move("choose_color", color=step.pick(COLORS)))
        case "answer_draw":
            accept_draw(step, seat, move)
        case "drawn":
            pass_turn(step, seat, move)
        case _:
            # The turn ends whatever was drawn, so that nobody learns whether it was playable.
            end_turn_after_drawing(table, draw(step, seat, 1, "timeout"))
    if _abandoned(table):
        end_game(step, [], "abandoned")
    elif table.seats[seat].timeouts >= TIMEOUTS_TO_BE_ABSENT:
        if table.rules.absence == "bot":
            _hand_over(step, seat, "away", "player_away")
        elif table.rules.absence == "resign":
            resign(step, seat, move)


def come_back(step: Step, seat: int, move: Move) -> None:
    _hand_over(step, seat, "playing", "player_back")


def _hand_over(step: Step, seat: int, state: SeatState, event_type: EventType) -> None:
    step.table.seats[seat].state = state
    step.tell(event_type, seat=seat)
    if step.table.turn == seat:
        start_clock(step.table)


def resign(step: Step, seat: int, move: Move) -> None:
    table = step.table
    player = table.seats[seat]
    step.tell("player_resigned", seat=seat, count=len(player.hand))
    table.draw_pile += player.hand
    player.hand, player.state, player.vacation_until = (), "resigned", None
    table.empty_draws = 0

    if set(table.players) <= table.side_of(table.players[0]):
        end_game(step, table.players, "last_player")
    elif not table.people:
        end_game(step, leaders(table), "only_bots")
    elif _abandoned(table):
        end_game(step, [], "abandoned")
    else:
        _go_on_without(step, seat)


def _go_on_without(step: Step, seat: int) -> None:
    table = step.table
    if table.uno_window and table.uno_window.seat == seat:
        table.uno_window = None
    if table.pending and seat in (table.pending.seat, table.turn):
        step.tell("draw_dropped", seat=table.turn, count=table.pending.cards)
        table.pending = None
        begin_turn(table, table.after(seat) if seat == table.turn else table.turn)
    elif seat == table.turn:
        begin_turn(table, table.after(seat), "play" if table.color else "choose_color")


def _abandoned(table: Table) -> bool:
    return all(table.seats[seat].timeouts >= TIMEOUTS_TO_BE_ABSENT for seat in table.people)
