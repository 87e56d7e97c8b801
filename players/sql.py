"""The statements that every request runs. The ORM takes longer to compose them than to run."""

from functools import cache

from unoserver.database.clock import ThisHour

TOKEN_COLUMNS = (
    *("id", "player_id", "digest", "device_name", "created_at", "scope"),
    *("last_used_at", "fresh_until", "in_doubt"),
)
PLAYER_COLUMNS = (
    *("id", "username", "folded_username", "password_hash", "created_at", "likeness"),
    *("email", "unconfirmed_email", "banned_until", "ban_reason", "takes_invitations_from"),
    *("bot", "start_over_device", "start_over_at", "deleted"),
)
_BANNED = "(player.banned_until IS NOT NULL AND player.banned_until > uno_now())"
_NEW_HOUR = f"(token.last_used_at IS DISTINCT FROM {ThisHour.template})"
# For a statement that acts on TOKEN by itself, and leaves every other case to `find_token`.
UNRESTRICTED = (
    f"token.scope = 'full' AND NOT {_BANNED} AND NOT {_NEW_HOUR} AND player.start_over_at IS NULL"
)
_FOUND = ", ".join(
    [
        *(f"token.{it}" for it in TOKEN_COLUMNS),
        *(f"player.{it}" for it in PLAYER_COLUMNS),
        f"{_BANNED} AS banned",
        f"{_NEW_HOUR} AS is_new_hour",
    ]
)
TOKEN = """
    players_token token JOIN players_player player ON player.id = token.player_id
    WHERE token.digest = %(digest)s
"""
INVALID_TOKENS = f"""
    SELECT given FROM unnest(%(tokens)s::uuid[]) given WHERE NOT EXISTS (
        SELECT FROM players_token token JOIN players_player player ON player.id = token.player_id
        WHERE token.id = given AND NOT {_BANNED}
    )
"""

# A window that ends later than a new one would was opened before the clock was set back.
_IS_OVER = "stored.ends_at <= uno_now() OR stored.ends_at > excluded.ends_at + interval '5 s'"
_COUNT = """
    INSERT INTO players_allowance AS stored (key, used, ends_at)
    SELECT {key}, 1, uno_now() + make_interval(secs => %(seconds)s) {source}
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN {is_over} THEN 1 ELSE stored.used + 1 END,
        ends_at = CASE WHEN {is_over} THEN excluded.ends_at ELSE stored.ends_at END
    RETURNING used, ceil(extract(epoch from ends_at - uno_now()))::int
"""
COUNT_AGAINST_RATE = _COUNT.format(key="%(key)s", source="", is_over=_IS_OVER)
# A player's changes are counted under their id. A token that can make none must not use them up.
_CHANGES_KEY = "CASE scope WHEN 'read' THEN digest ELSE uuid_send(player_id) END"
_COUNTED = _COUNT.format(key=_CHANGES_KEY, source="FROM found", is_over=_IS_OVER)


@cache
def find_token(counted: bool, also: str = "SELECT") -> str:
    """Give the statement that finds a token, counts a change, and adds the row of query `also`."""
    count = _COUNTED if counted else "SELECT 0 AS used, 0 AS seconds_left"
    return f"""
        WITH found AS (SELECT {_FOUND} FROM {TOKEN}), counted AS ({count})
        SELECT * FROM found, counted LEFT JOIN ({also}) also ON true
    """
