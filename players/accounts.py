"""Making, entering and changing an account. Passwords are hashed outside any transaction."""

from uuid import UUID

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from rest_framework.exceptions import AuthenticationFailed

from players import alerts, emails, limits, names
from players.idempotency import SecretKey
from players.models import Player, SignUp, Token
from players.tokens import issue_token, make_fresh
from unoserver.refusals import NotFound

# Sent with the locked `player`, in the transaction that closes their account. A receiver does a
# bounded amount, and locks no game. See `deletion.py` for the rest.
account_closing = Signal()

_NO_MATCH = "That name and password do not match."


def sign_up(
    key: SecretKey | None,
    username: str | None = None,
    password: str | None = None,
    device_name: str = "",
    bot: bool = False,
) -> tuple[Player, str]:
    password_hash = make_password(password) if password else ""
    with transaction.atomic():
        names.save_with_name(player := Player(password_hash=password_hash, bot=bot), username)
        return signed_in(player, device_name, key)


def signed_in(player: Player, device_name: str, key: SecretKey | None) -> tuple[Player, str]:
    """Issue a token, at the end of a request that can be repeated under its key."""
    if key:
        key.keep(player)
    return player, issue_token(player, device_name)


def sign_in(
    asked_from: str, username: str, password: str, device_name: str = ""
) -> tuple[Player, str]:
    player = names.named(username) or names.formerly_named(username)
    limits.count_password_guess(player.pk if player else names.as_seen(username), asked_from)
    # With no hash to check, Django still spends the time, so a wrong name takes as long.
    if not check_password(password, player.password_hash if player else "") or player is None:
        raise AuthenticationFailed(_NO_MATCH)
    with transaction.atomic():
        if lock(player).password_hash != player.password_hash:
            raise AuthenticationFailed(_NO_MATCH)
        return player, issue_token(player, device_name)


def change_account(
    device: Token,
    username: str | None = None,
    password: str | None = None,
    email: str | None = None,
    invitations: str | None = None,
) -> Player:
    """Change what is given, and nothing else. An empty `email` removes the address."""
    password_hash, known_hash = "", device.player.password_hash
    # If it is the password already, this may be a repeat, which must void nothing.
    if password and not (known_hash and check_password(password, known_hash)):
        password_hash = make_password(password)
    with transaction.atomic():
        player = lock_device(device)
        if password_hash:
            # Whoever knew the old password may have signed in with it.
            if not player.is_guest:
                sign_out(player, player.tokens.exclude(pk=device.pk))
            set_password(player, password_hash)
        if email is not None:
            emails.change(player, email)
        if password or email:
            make_fresh(device)
        player.takes_invitations_from = invitations or player.takes_invitations_from
        names.save_with_name(player, username or player.username)
        return player


def set_password(player: Player, password_hash: str) -> None:
    """Set it on a locked player, whom the caller saves, and void the codes that are out."""
    player.password_hash, player.unconfirmed_email = password_hash, ""
    player.codes.all().delete()
    player.code_mails.filter(purpose="confirmation").delete()
    # The code that would cancel it has just gone.
    player.cancel_start_over()
    alerts.send(player, "password_set")


@transaction.atomic
def revoke_device(device: Token, device_id: UUID) -> None:
    player = lock_device(device)
    if device_id == device.pk:
        # This takes no proof, so it must not end the repeat of a later sign-in elsewhere.
        SignUp.objects.filter(player=player, created_at__lte=device.created_at).delete()
        player.tokens.filter(pk=device_id).delete()
    elif not sign_out(player, player.tokens.filter(pk=device_id)):
        raise NotFound("You have no such device.")


@transaction.atomic
def revoke_other_devices(device: Token) -> None:
    player = lock_device(device)
    sign_out(player, player.tokens.exclude(pk=device.pk))


def sign_out(player: Player, devices: QuerySet[Token]) -> int:
    """End these tokens of a locked player, and count the rows that went with them."""
    _end_repeats(player)
    return devices.delete()[0]


def doubt_devices(player: Player) -> None:
    """Have every device of a locked player give proof before it next does anything guarded."""
    _end_repeats(player)
    player.tokens.update(in_doubt=True, fresh_until=None)


def _end_repeats(player: Player) -> None:
    # Or a device that is no longer trusted could repeat its sign-up, and get a token that is.
    SignUp.objects.filter(player=player).delete()


def lock_device(device: Token) -> Player:
    player = lock(device.player)
    if not player.tokens.filter(pk=device.pk).exists():
        raise AuthenticationFailed("This device has been signed out.")
    return player


def lock(player: Player, no_key: bool = True) -> Player:
    """Keep the account from being changed or deleted until the transaction ends."""
    try:
        return Player.objects.select_for_update(no_key=no_key).get(pk=player.pk)
    except Player.DoesNotExist:
        raise AuthenticationFailed("This account has been deleted.") from None


def lock_both(player: Player, other_id: UUID) -> Player | None:
    """Lock two accounts, in order against deadlock, and give the other if there is one."""
    both = Player.objects.filter(pk__in=[player.pk, other_id]).order_by("pk")
    locked = {it.pk: it for it in both.select_for_update(no_key=True)}
    lock(player)
    return locked.get(other_id)
