"""Telling an account's confirmed address of each change to its ways in."""

from players import mail
from players.models import CodeMail, Player

# Each is given the account's name.
SENTENCES = {
    "password_set": "A new password was set for your account, {}.",
    "code_made": "A new recovery code was made for your account, {}. Any earlier one is void.",
    "code_used": "The saved recovery code of your account, {}, was used to sign in, and is spent.",
    "address_removed": "This address was removed from your account, {}.",
    "address_replaced": "Another address has replaced this one in your account, {}.",
    "provider_linked": "A sign-in provider was linked to your account, {}.",
    "provider_unlinked": "A sign-in provider was unlinked from your account, {}.",
    "start_over": "A device that is signed in to your account, {}, has asked to start over.",
}


def send(player: Player, change: str) -> None:
    """Queue the mail, in the transaction of the change."""
    if player.email and mail.is_on():
        CodeMail.objects.create(purpose=change, address=player.email, player=player)
