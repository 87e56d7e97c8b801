"""What tournaments do when a game ends or an account goes, and what they add to others' answers."""

from typing import Annotated, TypedDict

from django.dispatch import receiver

from games.evidence.seat_rows import GAME_COLUMNS
from games.store.access import Viewer, lets_watch
from games.store.answers import adds_to_game
from games.store.signals import game_ended
from games.store.snapshots import Snapshot
from games.tournaments import access, entering, rounds
from games.tournaments.answers import EntrantJson, TournamentJson, standings_json, tournaments_json
from games.tournaments.models import UNFINISHED, Pairing
from games.tournaments.tables import TournamentTableJson, mark_of
from players import exporting
from players.accounts import account_closing
from players.models import Player, Token


@receiver(game_ended)
def have_table_scored(game: Snapshot, **_: object) -> None:
    if mark_of(game):
        Pairing.objects.filter(game=game.id).update(state="ended")


class GameInTournament(TypedDict):
    tournament: TournamentTableJson | None


@adds_to_game(GameInTournament)
def which_table(game: Snapshot, viewer: Viewer) -> GameInTournament:
    return {"tournament": mark_of(game)}


GAME_COLUMNS["tournament"] = lambda game: (mark := mark_of(game)) and mark["id"]
GAME_COLUMNS["tournament_round"] = lambda game: (mark := mark_of(game)) and mark["round"]


@lets_watch
def is_in_its_tournament(player: Player, game: Snapshot) -> bool:
    return (mark := mark_of(game)) is not None and access.is_member(player, mark["id"])


@receiver(account_closing)
def leave_tournaments(player: Player, **_: object) -> None:
    """Withdraw the player. A tournament goes on without its organiser, if it can start itself."""
    theirs = access.tournaments_of(player).filter(status__in=UNFINISHED)
    for tournament in map(access.lock, theirs.order_by("pk").values_list("pk", flat=True)):
        # The links go now, so that no later notice is written for the account.
        entries = tournament.entrants.filter(player=player)
        for entrant in entries:
            entering.withdraw(tournament, entrant, "deleted")
        entries.update(player=None)
        if tournament.organiser_id == player.id:
            tournament.organiser = None
        if tournament.status == "waiting" and not (tournament.organiser_id or tournament.starts_at):
            rounds.call_off(tournament, "organiser_gone")
        else:
            tournament.save_changed()


class KeptEntryJson(TypedDict):
    tournament: TournamentJson
    standing: Annotated[EntrantJson | None, "Null if I went before I was ever seated."]


class TournamentsExport(TypedDict):
    tournaments_organised: list[TournamentJson]
    tournaments_entered: list[KeptEntryJson]


@exporting.part(TournamentsExport)
def export(device: Token) -> dict[str, object]:
    organised = device.player.tournaments.order_by("created_at")
    entries = device.player.entries.select_related("tournament").order_by("pk")
    return {
        "tournaments_organised": (tournaments_json(device, [it])[0] for it in organised),
        "tournaments_entered": (
            {
                "tournament": tournaments_json(device, [it.tournament])[0],
                "standing": standings_json([it])[0] if it.rank else None,
            }
            for it in entries
        ),
    }
