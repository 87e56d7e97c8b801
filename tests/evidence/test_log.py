"""The server's side of the public log."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from django.db import DatabaseError, connection, transaction

from games.audit.log.checkpoint import read_checkpoint, signer_of
from games.audit.log.tiles import Tile, tile_at
from games.audit.receipts import read_key
from games.commands.verify import run_verify
from games.evidence.commands import audit, export
from games.evidence.log import appending, checking
from games.evidence.models import Log, LogEntry, UnloggedGame
from games.store.models import Game
from tests.evidence.test_stored_games import AS_OWNER
from tests.support.api import InProcess, User, id_of, seat
from tests.support.logs import MemoryLog, catch_up, entry_for, saved, serve


def finish(player):
    game = seat([player], bots=["easy"])
    player.move(game, "resign")
    return game


def logged():
    return list(LogEntry.objects.order_by("index").values_list("game", flat=True))


@pytest.fixture
def games(ada, clock):
    """Four in the log, which ended a day apart."""
    games = []
    for _ in range(4):
        clock.advance(days=1)
        games.append(finish(ada))
    catch_up()
    return games


def test_only_games_that_were_dealt_enter_it_and_only_at_their_end(ada, bob, client):
    running, cancelled, finished = seat([ada, bob]), ada.create(seats=2), finish(ada)
    ada.post(f"{cancelled}/cancel")
    assert ada.call("GET", f"{finished}/log-proof").refusal == (409, "not_in_log")
    assert read_checkpoint(client.get("/log/checkpoint").text).size == 0

    catch_up()

    assert logged() == [id_of(finished)]
    assert ada.call("GET", f"{running}/log-proof").refusal == (409, "game_not_over")
    assert ada.call("GET", f"{cancelled}/log-proof").refusal == (409, "not_in_log")


def test_its_files_and_proofs_are_those_of_the_records_entries(ada, games, client):
    expected = MemoryLog([entry_for(ada.get(f"{it}/record")) for it in games])
    note = client.get("/log/checkpoint")
    key = read_key(ada.get("/keys")["keys"][0], "key")

    assert signer_of(note.text, [key]) == key
    assert read_checkpoint(note.text)[1:] == read_checkpoint(expected.note)[1:]
    assert (note["Content-Type"], note["Cache-Control"]) == (
        "text/plain; charset=utf-8",
        "no-store",
    )
    for index, game in enumerate(games):
        assert ada.get(f"{game}/log-proof") == {**expected.proof(index), "checkpoint": note.text}
    for path in ("tile/0/000.p/4", "tile/0/000.p/1", "tile/entries/000.p/4"):
        tile = client.get(f"/log/{path}")
        assert (tile.content, "immutable" in tile["Cache-Control"]) == (expected.file(path), True)
    for path in (
        *("0/000.p/5", "0/000", "1/000.p/1", "0/000.p/0", "0/000.p/04", "0/x000/000.p/4", "0/0"),
        *("0/000.p/256", "63/000", f"7/{'x999/' * 5}999", "00/000.p/4", "entries/001.p/1"),
    ):
        absent = client.get(f"/log/tile/{path}")
        assert (absent.status_code, absent["Cache-Control"]) == (404, "no-store"), path


def test_a_tiles_path_is_as_the_specification_gives_it():
    assert tile_at("tile/2/x001/x234/067.p/8") == Tile(2, 1234067, 8)


def test_the_origin_outlasts_a_new_key(games, client, settings):
    before = client.get("/log/checkpoint").text
    settings.UNO_SIGNING_KEY = bytes([7] * 32)
    after = client.get("/log/checkpoint").text
    assert after != before and read_checkpoint(after) == read_checkpoint(before)


def test_games_from_before_the_log_enter_first_in_batches(ada, clock, monkeypatch):
    monkeypatch.setattr(appending, "_BATCH", 2)
    games = []
    for number in range(7):
        if number == 5:
            UnloggedGame.objects.all().delete()
            assert appending.add_a_batch() and logged() == []
        clock.advance(seconds=1)
        games.append(id_of(finish(ada)))
    catch_up()
    assert logged() == games


def test_a_batch_that_is_cut_short_is_made_again_whole(ada, monkeypatch):
    catch_up()
    game = finish(ada)
    with monkeypatch.context() as killed, pytest.raises(ZeroDivisionError):
        killed.setattr("django.db.models.QuerySet.delete", lambda rows: 1 / 0)
        catch_up()
    assert logged() == []
    catch_up()
    assert logged() == [id_of(game)]


@pytest.mark.thorough
def test_several_schedulers_enter_each_game_once(transactional_db, monkeypatch):
    monkeypatch.setattr(appending, "_BATCH", 2)
    stop = threading.Event()

    def schedule():
        while not stop.wait(0.001):
            appending.add_a_batch()
        connection.close()

    ada = User(InProcess()).sign_up()
    with ThreadPoolExecutor(3) as pool:
        schedulers = [pool.submit(schedule) for _ in range(3)]
        try:
            games = [id_of(finish(ada)) for _ in range(8)]
        finally:
            stop.set()
    assert [it.exception() for it in schedulers] == [None] * 3
    catch_up()
    assert (sorted(logged()), checking.fault_in_tree()) == (sorted(games), None)


@pytest.mark.parametrize(
    "change",
    [
        lambda: LogEntry.objects.update(entry=b""),
        lambda: LogEntry.objects.all().delete(),
        lambda: Log.objects.update(origin="another"),
        lambda: Log.objects.all().delete(),
    ],
)
def test_the_database_refuses_to_change_it(games, change):
    with pytest.raises(DatabaseError), transaction.atomic():
        change()


def delete(*tables):
    rows = (f"DELETE FROM games_{it} WHERE game_id = %(game)s" for it in ("seat", "hand", *tables))
    return "; ".join([*rows, "DELETE FROM games_game WHERE id = %(game)s"])


SWAP = """
    UPDATE games_logentry SET index = -index WHERE index IN (1, 2);
    UPDATE games_logentry SET index = 3 + index WHERE index < 0
"""


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("sql", "named", "log_fault"),
    [
        ("SELECT", None, None),
        (delete("logentry"), "was deleted. Events that are left: ", "Entry 1 is missing"),
        (delete("move", "event"), "left: 0. It is entry 1 of the log", None),
        ("DELETE FROM games_logentry WHERE index > 0", "not in the log", None),
        (
            "UPDATE games_logentry SET entry = sha256(entry) WHERE index = 1",
            "another ending",
            "entry 1",
        ),
        (SWAP, None, "entry 1"),
    ],
    ids=["honest", "deleted", "wholly gone", "dropped", "replaced", "reordered"],
)
def test_audit_names_what_was_done_by_sql(games, monkeypatch, capsys, sql, named, log_fault):
    monkeypatch.setattr(audit, "database", lambda folder: nullcontext())
    game = id_of(games[1])
    connection.cursor().execute(AS_OWNER + sql % {"game": f"'{game}'"})

    code = audit.run_audit(None, None, as_json=True)

    *faults, summary = map(json.loads, capsys.readouterr().out.splitlines())
    reason = {it["game"]: it["reason"] for it in faults}.get(str(game))
    assert code == bool(named or log_fault)
    for wanted, said in ((named, reason), (log_fault, summary["log_fault"])):
        assert wanted in said if wanted else said is None


def test_a_log_with_rows_missing_is_refused_and_never_signed(games, client):
    connection.cursor().execute(AS_OWNER + "DELETE FROM games_logentry WHERE index IN (1, 3)")
    assert client.get("/log/checkpoint").status_code == 503


def test_an_export_is_an_unbroken_run_of_the_log(ada, games, client, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(export, "database", lambda folder: nullcontext())
    serve(monkeypatch, lambda path: client.get(f"/log/{path}").content)
    keys = saved(tmp_path / "keys", ada.get("/keys"))
    ends = [Game.objects.get(pk=id_of(it)).updated_at for it in games]

    def exported(name, *days):
        codes = [export.run_export(None, str(tmp_path / name), *days)]
        codes.append(run_verify(str(tmp_path / name), keys, None, True, "http://127.0.0.1", True))
        return codes, [it["log_index"] for it in json.loads(capsys.readouterr().out)["records"]]

    # As if it had ended on another day than its neighbors in the log.
    Game.objects.filter(pk=id_of(games[1])).update(updated_at=ends[3])
    assert exported("days", ends[0].date(), ends[2].date()) == ([0, 0], [0, 1, 2])
    connection.cursor().execute(AS_OWNER + delete() % {"game": f"'{id_of(games[1])}'"})
    assert exported("all", None, None) == ([1, 1], [0, 2, 3])
