"""What the ORM cannot say, and what it takes longer to compose than to run.

A round trip costs more than the work of any of these, so a move makes as few as it can.
"""

from games.engine.moves import TABLE_MOVES
from players.sql import TOKEN, UNRESTRICTED
from unoserver.database.sql import CHANNEL

# It keeps an account from being deleted until the commit. No row comes back if it has been.
KEEP_ACCOUNT = "SELECT id FROM players_player WHERE id = %(player)s AND NOT deleted FOR KEY SHARE"

# It says whether the key was free. While its taker is still running, it waits.
KEEP_KEY = f"""
    WITH account AS ({KEEP_ACCOUNT}),
    kept AS (
        INSERT INTO games_idempotencykey (player_id, key, fingerprint, memo, expires_at)
        SELECT id, %(key)s, %(fingerprint)s, %(memo)s, uno_now() + %(lasts)s FROM account
        ON CONFLICT DO NOTHING RETURNING true
    )
    SELECT EXISTS (TABLE kept) FROM account
"""

# --- Reading a game

_COLUMNS = (
    *("id", "visibility", "invite_code", "created_at", "seed", "rated", "wants_rating", "name"),
    *("reserved", "rematch_id", "due_at", "attempts", "reminded_turn", "marks"),
    *("rules", "state", "seq", "head", "key_id", "signature"),
)
_PERSON = "player.id, username, bot, password_hash = ''"
# A deleted account's seats go some time after its name has to.
_SHOWN = "NOT player.deleted"
_PEOPLE = f"""
    SELECT json_agg(json_build_array(number, {_PERSON}) ORDER BY number)::text
    FROM games_seat JOIN players_player player ON player.id = player_id
    WHERE game_id = game.id AND {_SHOWN}
"""
_ORGANISER = f"""
    SELECT json_build_array({_PERSON})::text FROM players_player player
    WHERE player.id = game.organiser_id AND {_SHOWN}
"""
_INVITED = """
    SELECT string_agg(player_id::text, ' ') FROM games_invitation
    WHERE game_id = game.id AND games_invitation.state = 'pending'
"""
# In one statement, so that a move committed meanwhile cannot be half seen.
_WHOLE_GAME = f"""
    {", ".join(f"game.{column}" for column in _COLUMNS)},
    (SELECT json_agg(cards ORDER BY seat)::text FROM games_hand WHERE game_id = game.id),
    ({_PEOPLE}),
    CASE WHEN game.organiser_id IS NOT NULL THEN ({_ORGANISER}) END,
    CASE WHEN game.status = 'waiting' THEN ({_INVITED}) END,
    EXISTS (SELECT FROM games_errand WHERE game_id = game.id),
    uno_now()
"""
# A game's last move is looked for among this many events, so that reading it has a bound.
LAST_MOVE_WITHIN = 500
_LAST_MOVE = f"""
    SELECT json_build_array(
        move.seq, (extract(epoch from at) * 1000)::bigint, seat, by, type, details
    )::text
    FROM games_move move
    WHERE game_id = game.id AND move.seq > game.seq - {LAST_MOVE_WITHIN} AND type IN {TABLE_MOVES}
    ORDER BY move.seq DESC LIMIT 1
"""
_RESULTS = """
    SELECT json_agg(json_build_array(place, outcome, rating_before, rating_after) ORDER BY n)::text
    FROM unnest(game.places, game.outcomes) WITH ORDINALITY AS result (place, outcome, n)
    LEFT JOIN games_seat ON game_id = game.id AND number = n - 1
"""
_GAMES = f"""
    SELECT {_WHOLE_GAME}, ({_LAST_MOVE}), CASE WHEN game.places IS NOT NULL THEN ({_RESULTS}) END
    FROM games_game game
"""
READ_GAME = f"{_GAMES} WHERE id = %(game)s"
READ_GAME_WITH_DELETED = READ_GAME.replace(_SHOWN, "true")
READ_GAMES = f"{_GAMES} WHERE id = ANY(%(games)s)"
# Without the last move, which the move that is being made replaces, and without results.
READ_GAME_TO_MOVE = f"SELECT {_WHOLE_GAME}, NULL, NULL FROM games_game game WHERE id = %(game)s"

# It reads nothing, since a statement that has waited for a lock sees other tables as they were.
LOCK_GAME = "SELECT true FROM games_game WHERE id = %(game)s FOR NO KEY UPDATE"
LOCK_FREE_GAMES = """
    SELECT id FROM games_game WHERE id = ANY(%(games)s) FOR NO KEY UPDATE SKIP LOCKED
"""

READ_REVISION = f"""
    SELECT token.player_id, seq, visibility, ({_PEOPLE})
    FROM games_game game, {TOKEN} AND {UNRESTRICTED} AND game.id = %(game)s
        AND game.organiser_id IS NULL
"""

READ_EVENTS = """
    SELECT seq, public, private, encode(hash, 'hex') FROM games_event
    WHERE game_id = %(game)s AND seq BETWEEN %(first)s AND %(last)s ORDER BY seq
"""


# --- Changing a game

NOTE_THE_END = """
    WITH organised AS (
        UPDATE games_game SET ended_at = updated_at, ended_in = changed_in
        WHERE id = %(game)s AND organiser_id IS NOT NULL
    )
    UPDATE games_seat SET
        ended_as = status, ended_at = updated_at, changed_in = game.changed_in,
        hosted = number = %(host)s
    FROM games_game game WHERE game.id = game_id AND game_id = %(game)s
"""

# Every part selects from the guarded UPDATE, so a lost race writes nothing and gives no row. If
# another game takes the key meanwhile, its INSERT fails the whole statement. Features' parts
# go in the blanks.
SAVE_MOVE = f"""
    WITH game AS (
        UPDATE games_game SET
            state = %(state)s, seq = %(seq)s, head = %(head)s, key_id = %(key_id)s,
            signature = %(signature)s, status = %(status)s,
            free_seats = %(free_seats)s, turn = %(turn)s, turn_deadline = %(turn_deadline)s,
            act_by = %(act_by)s, updated_at = %(updated_at)s, due_at = %(due_at)s,
            attempts = %(attempts)s, changed_in = pg_current_xact_id()::text::bigint
        WHERE id = %(game)s AND seq = %(stored_seq)s AND NOT EXISTS (
            SELECT FROM games_idempotencykey WHERE player_id = %(player)s AND key = %(key)s
        )
        RETURNING id
    ), hand AS (
        INSERT INTO games_hand (game_id, seat, cards)
        SELECT * FROM game, json_to_recordset(%(hands)s) AS given (seat smallint, cards text[])
        ON CONFLICT (game_id, seat) DO UPDATE SET cards = excluded.cards
    ), move AS (
        INSERT INTO games_move (game_id, seq, at, seat, by, type, details, key_id, signature)
        SELECT id, %(first_seq)s, %(now)s, %(seat)s, %(by)s, %(type)s, %(details)s,
            %(key_id)s, %(signature)s
        FROM game
    ), event AS (
        INSERT INTO games_event (game_id, seq, public, private, hash)
        SELECT id, seq, public, private, decode(hash, 'hex')
        FROM game, json_to_recordset(%(events)s)
            AS given (seq int, public jsonb, private jsonb, hash text)
    ), checkpoint AS (
        INSERT INTO games_checkpoint (game_id, seq, "table")
        SELECT id, %(seq)s, %(checkpoint)s::jsonb FROM game WHERE %(checkpoint)s::jsonb IS NOT NULL
    ), kept AS (
        INSERT INTO games_idempotencykey (player_id, key, fingerprint, memo)
        SELECT %(player)s, %(key)s, %(fingerprint)s, %(memo)s FROM game WHERE %(key)s IS NOT NULL
    ){{queries}}
    SELECT pg_notify('{CHANNEL}', %(concerned)s){{results}} FROM game
"""
