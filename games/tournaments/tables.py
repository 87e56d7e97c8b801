"""Making the games that a round has planned, one to a transaction."""

from typing import Annotated, TypedDict, cast
from uuid import UUID

from django.db import transaction

from games.engine.rules import read_rules
from games.lobby.tables import seat_together
from games.store.snapshots import Snapshot
from games.store.writing import Details
from games.tournaments import access, notices
from games.tournaments.models import Pairing, Score, Tournament
from players.models import Player


class TournamentTableJson(TypedDict):
    id: str
    name: str
    round: Annotated[int, "From 1. The final is the round after the tournament's `rounds`."]
    table: Annotated[int, "From 1."]


def mark_of(game: Snapshot) -> TournamentTableJson | None:
    """Say which table of which tournament a game is, if any."""
    return game.marks.get("tournament")


@transaction.atomic
def make_next(tournament_id: UUID) -> bool:
    """Make the first table that is only planned, and say whether there was one."""
    planned = Pairing.objects.filter(tournament=tournament_id, state="planned")
    if (pairing := planned.order_by("number").first()) is None:
        return False
    # Accounts are locked before their tournament, as joining and deleting lock them.
    accounts = Player.objects.filter(pk__in=pairing.scores.values("entrant__player"))
    list(accounts.order_by("pk").select_for_update(no_key=True))
    tournament = access.lock(tournament_id)
    # Another worker may have made it meanwhile, and whoever was withdrawn has lost their seat.
    if not planned.filter(pk=pairing.pk).exists():
        return True
    scores = list(pairing.scores.select_related("entrant__player").order_by("seat"))
    if len(scores) >= 2:
        for seat, score in enumerate(scores):
            score.seat = seat
        Score.objects.bulk_update(scores, ["seat"])
        game = _make_game(tournament, pairing, [cast(Player, it.entrant.player) for it in scores])
        pairing.game_id, pairing.state = game.id, "playing"
        notices.seated(tournament, game)
    else:
        pairing.state = "ended"
        if scores and not tournament.is_final(pairing.round):
            notices.bye(tournament, scores[0].entrant)
    pairing.save()
    tournament.save_changed()
    return True


def _make_game(tournament: Tournament, pairing: Pairing, players: list[Player]) -> Snapshot:
    mark: TournamentTableJson = {
        "id": str(tournament.id),
        "name": tournament.name,
        "round": pairing.round,
        "table": pairing.number,
    }
    marks = {"tournament": mark}
    details = Details(tournament.visibility, tournament.rated, tournament.name, marks=marks)
    return seat_together(players, read_rules(tournament.rules), details, waits_for_promises=True)
