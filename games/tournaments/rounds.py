"""A tournament's course: planning each round once the last is scored, and ending."""

from collections import defaultdict
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from games.blocks.models import Block
from games.tournaments import access, entering, notices, seating
from games.tournaments.models import UNFINISHED, EndReason, Entrant, Pairing, Score, Tournament
from unoserver.database import clock


@transaction.atomic
def go_on(tournament_id: UUID) -> bool:
    """Plan the next round or end the tournament, if the time has come. True if it planned one."""
    tournament, now = access.lock(tournament_id), clock.now()
    unscored = tournament.pairings.filter(round=tournament.round).exclude(state="scored")
    if tournament.status not in UNFINISHED or unscored.exists():
        return False
    if tournament.round == tournament.last_round:
        _finish(tournament, "played")
    elif (due := tournament.due_at or _next_round_at(tournament, now)) > now:
        if tournament.due_at is None:
            tournament.due_at = due
            tournament.save_changed()
    elif tournament.status == "waiting" and not tournament.starts_at:
        call_off(tournament, "expired")
    elif len(entrants := _to_be_seated(tournament, now)) >= 2:
        _plan(tournament, entrants, now)
        return True
    elif tournament.round:
        _finish(tournament, "too_few_entrants")
    else:
        call_off(tournament, "too_few_entrants")
    return False


def _next_round_at(tournament: Tournament, now: datetime) -> datetime:
    if tournament.keep_schedule and tournament.round_began_at:
        return tournament.round_began_at + timedelta(seconds=tournament.round_seconds)
    return now


def _to_be_seated(tournament: Tournament, now: datetime) -> list[Entrant]:
    """Withdraw whoever is banned, and list the rest as the standings do."""
    playing = tournament.still_in()
    for entrant in playing.filter(player__banned_until__gt=now):
        entering.withdraw(tournament, entrant, "banned")
    return list(playing.order_by("rank", "pk"))


def _plan(tournament: Tournament, entrants: list[Entrant], now: datetime) -> None:
    """Store who is to sit where. Each game is then made in a transaction of its own."""
    tournament.status, tournament.round = "active", tournament.round + 1
    tournament.round_began_at, tournament.due_at = now, None
    ids, size = [it.pk for it in entrants], tournament.table_size
    seed = f"{tournament.seed} {tournament.round}"
    if tournament.is_final(tournament.round):
        tables = seating.seat(ids[:size], size, [], [], seed)
    else:
        tables = seating.seat(ids, size, _past_rounds(tournament), _kept_apart(entrants), seed)
    pairings = Pairing.objects.bulk_create(
        Pairing(tournament=tournament, round=tournament.round, number=number)
        for number in range(1, len(tables) + 1)
    )
    Score.objects.bulk_create(
        Score(pairing=pairing, entrant_id=entrant, seat=seat)
        for pairing, table in zip(pairings, tables, strict=True)
        for seat, entrant in enumerate(table)
    )
    tournament.save_changed()


def _past_rounds(tournament: Tournament) -> list[seating.Tables]:
    rounds: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    scores = Score.objects.filter(pairing__tournament=tournament)
    for number, table, entrant in scores.values_list("pairing__round", "pairing", "entrant"):
        rounds[number][table].append(entrant)
    return [list(tables.values()) for tables in rounds.values()]


def _kept_apart(entrants: list[Entrant]) -> list[tuple[int, int]]:
    ids = {it.player_id: it.pk for it in entrants}
    blocks = Block.objects.filter(owner__in=ids, player__in=ids).values_list("owner", "player")
    return [(ids[owner], ids[player]) for owner, player in blocks]


def _finish(tournament: Tournament, reason: EndReason) -> None:
    tournament.status, tournament.end_reason, tournament.due_at = "finished", reason, None
    tournament.save_changed()
    notices.finished(tournament)


def call_off(locked: Tournament, reason: EndReason, by: UUID | None = None) -> None:
    """Seat no more tables. The games that are being played go on, and are scored."""
    locked.status, locked.end_reason, locked.due_at = "cancelled", reason, None
    locked.save_changed()
    locked.pairings.filter(state="planned").delete()
    notices.cancelled(locked, by)
