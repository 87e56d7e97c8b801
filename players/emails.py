"""A player's email address, which counts only once it is confirmed."""

import re

import idna
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

from players import alerts, limits, mail
from players.models import CodeMail, Player
from unoserver.refusals import Invalid

LONGEST = 254
# Quotes, routes and encoded words could make a mail server read another address than we do.
_PLAIN = re.compile(r"(?!.*=\?)[\w.+'=&#$*/?^`{|}~-]{1,64}", re.ASCII)


def cleaned(typed: str, path: str) -> str:
    """Put an address as SMTP takes it, with its domain in small ASCII letters."""
    local, _, domain = typed.removeprefix("\ufeff").strip().rpartition("@")
    try:
        address = f"{local}@{idna.encode(domain, uts46=True).decode()}"
        EmailValidator(allowlist=[])(address)
    except (UnicodeError, ValidationError):
        address = ""
    if not _PLAIN.fullmatch(local) or not 0 < len(address) <= LONGEST:
        raise Invalid(path, "Must be an email address, such as ada@example.org.")
    return address


def count_change(player: Player, address: str, asked_from: str) -> None:
    """Count the mail that this change would send. Call it outside a transaction."""
    if address not in ("", player.email):
        mail.require()
        limits.count(limits.MAILS_BY_ADDRESS, asked_from)
        limits.count(limits.CONFIRMATIONS_BY_PLAYER, player.id)
        limits.count(limits.CONFIRMATIONS, address.lower())


def change(player: Player, address: str) -> None:
    """Ask a new address to confirm, or with none remove it. The caller locks and saves."""
    if not address:
        alerts.send(player, "address_removed")
        player.email = ""
        player.codes.filter(purpose="reset").delete()
    unconfirmed = "" if address == player.email else address
    if unconfirmed != player.unconfirmed_email or not address:
        player.codes.filter(purpose="confirmation").delete()
        player.code_mails.filter(purpose="confirmation").delete()
    player.unconfirmed_email = unconfirmed
    if unconfirmed:
        CodeMail.objects.create(purpose="confirmation", address=address, player=player)
