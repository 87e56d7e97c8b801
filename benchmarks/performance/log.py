"""What the public log costs at ten thousand entries and at a million."""

import asyncio
import time
from collections.abc import Callable
from random import Random
from statistics import median
from uuid import UUID, uuid4

from django.test import override_settings

from benchmarks.performance import planned
from benchmarks.performance.report import Report
from benchmarks.performance.service import Cost, Service, running_service
from games.evidence.log import appending, reading
from unoserver.database import clock

# Any hashes will do, since nothing here checks them. An entry completes one subtree more than its
# index has ones at its end.
_FILL = """
    INSERT INTO games_logentry (index, game_id, entry, hashes)
    SELECT n, lpad(to_hex(n), 32, '0')::uuid, sha256(int8send(n)), decode(
        repeat(encode(sha256(int8send(n)), 'hex'), bit_count((n # (n + 1))::bit(64))::int), 'hex'
    )
    FROM generate_series(0::bigint, %s - 1) n
"""
_TURNS, _EACH = 9, 20
# Two servers that are the same differ by a few percent.
SMALL = {"large": 100_000}
_LIMITS = {"Adding an entry": 2, "Making a proof": 2, "CPU of a move": 1.05}


def _add_an_entry() -> None:
    appending.waiting(uuid4(), 0, "00" * 32, clock.now()).save(force_insert=True)
    appending.add_a_batch()


def _seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


async def _take_a_turn(service: Service, size: int, random: Random) -> list[float]:
    """Give the milliseconds of adding an entry and of making a proof, and a move's of CPU."""
    service.open_in_django()
    jobs = (_add_an_entry, lambda: reading.proof_for(UUID(int=random.randrange(size))))
    # The first runs prepare their statements.
    times = [median([_seconds(job) for _ in range(2 * _EACH)][_EACH:]) * 1000 for job in jobs]
    games = await planned.new_games(service.port, 4, planned.ENDLESS, _EACH)
    async with service.metering(cost := Cost()) as waits:
        await planned.play(service.port, games, _EACH, waits)
    return [*times, cost.cpu_ms()]


# This process signs the proofs' checkpoints itself.
@override_settings(UNO_SIGNING_KEY=bytes(32))
def measure(report: Report, small: int = 10_000, large: int = 1_000_000) -> None:
    with running_service() as one, running_service() as other, running_service() as control:
        sizes, random = {one: small, other: large, control: small}, Random(0)
        for service, size in sizes.items():
            service.cursor.execute(_FILL, [size])
            service.cursor.execute("VACUUM ANALYZE games_logentry")
            service.cursor.execute("CHECKPOINT")
        turns: dict[Service, list[list[float]]] = {service: [] for service in sizes}
        for _ in range(_TURNS):
            for service, size in sizes.items():
                turns[service].append(asyncio.run(_take_a_turn(service, size, random)))
    medians = {it: [median(cost) for cost in zip(*turns[it], strict=True)] for it in sizes}
    report.table(
        ["Entries in the log", *_LIMITS],
        [[f"{size:,}", *(f"{cost:.2f} ms" for cost in medians[it])] for it, size in sizes.items()],
    )
    for place, (what, limit) in enumerate(_LIMITS.items()):
        ratio, same = (medians[it][place] / medians[one][place] for it in (other, control))
        report.target(f"{what} at {large:,} entries, to {small:,}", ratio, limit, control=same)
