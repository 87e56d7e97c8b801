import asyncio
import threading

import pytest

from unoserver.serving.threads import Threads


def test_more_jobs_than_threads_are_all_done_by_those_threads():
    two_at_once = threading.Barrier(2, timeout=10)

    def job(number):
        two_at_once.wait()
        return number, threading.get_ident()

    async def run():
        threads = Threads(2)
        return await asyncio.gather(*(threads.run(job, number) for number in range(20)))

    numbers, threads = zip(*asyncio.run(run()), strict=True)
    assert (numbers, len(set(threads))) == (tuple(range(20)), 2)


def test_a_job_that_fails_or_is_given_up_on_costs_no_thread():
    async def run():
        threads = Threads(1)
        threads.run(int).cancel()
        with pytest.raises(ValueError, match="seven"):
            await threads.run(int, "seven")
        return await asyncio.wait_for(threads.run(int, "7"), 10)

    assert asyncio.run(run()) == 7
