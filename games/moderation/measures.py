"""What a moderator can do. Each measure is logged in the transaction that carries it out."""

from datetime import timedelta

from django.db import transaction

from games.engine.errors import GameNotActive
from games.engine.moves import Move
from games.engine.table import HOST
from games.lobby.leaving import remove_from_waiting_games
from games.moderation.models import Action, ModeratorAction, Report
from games.notifications import inbox
from games.results import ratings
from games.store import writing
from games.store.models import Game
from games.store.snapshots import lock
from players import accounts, sanctions
from players.models import Player
from unoserver.database import clock
from unoserver.refusals import NotAllowed


@transaction.atomic
def ban(moderator: str, player: Player, reason: str, days: int) -> None:
    """Ban a player. They leave the tables that have yet to start, so that nobody waits for them."""
    until = clock.now() + timedelta(days=days)
    sanctions.ban(accounts.lock(player), until, reason)
    remove_from_waiting_games(player)
    _log(moderator, "ban", player, reason, f"Until {until:%Y-%m-%d %H:%M} UTC")


@transaction.atomic
def lift_ban(moderator: str, player: Player, reason: str) -> None:
    if not sanctions.is_banned(accounts.lock(player)):
        raise NotAllowed("They are not banned.")
    sanctions.lift_ban(player)
    _log(moderator, "lift_ban", player, reason)


@transaction.atomic
def rename(moderator: str, player: Player, reason: str, username: str = "") -> None:
    old = accounts.lock(player).username
    new = sanctions.rename(player, username).username
    _log(moderator, "rename", player, reason, f"From {old} to {new}")
    inbox.tell([player.pk], "renamed", f"A moderator has changed your name to {new}: {reason}")


@transaction.atomic
def reset_rating(moderator: str, player: Player, reason: str) -> None:
    if (old := ratings.reset(accounts.lock(player))) is None:
        raise NotAllowed("They have no rating.")
    change = f"From mu {old.mu:.2f}, sigma {old.sigma:.2f}, games {old.games}"
    _log(moderator, "reset_rating", player, reason, change)


@transaction.atomic
def sign_out(moderator: str, player: Player, reason: str) -> None:
    sanctions.sign_out_everywhere(player)
    _log(moderator, "sign_out", player, reason)


@transaction.atomic
def end_game(moderator: str, game: Game, reason: str) -> None:
    """End it by a move like any other, so that its record still verifies."""
    if (locked := lock(game.id)).table.over:
        raise GameNotActive("This game is over.")
    writing.carry_out(locked, Move("stop"), HOST, "system")
    ModeratorAction.objects.create(moderator=moderator, action="end_game", game=game, reason=reason)


@transaction.atomic
def close_report(moderator: str, report: Report, reason: str) -> bool:
    """Take a report out of the queue. False if it was no longer there."""
    if report.player:
        accounts.lock(report.player)
    closed = Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=clock.now())
    if closed:
        _log(moderator, "close_report", report.player, reason, f"Report {report.id}")
    return bool(closed)


def _log(
    moderator: str, action: Action, player: Player | None, reason: str, change: str = ""
) -> None:
    ModeratorAction.objects.create(
        moderator=moderator, action=action, player=player, reason=reason, change=change
    )
