"""Tokens are random and stored only as hashes, so a copy of the database signs nobody in."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, InternalError

from players import limits, sql
from players.errors import Banned
from players.models import Player, Token
from unoserver.database.clock import Now, ThisHour
from unoserver.database.prepared import rows

MOST_DEVICES = 50
FRESH_FOR = timedelta(minutes=15)
_PLAYER = slice(len(sql.TOKEN_COLUMNS), len(sql.TOKEN_COLUMNS + sql.PLAYER_COLUMNS))


def digest_of(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def new_secret() -> str:
    return f"uno_{secrets.token_urlsafe(32)}"


def issue_token(player: Player, device_name: str) -> str:
    """Sign a device in, with a fresh token. Every way of signing in ends here."""
    secret = new_secret()
    player.tokens.create(
        digest=digest_of(secret), device_name=device_name, fresh_until=Now() + FRESH_FOR
    )
    player.cancel_start_over()
    # The oldest gives way. A refusal would lock out someone who has lost their devices.
    surplus = player.tokens.filter(scope="full").order_by("-created_at").values("pk")[MOST_DEVICES:]
    player.tokens.filter(pk__in=surplus).delete()
    return secret


def make_fresh(device: Token) -> None:
    Token.objects.filter(pk=device.pk).update(fresh_until=Now() + FRESH_FOR, in_doubt=False)


def find_token(secret: str, *, for_change: bool = False, despite_ban: bool = False) -> Token | None:
    """Find a token, and refuse a banned player. The same statement counts a change's rate."""
    return find_token_with(secret, for_change, despite_ban=despite_ban)[0]


def find_token_with(
    secret: str,
    for_change: bool,
    also: str = "SELECT",
    despite_ban: bool = False,
    **parameters: object,
) -> tuple[Token | None, list[Any]]:
    """Like `find_token`, and in the same round trip read the one row of the query `also`."""
    statement = sql.find_token(for_change and settings.UNO_RATE_LIMITS, also)
    for row in rows(
        statement, digest=digest_of(secret), seconds=limits.CHANGES.seconds, **parameters
    ):
        token = Token.from_db(DEFAULT_DB_ALIAS, sql.TOKEN_COLUMNS, row[: _PLAYER.start])
        token.player = Player.from_db(DEFAULT_DB_ALIAS, sql.PLAYER_COLUMNS, row[_PLAYER])
        banned, is_new_hour, used, seconds_left, *also_found = row[_PLAYER.stop :]
        _note_use(token, is_new_hour)
        if banned and not despite_ban:
            raise Banned(token.player.banned_until, token.player.ban_reason)
        limits.CHANGES.check(used, seconds_left)
        return token, also_found
    return None, []


def _note_use(token: Token, is_new_hour: bool) -> None:
    """Record a token's first use in each hour, and cancel another device's start-over."""
    if is_new_hour:
        # A database that cannot be written can still be read.
        with suppress(InternalError):
            Token.objects.filter(pk=token.pk).update(last_used_at=ThisHour())
    if token.player.start_over_device not in (None, token.pk) and token.scope == "full":
        token.player.cancel_start_over()


def still_valid(token_id: UUID) -> Token | None:
    """Read a token again, unless it has been revoked or its player banned."""
    tokens = Token.objects.select_related("player").exclude(player__banned_until__gt=Now())
    return tokens.filter(pk=token_id).first()


def invalid_among(token_ids: list[UUID]) -> set[UUID]:
    return {token_id for (token_id,) in rows(sql.INVALID_TOKENS, tokens=token_ids)}
