"""Tokens are random and stored only as hashes, so a copy of the database signs nobody in."""

import hashlib
import secrets

from django.db import DEFAULT_DB_ALIAS

from players.models import Player, Token
from unoserver.database import sql
from unoserver.database.prepared import rows

MOST_DEVICES = 50


def digest_of(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def issue_token(player: Player, device_name: str) -> str:
    secret = f"uno_{secrets.token_urlsafe(32)}"
    Token.objects.create(player=player, digest=digest_of(secret), device_name=device_name)
    # The oldest gives way. A refusal would lock out someone who has lost their devices.
    surplus = player.tokens.order_by("-created_at").values("pk")[MOST_DEVICES:]
    player.tokens.filter(pk__in=surplus).delete()
    return secret


def find_token(secret: str) -> Token | None:
    split = len(sql.TOKEN_COLUMNS)
    for row in rows(sql.FIND_TOKEN, digest=digest_of(secret)):
        token = Token.from_db(DEFAULT_DB_ALIAS, sql.TOKEN_COLUMNS, row[:split])
        token.player = Player.from_db(DEFAULT_DB_ALIAS, sql.PLAYER_COLUMNS, row[split:])
        return token
    return None
