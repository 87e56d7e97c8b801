"""The accounts' part of a player's export, their pruning and their metrics."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Annotated, Any, TypedDict

from django.db.models import QuerySet
from prometheus_client import Gauge

from players import apple, exporting, id_tokens, mail
from players.fields import (
    AccountJson,
    DeviceJson,
    IdentityJson,
    account_json,
    device_json,
    identity_json,
)
from players.idempotency import REPEATS_FOR
from players.models import (
    Allowance,
    AppleGrant,
    Code,
    CodeMail,
    FormerName,
    Player,
    SignUp,
    SpentIdToken,
    Token,
)
from unoserver import pruning
from unoserver.database import clock
from unoserver.metrics import REGISTRY
from unoserver.reading import Time
from unoserver.rest.times import time_json


class KeptCodeJson(TypedDict):
    purpose: Annotated[str, "`recovery`, `reset`, `confirmation` or `start_over`."]
    created_at: Time
    expires_at: Time | None


class UnsentMailJson(TypedDict):
    purpose: str
    address: str


class FormerNameJson(TypedDict):
    username: str
    held_until: Time
    taken_away: Annotated[bool, "By a moderator."]


class AccountExport(TypedDict):
    account: AccountJson
    created_at: Time
    former_names: list[FormerNameJson]
    start_over_at: Time | None
    devices: list[DeviceJson]
    identities: list[IdentityJson]
    codes: Annotated[list[KeptCodeJson], "Of the codes themselves, only hashes are kept."]
    unsent_mail: list[UnsentMailJson]
    banned_until: Annotated[Time | None, "The end of my latest ban."]
    ban_reason: str | None


@exporting.part(AccountExport)
def export(device: Token) -> AccountExport:
    player = device.player
    return {
        "account": account_json(player),
        "created_at": time_json(player.created_at),
        "former_names": [
            {
                "username": it.username,
                "held_until": time_json(it.held_until),
                "taken_away": it.taken_away,
            }
            for it in player.former_names.order_by("pk")
        ],
        "start_over_at": time_json(player.start_over_at),
        "devices": [device_json(it, device) for it in player.tokens.order_by("created_at")],
        "identities": [identity_json(it) for it in player.identities.order_by("pk")],
        "codes": [
            {
                "purpose": it.purpose,
                "created_at": time_json(it.created_at),
                "expires_at": time_json(it.expires_at),
            }
            for it in player.codes.order_by("created_at")
        ],
        "unsent_mail": [
            {"purpose": it.purpose, "address": it.address}
            for it in player.code_mails.order_by("pk")
        ],
        "banned_until": time_json(player.banned_until),
        "ban_reason": player.ban_reason or None,
    }


@pruning.old_rows
def expired(now: datetime) -> list[QuerySet[Any]]:
    old: list[QuerySet[Any]] = [
        Allowance.objects.filter(ends_at__lt=now),
        SignUp.objects.filter(created_at__lt=now - REPEATS_FOR),
        Code.objects.filter(expires_at__lt=now),
        FormerName.objects.filter(held_until__lt=now, taken_away=False),
        # With a day to spare, since id tokens are judged by the web process's clock.
        SpentIdToken.objects.filter(spent_at__lt=now - id_tokens.OLDEST - timedelta(days=1)),
    ]
    # While these are set up, a row that is long overdue is still a worker's to send.
    if not apple.GRANTS.is_on():
        old.append(AppleGrant.objects.filter(identity=None, due_at__lt=now - timedelta(days=30)))
    if not mail.is_on():
        old.append(CodeMail.objects.filter(due_at__lt=now - timedelta(days=1)))
    return old


# Counting reads the whole table, so it is done once a minute however often it is asked for.
@lru_cache(maxsize=1)
def _count_players(minute: int) -> int:
    return Player.objects.count()


Gauge("uno_players", "Accounts, guests among them.", registry=REGISTRY).set_function(
    lambda: _count_players(clock.to_ms(clock.now()) // 60_000)
)
