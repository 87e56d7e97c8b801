"""Codes that people type: 120 random bits, in letters and digits that are hard to confuse."""

from datetime import timedelta
from typing import Literal

from django.db.models import QuerySet

from players import base32
from players.models import Code, Player
from players.tokens import digest_of
from unoserver.database.clock import Now

Purpose = Literal["recovery", "reset", "confirmation", "start_over"]

LIFE: dict[Purpose, timedelta] = {
    "reset": timedelta(minutes=30),
    "confirmation": timedelta(days=1),
    # This code cancels a start-over, which stays possible until the device has made use of it.
    "start_over": timedelta(days=90),
}


def issue(player: Player, purpose: Purpose) -> str:
    code = "-".join(base32.random_text(4) for _ in range(6))
    expires_at = Now() + LIFE[purpose] if purpose in LIFE else None
    Code.objects.create(digest=digest(code), player=player, purpose=purpose, expires_at=expires_at)
    return code


def matching(typed: str, *purposes: Purpose) -> QuerySet[Code]:
    """Select the code, if it is good for one of these purposes and has not expired."""
    found = Code.objects.filter(digest=digest(typed), purpose__in=purposes)
    return found.exclude(expires_at__lte=Now())


def lock_owner(typed: str, *purposes: Purpose) -> Player | None:
    """Lock the player whose code this is, if it is still good once the lock is held."""
    found = matching(typed, *purposes)
    owners = Player.objects.filter(pk__in=found.values("player"))
    player = owners.select_for_update(no_key=True).first()
    return player if player and found.exists() else None


def digest(typed: str) -> bytes:
    return digest_of(base32.as_meant(typed))
