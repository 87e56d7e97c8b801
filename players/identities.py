"""Signing in through a provider. An identity is its issuer and subject, and never an email."""

from django.db import transaction
from django.db.models import QuerySet

from players import accounts, alerts, apple, limits, names, tokens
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
        if player := _lock_owner(claim):
            use_own(player, claim)
        else:
            names.save_with_name(player := Player(), None)
            _link(player, claim)
        return accounts.signed_in(player, device_name, key)


def use_own(player: Player, claim: Claim) -> None:
    """Spend an id token of an identity that the locked player has linked."""
    if (identity := _matching(claim).filter(player=player).first()) is None:
        raise BadIdToken("That sign-in is not linked to your account.")
    _spend(claim)
    apple.keep_grant(identity, claim)


@transaction.atomic
def link(device: Token, claim: Claim) -> Identity:
    """Let this identity sign in to the device's account. If it already does, nothing changes."""
    player = accounts.lock_device(device)
    if linked := _matching(claim).filter(player=player).first():
        SpentIdToken.objects.get_or_create(digest=claim.digest)
        return linked
    if player.identities.filter(issuer=claim.provider.issuer).exists():
        raise IdentityTaken("Another sign-in from this provider is linked. Unlink it first.")
    tokens.make_fresh(device)
    alerts.send(player, "provider_linked")
    return _link(player, claim)


@transaction.atomic
def unlink(device: Token, provider: str) -> None:
    player = accounts.lock_device(device)
    if not player.identities.filter(provider=provider.lower()).delete()[0]:
        raise NotFound("That provider is not linked to your account.")
    alerts.send(player, "provider_unlinked")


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
    _spend(claim)
    identity, is_new = Identity.objects.get_or_create(
        issuer=claim.provider.issuer,
        subject=claim.subject,
        defaults={"player": player, "provider": claim.provider.name},
    )
    if not is_new:
        raise IdentityTaken
    apple.keep_grant(identity, claim)
    return identity


def _spend(claim: Claim) -> None:
    if not SpentIdToken.objects.get_or_create(digest=claim.digest)[1]:
        raise BadIdToken("That id token has been used already.")
