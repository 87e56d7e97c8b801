"""Who may see a tournament, and who may run it."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.blocks.blocking import kept_apart_from
from games.blocks.models import Block
from games.lobby import invite_codes
from games.tournaments.errors import NoSuchTournament
from games.tournaments.models import UNFINISHED, Entrant, Tournament
from players.models import Player
from unoserver.database.clock import Now
from unoserver.refusals import NotAllowed


def is_member(player: Player, tournament_id: UUID | str) -> bool:
    """Say whether the player organises the tournament, or has ever joined it."""
    entered = Entrant.objects.filter(tournament=OuterRef("pk"), player=player)
    theirs = Tournament.objects.filter(Q(organiser=player) | Exists(entered))
    return theirs.filter(pk=tournament_id).exists()


def is_blocked(player: Player, tournament: Tournament) -> bool:
    """Say whether the organiser has blocked the player."""
    return Block.objects.filter(owner=tournament.organiser_id, player=player).exists()


def load_for(player: Player, tournament_id: UUID, code: str | None = None) -> Tournament:
    """Read a tournament that the player may see. To one whom its organiser blocks, it is hidden."""
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None:
        raise NoSuchTournament
    if not is_member(player, tournament_id):
        has_code = code and invite_codes.same(code, tournament.invite_code)
        if not (has_code or tournament.visibility == "public") or is_blocked(player, tournament):
            raise NoSuchTournament
    return tournament


def lock(tournament_id: UUID) -> Tournament:
    """Lock it until the transaction ends. No account, and no game, may be locked after it."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


def lock_as_organiser(player: Player, tournament_id: UUID) -> Tournament:
    if load_for(player, tournament_id).organiser_id != player.id:
        raise NotAllowed("Only the organiser may do that.")
    return lock(tournament_id)


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Find those that the player organises, or is in the standings of."""
    entered = player.entries.filter(rank__isnull=False).values("tournament")
    return Tournament.objects.filter(pk__in=player.tournaments.values("pk").union(entered))


def open_to(player: Player) -> QuerySet[Tournament]:
    """Find the public tournaments that are yet to end, less those of someone blocked or banned."""
    public = Tournament.objects.filter(visibility="public", status__in=UNFINISHED)
    shown = public.exclude(organiser__banned_until__gt=Now())
    return shown.exclude(kept_apart_from(player, OuterRef("organiser")))
