"""What entrants and organisers are told, and in which words."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from games.notifications import inbox
from games.store.snapshots import Snapshot
from games.tournaments.models import Entrant, Tournament

_WITHDRAWN = {
    "absent": "You missed two rounds running, so you are withdrawn. Join again to play on.",
    "removed": "The organiser has removed you.",
    "banned": "You are withdrawn, because you are banned.",
}
_CANCELLED = {
    "too_few_entrants": "It is cancelled, as fewer than two had entered.",
    "cancelled": "It has been cancelled.",
    "organiser_gone": "It is cancelled, as its organiser is gone.",
    "expired": "It is cancelled, as it was never started.",
}


def seated(tournament: Tournament, game: Snapshot) -> None:
    which = "the final" if tournament.is_final(tournament.round) else f"round {tournament.round}"
    players = [it.id for it in game.people.values()]
    _tell(tournament, players, "tournament_seated", f"Your table for {which} is seated.", game)


def bye(tournament: Tournament, entrant: Entrant) -> None:
    words = f"You have a bye in round {tournament.round}, which scores 50."
    _tell(tournament, [entrant.player_id], "tournament_bye", words)


def withdrawn(tournament: Tournament, entrant: Entrant) -> None:
    if words := _WITHDRAWN.get(entrant.withdrawn):
        _tell(tournament, [entrant.player_id], "tournament_withdrawn", words)


def cancelled(tournament: Tournament, by: UUID | None) -> None:
    playing = tournament.still_in().values_list("player", flat=True)
    told = {*playing, tournament.organiser_id} - {by}
    _tell(tournament, told, "tournament_cancelled", _CANCELLED[tournament.end_reason])


def finished(tournament: Tournament) -> None:
    """Tell each entrant their rank, and an organiser who did not play that it is over."""
    ranked = list(tournament.ranked())
    by_rank = defaultdict(list)
    for entrant in ranked:
        by_rank[entrant.rank].append(entrant.player_id)
    for rank, players in by_rank.items():
        verb = "share" if len(players) > 1 else "finish in"
        words = f"It is over. You {verb} place {rank} of {len(ranked)}."
        _tell(tournament, players, "tournament_over", words)
    onlooker = {tournament.organiser_id} - {it.player_id for it in ranked}
    _tell(tournament, onlooker, "tournament_over", "It is over, and the standings are final.")


def _tell(
    tournament: Tournament,
    players: Iterable[object],
    kind: str,
    words: str,
    game: Snapshot | None = None,
) -> None:
    """Write a notice to each player, but for None, which stands for a deleted account."""
    if present := [it for it in players if it]:
        inbox.tell(present, kind, f"{tournament.name}: {words}", game, tournament.id)
