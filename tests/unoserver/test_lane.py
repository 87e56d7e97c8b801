"""A lane's rules, with jobs that hold their thread until the test lets them go."""

import asyncio
import threading
from functools import partial

import pytest

from unoserver.callers import Caller
from unoserver.serving import lanes
from unoserver.serving.lane import Lane, Shed


class Jobs:
    def __init__(self, threads=1, length=4, longest_wait=30, deadline=30):
        self.lane = Lane("test", threads, length, longest_wait, deadline)
        self.begun, self.release = [], threading.Event()

    async def add(self, name, address=None, player=None, game=None, hung_up=None):
        def work():
            self.begun.append(name)
            assert self.release.wait(30)
            return name

        caller = Caller(address or name, player or name, game)
        job = asyncio.ensure_future(self.lane.run(work, caller, hung_up))
        for _ in range(5):
            await asyncio.sleep(0)
        return job

    async def finish(self, jobs):
        self.release.set()
        ends = await asyncio.gather(*jobs, return_exceptions=True)
        return [str(end) for end in ends]


def on_a_loop(test):
    return lambda: asyncio.run(test())


@on_a_loop
async def test_a_full_lane_refuses_at_once_and_says_that_it_is_overloaded():
    jobs = Jobs(length=2)
    *taken, refused = [await jobs.add(name) for name in "abcd"]
    assert isinstance(refused.exception(), Shed) and jobs.lane.last_unfair_refusal > 0
    assert await jobs.finish(taken) == jobs.begun == ["a", "b", "c"]


@on_a_loop
async def test_a_job_whose_client_has_gone_is_not_begun():
    jobs, gone = Jobs(), asyncio.Event()
    added = [await jobs.add("a"), await jobs.add("b", hung_up=gone.wait), await jobs.add("c")]
    gone.set()
    await asyncio.wait([added[1]])
    assert await jobs.finish(added) == ["a", "gone", "c"] and jobs.begun == ["a", "c"]


@on_a_loop
async def test_a_job_is_given_up_on_when_it_has_waited_or_run_too_long():
    jobs = Jobs(longest_wait=0.01, deadline=0.01)
    added = [await jobs.add("a"), await jobs.add("b")]
    await asyncio.wait(added)
    assert await jobs.finish(added) == ["overdue", "late"] and "b" not in jobs.begun


@pytest.mark.parametrize(("same", "share"), [("address", 4), ("player", 2), ("game", 1)])
def test_one_caller_gets_only_a_share_of_the_threads(same, share):
    async def run():
        jobs = Jobs(threads=8, length=20)
        flood = [await jobs.add(str(number), **{same: "x"}) for number in range(8)]
        assert await jobs.lane.run(lambda: "at once", Caller("other", "other")) == "at once"
        while len(jobs.begun) < share:
            await asyncio.sleep(0.001)
        assert len(jobs.begun) == share
        assert await jobs.finish(flood) == list("01234567")

    asyncio.run(run())


@on_a_loop
async def test_a_light_user_goes_ahead_of_a_flood_and_takes_its_place_in_a_full_queue():
    jobs = Jobs(length=10)
    flood = [await jobs.add(str(number), address="x") for number in range(40)]
    quiet = await jobs.add("quiet")
    ends = await jobs.finish([*flood, quiet])
    assert ends.count("full") == 30 and jobs.begun.index("quiet") < 5
    assert jobs.lane.last_unfair_refusal < 0, "a flood must not be able to stop the clocks"


@pytest.mark.parametrize(("expected_for", "threads"), [(30, 2), (0, 4)])
def test_a_flood_keeps_to_one_thread_while_a_modest_caller_is_served_and_to_two_after(
    monkeypatch, expected_for, threads
):
    monkeypatch.setattr("unoserver.serving.lane._EXPECTED_SECONDS", expected_for)

    async def run():
        jobs, served = Jobs(threads=8, length=20), threading.Event()
        quiet = asyncio.ensure_future(jobs.lane.run(lambda: served.wait(30), Caller("q", "q")))
        first = [await jobs.add(str(number), address="x") for number in range(4)]
        work = partial((later := threading.Event()).wait, 30)
        flood = [asyncio.ensure_future(jobs.lane.run(work, Caller("x", it))) for it in range(6)]
        await asyncio.sleep(0)
        await jobs.finish(first)
        assert jobs.lane._free == 8 - 1 - 1
        served.set()
        await quiet
        assert jobs.lane._free == 8 - threads
        later.set()
        await asyncio.gather(*flood)

    asyncio.run(run())


@on_a_loop
async def test_a_job_that_fails_costs_no_thread():
    lane = Jobs().lane
    with pytest.raises(ZeroDivisionError):
        await lane.run(lambda: 1 / 0, Caller("a", "a"))
    assert await lane.run(lambda: 7, Caller("a", "a")) == 7


GAME = "/api/v1/games/" + "1" * 8 + "-1111" * 3 + "-" + "1" * 12


@pytest.mark.parametrize(
    ("method", "path", "body", "lane"),
    [
        ("POST", f"{GAME}/moves/", b'{"password": "x"}', "play"),
        ("GET", GAME, b"", "play"),
        ("HEAD", f"{GAME}/record", b"", "downloads"),
        ("GET", f"{GAME}/replay", b"", "downloads"),
        ("GET", "/api/v1/me/export", b"", "downloads"),
        ("POST", "/api/v1/players", b'{"password": null}', "general"),
        ("POST", "/api/v1/players", b'{"\\u0070assword": "x"}', "passwords"),
        ("POST", "/api/v1/tokens", '{"password": "x"}'.encode("utf-16"), "passwords"),
        ("PATCH", "/api/v1/me", b'{"current_password": "x"}', "passwords"),
        ("POST", "/admin/login/", b"username=a", "passwords"),
        ("GET", "/healthz", b"", "alive"),
        ("GET", "/readyz", b"", "ready"),
        ("GET", "/nowhere", b"", "general"),
    ],
)
def test_each_request_takes_its_lane(method, path, body, lane):
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "REMOTE_ADDR": "192.0.2.1"}
    assert lanes.choose(environ, body)[0].name == lane


def test_a_players_devices_share_a_share_and_a_made_up_token_gets_none():
    def caller(token, player=None):
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": GAME, "REMOTE_ADDR": "192.0.2.1"}
        environ |= {"HTTP_AUTHORIZATION": token, "unoserver.player": player}
        lanes.learn_player(environ, chosen := lanes.choose(environ, b"")[1])
        return chosen.player

    for token in ("phone", "tablet"):
        assert [caller(token, "ada"), caller(token, "ada")] == ["192.0.2.1", "ada"]
    assert [caller("made up"), caller("made up")] == ["192.0.2.1"] * 2
