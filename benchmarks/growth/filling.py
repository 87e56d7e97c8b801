"""Filling a database by SQL, with copies of a scene's rows in every table that has any.

The copies can be read and played, but not verified, as their hashes name the first game.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.apps import apps
from django.db import connection, models

from benchmarks.growth.scene import Scene
from games.store.models import Event, Game, IdempotencyKey, Move
from players.models import Player

_GAMES_AN_OPPONENT = 10
_PLAYERS_AN_OPEN_GAME = 100
# Moves and events are read only by their game, so only the newest and oldest copies have them.
_WITH_HISTORY = 1000


class Size(NamedTuple):
    # The veteran's finished games. They have also organised a tenth as many.
    games: int
    # Rated players besides. Each two have finished a game.
    players: int


def fill(scene: Scene, size: Size) -> None:
    veteran, crowd = scene.veteran, scene.crowd
    pair, opponents = [crowd.id, crowd.rival], max(1, size.games // _GAMES_AN_OPPONENT)
    # With no checks of foreign keys, which would take far longer than the rest.
    _run("SET session_replication_role = replica")

    _copy_players([veteran.rival], opponents, alongside=veteran.id)
    rivals = {veteran.rival: _id(veteran.rival, f"n % {opponents}")}
    _copy_game(veteran.games["finished"], size.games, rivals)
    _copy_game(veteran.games["organised"], size.games // 10, {})
    _copy(IdempotencyKey, f"player_id = '{veteran.id}'", size.games // 10, {})

    _copy_players(pair, size.players // 2)
    _copy_game(crowd.games["finished"], size.players // 2, {it: _id(it) for it in pair})
    for state in ("rated", "open"):
        count = size.players // _PLAYERS_AN_OPEN_GAME
        _copy_game(crowd.games[state], count, {it: _id(it) for it in pair})

    _run("RESET session_replication_role")
    _run("VACUUM ANALYZE")


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)


def _id(first: str, number: str = "n") -> str:
    """Give a copy's id. It begins as the first does, so that a pair keeps its order."""
    return f"('{first[:4]}' || left(md5('{first}' || {number}), 28))::uuid"


def _links(model: type[models.Model], to: type[models.Model]) -> list[str]:
    fields = model._meta.concrete_fields
    return ["id"] if model is to else [it.column for it in fields if it.related_model is to]


def _copy_players(ids: list[str], count: int, alongside: str = "") -> None:
    """Copy players, with the rows that name nobody else but `alongside`, and no game."""
    ours, known = (", ".join(f"'{it}'" for it in them if it) for them in (ids, [*ids, alongside]))
    for model in apps.get_models():
        if (links := _links(model, Player)) and not _links(model, Game):
            some = " OR ".join(f"{it} IN ({ours})" for it in links)
            no_others = " AND ".join(f"{it} IN ({known})" for it in links)
            _copy(model, f"({some}) AND {no_others}", count, {it: _id(it) for it in ids})


def _copy_game(game: str, count: int, players: Mapping[str, str]) -> None:
    for model in apps.get_models():
        for link in _links(model, Game)[:1]:
            some = model in (Move, Event)
            which = f"least(n, {count} - n) < {_WITH_HISTORY}" if some else "true"
            _copy(model, f"{link} = '{game}'", count, {game: _id(game), **players}, which)


def _copy(
    model: type[models.Model], where: str, count: int, ids: Mapping[str, str], which: str = "true"
) -> None:
    """Copy rows `count` times. `ids` gives, for an id in them, the SQL for that in copy `n`."""
    fields = [
        it
        for it in model._meta.concrete_fields
        if not it.generated and not isinstance(it, models.AutoField)
    ]
    table, columns = model._meta.db_table, ", ".join(f'"{it.column}"' for it in fields)
    _run(
        f"""
        WITH first AS MATERIALIZED (SELECT * FROM {table} WHERE {where})
        INSERT INTO {table} ({columns}) SELECT {", ".join(_value(it, ids) for it in fields)}
        FROM generate_series(0, {count - 1}) n, first WHERE {which} ON CONFLICT DO NOTHING
        """
    )


def _value(field: models.Field, ids: Mapping[str, str]) -> str:
    column, kind = f'first."{field.column}"', field.db_type(connection)
    is_unique = field.unique or field in field.model._meta.pk_fields
    if kind == "uuid":
        cases = "".join(f"WHEN {column} = '{old}' THEN {new} " for old, new in ids.items())
        other = "gen_random_uuid()" if field.primary_key and not field.is_relation else column
        return f"CASE {cases} ELSE {other} END" if cases else other
    if kind == "text" and (is_unique or field.name in ("username", "likeness", "invite_code")):
        # A meeting's status is part of its key.
        return column if field.name == "ended_as" else f"{column} || ' ' || n"
    if kind == "bytea" and is_unique:
        return f"sha256({column} || int4send(n))"
    if kind == "timestamp with time zone" and field.name not in ("due_at", "expires_at"):
        return f"{column} - (n + 1) * interval '1 minute'"
    if field.name == "mu":
        return f"{column} * (0.5 + random())"
    return f"{column} - n - 1" if field.name == "games_played" else column
