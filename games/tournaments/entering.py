"""Joining a tournament, and the ways of being withdrawn from one."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from games.tournaments import access, notices
from games.tournaments.errors import TournamentClosed, TournamentFull
from games.tournaments.models import UNFINISHED, Entrant, Tournament, Withdrawal
from players import accounts
from players.errors import LimitReached
from players.models import Player
from unoserver.refusals import NotAllowed

MOST_ENTRANTS = 1000
# Unfinished tournaments, for one player.
MOST_ENTERED = 50


@transaction.atomic(savepoint=False)
def join(player: Player, tournament_id: UUID, code: str | None) -> Tournament:
    """Enter the player from the next round on. Whoever comes back keeps their points."""
    player = accounts.lock(player)
    tournament = access.lock(access.load_for(player, tournament_id, code).id)
    entrant = tournament.entrants.filter(player=player).first()
    if entrant and not entrant.withdrawn:
        return tournament
    entrant = entrant or Entrant(tournament=tournament, player=player)
    check_open(tournament)
    _check_welcome(player, entrant, tournament)
    if entrant.rank is None:
        entrant.rank = _newcomers_rank(tournament)
    entrant.withdrawn, entrant.absent_in = "", None
    entrant.save()
    tournament.save_changed()
    return tournament


def check_open(tournament: Tournament) -> None:
    if tournament.status not in UNFINISHED:
        raise TournamentClosed
    if tournament.round == tournament.last_round:
        raise TournamentClosed("This tournament's last round has been seated.")


def _check_welcome(player: Player, entrant: Entrant, tournament: Tournament) -> None:
    if entrant.withdrawn == "removed":
        raise NotAllowed("The organiser has removed you from this tournament.")
    if access.is_blocked(player, tournament):
        raise NotAllowed("You cannot join this tournament.")
    if player.bot and not tournament.bots:
        raise NotAllowed("This tournament is for people, and takes no bot accounts.")
    entered = player.entries.filter(withdrawn="", tournament__status__in=UNFINISHED)
    if settings.UNO_RATE_LIMITS and entered.count() >= MOST_ENTERED:
        raise LimitReached(f"You are in {MOST_ENTERED} unfinished tournaments. Leave one first.")


def _newcomers_rank(tournament: Tournament) -> int:
    """Give a newcomer the rank of those with no score, or refuse them if there is no room."""
    if tournament.is_final(tournament.round + 1):
        raise TournamentClosed("Only the final is left, which is for those who have played.")
    ranked = tournament.ranked()
    if ranked.count() >= MOST_ENTRANTS:
        raise TournamentFull
    return 1 + ranked.filter(Q(points__gt=0) | Q(wins__gt=0) | Q(opponents_points__gt=0)).count()


@transaction.atomic(savepoint=False)
def leave(player: Player, tournament_id: UUID) -> Tournament:
    tournament = access.lock(access.load_for(player, tournament_id).id)
    if entrant := tournament.still_in().filter(player=player).first():
        check_open(tournament)
        withdraw(tournament, entrant, "left")
        tournament.save_changed()
    return tournament


def withdraw(locked: Tournament, entrant: Entrant, why: Withdrawal) -> None:
    """Seat the entrant in no more rounds. A game that they are in goes on, and is scored."""
    entrant.withdrawn = why
    entrant.scores.filter(pairing__state="planned").delete()
    if not entrant.scores.exists():
        entrant.rank = None
    entrant.save(update_fields=["withdrawn", "rank"])
    notices.withdrawn(locked, entrant)
