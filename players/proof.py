"""The one answer to "may this request change the account?"

An account's *ways in* are its password, saved code, confirmed address and providers. Once it has
one, a token must be *fresh*: it has lately signed in, set a way in, or given proof of one.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.hashers import check_password
from django.db import transaction

from players import accounts, codes, fields, identities, limits, start_over, tokens
from players.authentication import device_of
from players.errors import ProofNeeded, WrongPassword
from players.id_tokens import Claim
from players.idempotency import SecretKey
from players.models import Player, Token
from unoserver.database import clock
from unoserver.reading import Json
from unoserver.refusals import NotAllowed
from unoserver.rest.requests import Request

WAYS = ("password", "recovery_code", "email", "provider")


@dataclass(frozen=True)
class Guard:
    """A route's `guard`. It asks for proof where needed."""

    # It is given the device, and what the route's function will get.
    needs_proof: Callable[[Token, Json], bool]
    codes: str = "not_allowed proof_needed"

    def __call__(self, request: Request, given: Json) -> None:
        device, body = device_of(request), given.get("body", {})
        body.pop("current_password", None)
        if not self.needs_proof(device, given):
            return
        # From the request itself, since a DELETE declares no body.
        typed = request.json.get("current_password")
        if typed not in (None, "") and not device.player.is_guest:
            passwords = [fields.PASSWORD(typed, "current_password")]
            # If the new password is set already, this is a repeat of the request that set it.
            if "password" in body and _is_fresh(device):
                passwords.append(body["password"])
            _check_password(device.player, limits.address_of(request), *passwords)
            device.player.cancel_start_over()
        elif is_needed(device) and not start_over.finish(device):
            raise ProofNeeded(ways_of(device.player))


ALWAYS = Guard(lambda device, given: True)
NEVER = Guard(lambda device, given: False, codes="")


def ways_of(player: Player) -> list[str]:
    has_code = player.codes.filter(purpose="recovery").exists()
    has = (not player.is_guest, has_code, player.email, player.identities.exists())
    return [way for way, is_set in zip(WAYS, has, strict=True) if is_set]


def is_needed(device: Token) -> bool:
    return not _is_fresh(device) and (device.in_doubt or bool(ways_of(device.player)))


def _is_fresh(device: Token) -> bool:
    return device.fresh_until is not None and device.fresh_until > clock.now()


def _check_password(player: Player, address: str, *passwords: str) -> None:
    limits.count_password_guess(player.pk, address)
    if not any(check_password(it, player.password_hash) for it in passwords):
        raise WrongPassword


def give_password(device: Token, address: str, password: str) -> None:
    _check_password(device.player, address, password)
    with transaction.atomic():
        _accept(device, accounts.lock_device(device))


def give_code(device: Token, key: SecretKey | None, address: str, typed: str) -> None:
    """Take the saved code, which stays good, or spend a mailed one."""
    limits.count(limits.CODE_GUESSES, address)
    with transaction.atomic():
        player = accounts.lock_device(device)
        found = codes.matching(typed, "recovery", "reset").filter(player=player)
        if not found.exists():
            raise NotAllowed("That code is wrong, used, out of date, or for another account.")
        found.filter(purpose="reset").delete()
        _accept(device, player, key)


@transaction.atomic
def give_claim(device: Token, key: SecretKey | None, claim: Claim) -> None:
    player = accounts.lock_device(device)
    identities.use_own(player, claim)
    _accept(device, player, key)


def _accept(device: Token, player: Player, key: SecretKey | None = None) -> None:
    tokens.make_fresh(device)
    player.cancel_start_over()
    if key:
        key.keep(player)
