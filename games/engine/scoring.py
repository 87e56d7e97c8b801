"""The end of a round, and of the game."""

from games.engine.dealing import deal_round
from games.engine.deck import points_in
from games.engine.step import Step
from games.engine.table import Table
from games.engine.turns import clear_turn
from games.engine.words import FinishReason, RoundEndReason

MOST_WINLESS_ROUNDS = 3


def end_round(step: Step, winner: int | None, reason: RoundEndReason) -> None:
    score_round(step, winner, reason)
    if ending := _reason_to_end(step.table):
        end_game(step, leaders(step.table), ending)
    else:
        deal_round(step)


def score_round(step: Step, winner: int | None, reason: RoundEndReason) -> None:
    table = step.table
    clear_turn(table)
    hand_points = [points_in(seat.hand, table.rules) for seat in table.seats]
    gains = _gains(table, winner, hand_points)
    for seat, gain in zip(table.seats, gains, strict=True):
        seat.score += gain
    table.winless_rounds = table.winless_rounds + 1 if winner is None else 0
    table.any_round_won |= winner is not None

    summary = {
        "round": table.round,
        "reason": reason,
        "points": sum(gains) if table.rules.scoring == "lowest" else max(gains),
        "hands": [list(seat.hand) for seat in table.seats],
        "hand_points": hand_points,
        "scores": [seat.score for seat in table.seats],
    }
    table.last_round = {"winner": winner, **summary}
    step.tell("round_ended", seat=winner, **summary)


def _gains(table: Table, winner: int | None, hand_points: list[int]) -> list[int]:
    if table.rules.scoring == "lowest":
        return hand_points
    side = table.side_of(winner) if winner is not None else set()
    won = sum(points for seat, points in enumerate(hand_points) if seat not in side)
    return [won if seat in side else 0 for seat in range(len(table.seats))]


def _reason_to_end(table: Table) -> FinishReason | None:
    if any(seat.score >= table.rules.target_score for seat in table.seats):
        return "target_score"
    if table.round == table.rules.max_rounds:
        return "max_rounds"
    if table.winless_rounds == MOST_WINLESS_ROUNDS:
        return "stalemate"
    return None


def leaders(table: Table, among: list[int] | None = None) -> list[int]:
    """List whoever has the best total, or nobody if no round has been won."""
    if not table.any_round_won:
        return []
    totals = {seat: table.seats[seat].score for seat in among or table.players}
    best = (min if table.rules.scoring == "lowest" else max)(totals.values())
    return [seat for seat, total in totals.items() if total == best]


def end_game(step: Step, winners: list[int], reason: FinishReason) -> None:
    table = step.table
    clear_turn(table)
    table.turn_id += 1
    table.dealt_at = table.ends_at = None
    table.status, table.winners, table.end_reason = "finished", tuple(winners), reason
    step.tell(
        "game_ended", winners=winners, reason=reason, scores=[seat.score for seat in table.seats]
    )
