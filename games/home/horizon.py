"""How far the database's transactions have got, as a cursor over changes."""

from typing import NamedTuple

from unoserver.database.prepared import rows

_HORIZON = """
    SELECT (extract(epoch from pg_postmaster_start_time()) * 1000)::bigint,
        pg_current_snapshot()::text
"""


class Horizon(NamedTuple):
    """Every transaction below `next_id` had ended, but for those `running`.

    Ids are given out as transactions begin, not as they commit, so one number would not do.
    They can start again after a restore, so they are compared only within one run of the server.
    """

    server_run: int
    next_id: int
    running: tuple[int, ...]


def horizon() -> Horizon:
    ((server_run, snapshot),) = rows(_HORIZON)
    _, next_id, running = snapshot.split(":")
    return Horizon(server_run, int(next_id), tuple(int(it) for it in running.split(",") if it))
