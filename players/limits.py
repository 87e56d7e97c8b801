"""Rates, counted in the database so that they hold across processes."""

import hashlib
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from players import sql
from players.errors import RateLimited
from unoserver import callers
from unoserver.database.prepared import rows
from unoserver.rest.requests import Request


@dataclass
class Rate:
    """In a route's `rates`, it counts each request against its player, or else its address."""

    what: str
    most: int
    seconds: int
    by_address: bool = False

    def __call__(self, request: Request) -> None:
        count(self, address_of(request) if self.by_address else request.META[callers.PLAYER])

    def check(self, used: int, seconds_left: int) -> None:
        if used > self.most:
            raise RateLimited(self.what, max(1, seconds_left))


SIGN_UPS = Rate("sign-ups from this address", 300, 3600, by_address=True)
SIGN_INS = Rate("sign-ins from this address", 300, 3600, by_address=True)
PASSWORD_GUESSES = Rate("tries at this account's password from this address", 30, 600)
# It takes twenty addresses to reach, and bounds what any number of them can try.
ALL_PASSWORD_GUESSES = Rate("tries at this account's password", 600, 600)
# By token, so that a thief spends none of the owner's.
ACCOUNT_CHANGES = Rate("tries at changing this account", 60, 600)
START_OVERS = Rate("requests to start over", 5, 86400)
CODE_GUESSES = Rate("tries at a code from this address", 60, 3600, by_address=True)
MAILS_BY_ADDRESS = Rate("mails asked for from this address", 60, 3600, by_address=True)
# Its window is a reset code's life, so whoever is refused has a code that still works.
RESETS = Rate("password resets for this email address", 5, 1800)
CONFIRMATIONS = Rate("confirmations for this email address", 5, 3600)
CONFIRMATIONS_BY_PLAYER = Rate("changes of email address", 10, 86400)
INVITE_CODES = Rate("invite codes", 120, 600)
INVITE_CODES_BY_ADDRESS = Rate("invite codes from this address", 1200, 600, by_address=True)
SESSIONS = Rate("uses of the cookie from this address", 1200, 60, by_address=True)
CHANGES = Rate("moves and other changes", 1200, 60)
WAITS = Rate("waiting requests", 600, 30)
DOWNLOADS = Rate("replays, records and exports", 600, 60)


def count(rate: Rate, who: object) -> None:
    """Call it outside a transaction, so that a request which is then refused still counts."""
    if settings.UNO_RATE_LIMITS:
        key = hashlib.sha256(f"{rate.what}:{who}".encode()).digest()[:16]
        rate.check(*rows(sql.COUNT_AGAINST_RATE, key=key, seconds=rate.seconds)[0])


def count_password_guess(account: object, address: str) -> None:
    """Count a try. One that its address may not make costs the account nothing."""
    count(PASSWORD_GUESSES, f"{address} {account}")
    count(ALL_PASSWORD_GUESSES, account)


def address_of(request: HttpRequest) -> str:
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    return callers.address_of(request.META["REMOTE_ADDR"], forwarded_for)
