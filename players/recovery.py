"""Getting back in with a code, and confirming the address that such a code is mailed to."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from rest_framework.exceptions import AuthenticationFailed

from players import accounts, alerts, codes, tokens
from players.errors import LimitReached
from players.idempotency import SecretKey
from players.models import Code, CodeMail, Player, Token
from unoserver.database.locks import lock_text
from unoserver.refusals import Invalid

# A family may share an address. A reset mails a code for each of its accounts.
MOST_ACCOUNTS_AN_ADDRESS = 5


@transaction.atomic
def replace_recovery_code(device: Token) -> str:
    player = accounts.lock_device(device)
    player.codes.filter(purpose="recovery").delete()
    tokens.make_fresh(device)
    alerts.send(player, "code_made")
    return codes.issue(player, "recovery")


def ask_for_reset(address: str) -> None:
    """Queue the mail. Nobody is looked up here, so it takes as long for any address."""
    CodeMail.objects.create(purpose="reset", address=address)


def recover(
    key: SecretKey | None, recovery_code: str, password: str | None = None, device_name: str = ""
) -> tuple[Player, str]:
    """Spend a saved or mailed code to sign in. With a password, sign all other devices out."""
    password_hash = make_password(password) if password else ""
    with transaction.atomic():
        player = _spend(recovery_code)
        accounts.doubt_devices(player)
        if password_hash:
            accounts.sign_out(player, player.tokens.all())
            accounts.set_password(player, password_hash)
            player.save()
        return accounts.signed_in(player, device_name, key)


def _spend(typed: str) -> Player:
    if (player := codes.lock_owner(typed, "recovery", "reset")) is None:
        raise AuthenticationFailed("That code is wrong, used or out of date.")
    # One mailed code takes the others with it, but leaves the saved one.
    purpose = Code.objects.get(pk=codes.digest(typed)).purpose
    player.codes.filter(purpose=purpose).delete()
    if purpose == "recovery":
        alerts.send(player, "code_used")
    return player


@transaction.atomic
def confirm_email(typed: str) -> None:
    """Make the address count. Its code is left to expire, so a repeat succeeds and does nothing."""
    if (player := codes.lock_owner(typed, "confirmation")) is None:
        raise Invalid("code", "That code is wrong or out of date.")
    if not (address := player.unconfirmed_email):
        return
    lock_text(f"email {address.lower()}")
    others = Player.objects.filter(email__iexact=address).exclude(pk=player.pk)
    if others.count() >= MOST_ACCOUNTS_AN_ADDRESS:
        raise LimitReached(f"{MOST_ACCOUNTS_AN_ADDRESS} accounts have this address already.")
    alerts.send(player, "address_replaced")
    player.email, player.unconfirmed_email = address, ""
    player.save()
    # These went to the address before.
    player.codes.filter(purpose="reset").delete()
