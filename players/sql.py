"""The statements that every request runs. The ORM takes longer to compose them than to run."""

TOKEN_COLUMNS = ("id", "player_id", "digest", "device_name", "created_at")
PLAYER_COLUMNS = ("id", "username", "folded_username", "password_hash", "created_at")
_FOUND = ", ".join(
    [*(f"token.{it}" for it in TOKEN_COLUMNS), *(f"player.{it}" for it in PLAYER_COLUMNS)]
)
TOKEN = """
    players_token token JOIN players_player player ON player.id = token.player_id
    WHERE token.digest = %(digest)s
"""
FIND_TOKEN = f"SELECT {_FOUND} FROM {TOKEN}"

_COUNT = """
    INSERT INTO players_allowance AS stored (key, used, ends_at)
    SELECT {key}, 1, uno_now() + make_interval(secs => %(seconds)s) {source}
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN stored.ends_at <= uno_now() THEN 1 ELSE stored.used + 1 END,
        ends_at = CASE WHEN stored.ends_at <= uno_now() THEN excluded.ends_at
            ELSE stored.ends_at END
    RETURNING used, ceil(extract(epoch from ends_at - uno_now()))::int
"""
COUNT_AGAINST_RATE = _COUNT.format(key="%(key)s", source="")
# The key of a player's rate of changes is their id.
FIND_TOKEN_AND_COUNT = f"""
    WITH found AS (SELECT {_FOUND} FROM {TOKEN}),
        counted AS ({_COUNT.format(key="uuid_send(player_id)", source="FROM found")})
    SELECT * FROM found, counted
"""
