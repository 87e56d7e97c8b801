"""Scoring the tables that have ended, and keeping the standings."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.engine.moves import PLAYER_MOVES
from games.engine.table import SECOND
from games.store.history import moves_of
from games.store.snapshots import Snapshot, load
from games.tournaments import access, entering, scoring
from games.tournaments.models import Entrant, Pairing, Score, Tournament

_TABLES_AT_ONCE = 50
# A turn that the time limit cuts short counts if it lasted one part in this many of the round.
_FAIR_PART = 10


@transaction.atomic
def score_some(tournament_id: UUID) -> bool:
    """Score a batch of the tables that have ended, and say whether there were any."""
    ended = Pairing.objects.filter(tournament=tournament_id, state="ended")
    if not ended.exists():
        return False
    tournament = access.lock(tournament_id)
    pairings = list(ended.prefetch_related("scores__entrant")[:_TABLES_AT_ONCE])
    for pairing in pairings:
        _score(tournament, pairing)
    ended.filter(pk__in=[it.pk for it in pairings]).update(state="scored")
    _rank(tournament)
    tournament.save_changed()
    return True


def _score(tournament: Tournament, pairing: Pairing) -> None:
    game = load(pairing.game_id) if pairing.game_id else None
    is_final = tournament.is_final(pairing.round)
    if game is None or not game.results or game.table.end_reason == "stopped":
        pairing.scores.update(share=0 if is_final else scoring.MEAN)
        return
    absent = _absent_from(game)
    places = scoring.with_absent_last([it.place for it in game.results], absent)
    won = {seat for seat, it in enumerate(game.results) if it.outcome == "won"}
    winners = scoring.winners_of(won, places, absent)
    for score in pairing.scores.all():
        score.place, score.absent = places[score.seat], score.seat in absent
        counts = not (score.absent or is_final)
        score.share = scoring.share_for(score.place, places) if counts else 0
        score.won = counts and score.seat in winners
        score.save()
        if score.absent and tournament.status == "active" and pairing.round < tournament.last_round:
            _note_absence(tournament, score.entrant, pairing.round)


def _absent_from(game: Snapshot) -> set[int]:
    """Find the seats that let a turn run out, and never made a move of their own."""
    table = game.table
    turns = moves_of(game).filter(Q(by="player", type__in=PLAYER_MOVES) | Q(type="timeout"))
    found = set(turns.values_list("seat", "by").distinct())
    had_a_turn = {seat for seat, _ in found}
    fair_turn = (table.rules.time_limit_seconds or 0) * SECOND / _FAIR_PART
    if table.end_reason == "time_limit" and table.at - table.timed_from >= fair_turn:
        had_a_turn.add(table.turn)
    return had_a_turn - {seat for seat, by in found if by == "player"}


def _note_absence(tournament: Tournament, entrant: Entrant, round_number: int) -> None:
    """Remember the absence, and withdraw an entrant who missed the round before too."""
    if entrant.absent_in == round_number - 1 and not entrant.withdrawn:
        entering.withdraw(tournament, entrant, "absent")
    entrant.absent_in = round_number
    entrant.save(update_fields=["absent_in"])


def _rank(tournament: Tournament) -> None:
    """Store the standings, so that a page of them is read and never counted."""
    scores = Score.objects.filter(pairing__tournament=tournament, pairing__state="scored")
    regular = scores.filter(pairing__round__lte=tournament.rounds)
    played = [
        scoring.Played._make(it) for it in regular.values_list("entrant", "pairing", "share", "won")
    ]
    finalists = scores.filter(pairing__round__gt=tournament.rounds)
    final = {it.entrant_id: it.place for it in finalists if it.place}
    fields = scoring.Standing._fields
    ranked = tournament.ranked().values_list("pk", *fields)
    stored = {pk: tuple(standing) for pk, *standing in ranked}
    changed = [
        Entrant(pk=pk, tournament=tournament, **standing._asdict())
        for pk, standing in scoring.standings(stored, played, final).items()
        if standing != stored[pk]
    ]
    # Every row exists. This is one plain statement, where `bulk_update` writes a CASE for each.
    Entrant.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
