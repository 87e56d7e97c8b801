"""What an organiser does: make a tournament, start it, cancel it, and remove someone."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.engine.errors import InvalidTarget, NotEnoughPlayers
from games.engine.rules import Rules
from games.engine.setup import setup_of
from games.lobby import invite_codes
from games.tournaments import access, entering, rounds
from games.tournaments.errors import TournamentAlreadyStarted, TournamentClosed
from games.tournaments.models import UNFINISHED, Tournament
from players import accounts
from players.errors import LimitReached
from players.models import Player
from unoserver.database import clock
from unoserver.reading import Json
from unoserver.refusals import Invalid

# Unfinished tournaments, for one organiser.
MOST_ORGANISED = 20
# With no `starts_at`, a tournament that has not been started by then is cancelled.
WAITS_FOR = timedelta(days=90)
_FURTHEST_START = timedelta(days=365)
# A start of "now", by a clock that is a little behind, is no mistake.
_CLOCKS_DIFFER_BY = timedelta(minutes=1)


@transaction.atomic(savepoint=False)
def create(organiser: Player, rules: Rules, choices: Json) -> Tournament:
    """Make a tournament. `choices` are its other columns."""
    organiser, now = accounts.lock(organiser), clock.now()
    made = Tournament(organiser=organiser, invite_code=invite_codes.new(), **choices)
    if made.starts_at and not now - _CLOCKS_DIFFER_BY <= made.starts_at <= now + _FURTHEST_START:
        raise Invalid("starts_at", "Must be in the future, and within a year.")
    made.rules = _rules_for(made, rules).as_recorded()
    running = organiser.tournaments.filter(status__in=UNFINISHED)
    if settings.UNO_RATE_LIMITS and running.count() >= MOST_ORGANISED:
        raise LimitReached(f"You organise {MOST_ORGANISED} unfinished tournaments. End one first.")
    made.created_at, made.due_at = now, made.starts_at or now + WAITS_FOR
    made.save(force_insert=True)
    return made


def _rules_for(tournament: Tournament, chosen: Rules) -> Rules:
    """Give the rules of its games, and refuse those by which a full table could not be dealt."""
    if chosen.partners:
        raise Invalid("rules.partners", "In a tournament everyone plays for themselves.")
    setup_of({"seats": tournament.table_size, "rules": chosen})
    limit = tournament.round_seconds
    return replace(chosen, time_limit_seconds=limit, vacations=False, expiry_seconds=None)


@transaction.atomic(savepoint=False)
def start(organiser: Player, tournament_id: UUID) -> Tournament:
    """Start it now. A worker seats the first round."""
    tournament = _lock_unfinished(organiser, tournament_id)
    if tournament.status != "waiting":
        raise TournamentAlreadyStarted
    if tournament.still_in().count() < 2:
        raise NotEnoughPlayers("A tournament needs at least two entrants.")
    tournament.status, tournament.due_at = "active", clock.now()
    tournament.save_changed()
    return tournament


@transaction.atomic(savepoint=False)
def cancel(organiser: Player, tournament_id: UUID) -> Tournament:
    tournament = _lock_unfinished(organiser, tournament_id)
    rounds.call_off(tournament, "cancelled", by=organiser.id)
    return tournament


@transaction.atomic(savepoint=False)
def remove_player(organiser: Player, tournament_id: UUID, player_id: UUID) -> Tournament:
    """Withdraw an entrant, who cannot join again."""
    tournament = _lock_unfinished(organiser, tournament_id)
    if player_id == organiser.id:
        raise InvalidTarget("You cannot remove yourself. Leave instead.")
    if (entrant := tournament.entrants.filter(player=player_id).first()) is None:
        raise InvalidTarget("That player has not joined this tournament.")
    if entrant.withdrawn != "removed":
        entering.withdraw(tournament, entrant, "removed")
        tournament.save_changed()
    return tournament


def _lock_unfinished(organiser: Player, tournament_id: UUID) -> Tournament:
    tournament = access.lock_as_organiser(organiser, tournament_id)
    if tournament.status not in UNFINISHED:
        raise TournamentClosed
    return tournament
