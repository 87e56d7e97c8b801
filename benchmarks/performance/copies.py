"""Many games at once: one that was dealt over HTTP is copied in SQL, with its hands and history.

The copies can be played, but not verified, as their hashes name the first game.
"""

import hashlib
from typing import NamedTuple
from uuid import UUID

from django.db.models import Model

from benchmarks.performance import planned
from benchmarks.performance.planned import PlannedGame
from benchmarks.performance.service import Service
from games.store.models import Event, Game, Hand, Move, Seat
from unoserver.reading import Json

GAMES_A_PLAYER = 10

_PLAYERS = """
    INSERT INTO players_player (id, username, folded_username, likeness, password_hash, created_at)
    SELECT md5('player' || n)::uuid, 'copy' || n, 'copy' || n, 'copy' || n, '', now()
    FROM generate_series(0, {last}) n;
    INSERT INTO players_token (id, player_id, digest, device_name, created_at)
    SELECT gen_random_uuid(), md5('player' || n)::uuid, sha256(('token' || n)::bytea), '', now()
    FROM generate_series(0, {last}) n
"""
# From the database, since another checkout's may not have all that the models have.
_COLUMNS = """
    SELECT array_agg(column_name::text) FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name = %s AND is_generated = 'NEVER'
"""


class Copies(NamedTuple):
    first: PlannedGame
    count: int

    @property
    def players(self) -> int:
        return 2 * self.count // GAMES_A_PLAYER

    def game(self, number: int) -> PlannedGame:
        game_id = UUID(hashlib.md5(f"game{number}".encode()).hexdigest())
        tokens = [f"token{(number + seat) % self.players}" for seat in (0, 1)]
        return PlannedGame(f"/games/{game_id}", tokens, self.first.moves[:])


def _copy(service: Service, model: type[Model], first: str, **differing: str) -> None:
    key = "id" if model is Game else "game_id"
    columns = service.value(_COLUMNS, model._meta.db_table)
    values = [{key: "copy.id", **differing}.get(it, f'first."{it}"') for it in columns]
    service.cursor.execute(
        f"""
        INSERT INTO {model._meta.db_table} ({", ".join(f'"{it}"' for it in columns)})
        SELECT {", ".join(values)} FROM copy, LATERAL (
            SELECT * FROM unnest(ARRAY(
                SELECT it FROM {model._meta.db_table} it WHERE {key} = '{first}'
            )) WHERE copy.n >= 0
        ) first
        """
    )


async def make(service: Service, count: int, rules: Json, moves: int = 2) -> Copies:
    """Copy a game, with its first `moves` planned."""
    service.open_in_django()
    (first,) = await planned.new_games(service.port, 1, rules, moves)
    copies, first_id = Copies(first, count), first.path.rpartition("/")[2]
    run = service.cursor.execute
    # In the order of their ids and with no foreign key checks, or it would take an hour.
    run("SET session_replication_role = replica")
    run(
        "CREATE TEMP TABLE copy AS SELECT n, md5('game' || n)::uuid AS id"
        f" FROM generate_series(0, {count - 1}) n ORDER BY id"
    )
    run(_PLAYERS.format(last=copies.players - 1))
    due_at = "first.due_at + n * interval '1 microsecond'"
    _copy(service, Game, first_id, invite_code="copy.id::text", due_at=due_at)
    player_id = f"md5('player' || (n + first.number) % {copies.players})::uuid"
    _copy(service, Seat, first_id, player_id=player_id)
    for model in (Hand, Move, Event):
        _copy(service, model, first_id)
    for statement in ("DROP TABLE copy", "RESET session_replication_role", "VACUUM ANALYZE"):
        run(statement)
    # Or the disk would write all this out in the middle of what is measured.
    run("CHECKPOINT")
    return copies
