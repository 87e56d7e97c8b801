"""Signing in through a provider. An identity is its issuer and subject, and never an email."""

from django.db import transaction
from django.db.models import QuerySet

from players import accounts, limits, names
from players.errors import IdentityTaken
from players.id_tokens import BadIdToken, Claim
from players.idempotency import SecretKey
from players.models import Identity, Player, SpentIdToken, Token
from unoserver.database.locks import lock_text
from unoserver.refusals import NotFound


def sign_in(
    key: SecretKey | None, claim: Claim, device_name: str, asked_from: str
) -> tuple[Player, str]:
    """Sign in the player who has this identity. If nobody has, make one."""
    if not _matching(claim).exists():
        limits.count(limits.SIGN_UPS, asked_from)
    with transaction.atomic():
        player = _lock_owner(claim)
        _spend(claim)
        if player is None:
            names.save_with_name(player := Player(), None)
            _link(player, claim)
        return accounts.signed_in(player, device_name, key)


def link(device: Token, claim: Claim, current_password: str = "") -> Identity:
    """Let this identity sign in to the device's account. If it already does, nothing changes."""
    with accounts.locked_by_owner(device, current_password) as (player, _):
        if linked := _matching(claim).filter(player=player).first():
            SpentIdToken.objects.get_or_create(digest=claim.digest)
            return linked
        if player.identities.filter(issuer=claim.provider.issuer).exists():
            raise IdentityTaken("Another sign-in from this provider is linked. Unlink it first.")
        _spend(claim)
        return _link(player, claim)


@transaction.atomic
def unlink(device: Token, provider: str) -> None:
    if not accounts.lock_device(device).identities.filter(provider=provider.lower()).delete()[0]:
        raise NotFound("That provider is not linked to your account.")


def _matching(claim: Claim) -> QuerySet[Identity]:
    return Identity.objects.filter(issuer=claim.provider.issuer, subject=claim.subject)


def _lock_owner(claim: Claim) -> Player | None:
    # Two first sign-ins at once must make one player.
    lock_text(f"identity {claim.provider.issuer} {claim.subject}")
    identity = _matching(claim).first()
    player = accounts.lock(identity.player) if identity else None
    # It may have been unlinked while we waited for the lock.
    return player if _matching(claim).exists() else None


def _link(player: Player, claim: Claim) -> Identity:
    identity, is_new = Identity.objects.get_or_create(
        issuer=claim.provider.issuer,
        subject=claim.subject,
        defaults={"player": player, "provider": claim.provider.name},
    )
    if not is_new:
        raise IdentityTaken
    return identity


def _spend(claim: Claim) -> None:
    if not SpentIdToken.objects.get_or_create(digest=claim.digest)[1]:
        raise BadIdToken("That id token has been used already.")
