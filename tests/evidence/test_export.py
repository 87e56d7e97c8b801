import csv
import gzip
import json
import stat
from contextlib import nullcontext
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from games.commands.verify import run_verify
from games.evidence import records, seat_rows
from games.evidence.commands import export
from games.store.models import Game
from tests.support.api import id_of, seat
from tests.support.server import run
from tests.support.stored_games import play_at_random
from unoserver.failure import Failure


@pytest.fixture
def exported(monkeypatch, tmp_path):
    """The command, on the tests' database. `tests/end_to_end/test_audit.py` runs it whole."""
    monkeypatch.setattr(export, "database", lambda folder: nullcontext())

    def exported(name, first=None, last=None):
        return export.run_export(None, str(tmp_path / name), first, last), tmp_path / name

    return exported


@pytest.fixture
def games(ada, bob, clock):
    """Three that finish at once, and one on each of the next two days."""
    seat([ada, bob])
    ada.post(f"{ada.create(seats=2)}/cancel")
    games = []
    for days in (0, 0, 0, 1, 1):
        clock.advance(days=days)
        games.append(seat([bob], bots=["easy"]))
        bob.move(games[-1], "resign")
    return [*sorted(str(id_of(it)) for it in games[:3]), *(str(id_of(it)) for it in games[3:])]


def ids_in(path):
    return [json.loads(line)["game"] for line in path.read_bytes().splitlines()]


def test_it_has_every_finished_game_once_and_verify_reads_it(exported, games, bob, monkeypatch):
    monkeypatch.setattr(records, "_BATCH", 2)
    (code, plain), (_, zipped) = exported("all.ndjson"), exported("all.ndjson.gz")

    assert (code, ids_in(plain), stat.S_IMODE(plain.stat().st_mode)) == (0, games, 0o600)
    assert gzip.decompress(zipped.read_bytes()) == bob.call("GET", "/me/records").content
    assert run_verify(str(zipped), None, None, as_json=False) == 0


def test_both_days_are_included(exported, games):
    second = Game.objects.get(pk=games[3]).updated_at.date()
    assert ids_in(exported("one", second, second)[1]) == games[3:4]
    assert ids_in(exported("from", second)[1]) == games[3:]
    assert ids_in(exported("to", None, second - timedelta(1))[1]) == games[:3]


def test_a_game_that_cannot_be_read_is_named_and_holds_up_no_other(exported, games, capsys):
    Game.objects.filter(pk=games[1]).update(state={})
    code, path = exported("all")
    assert (code, ids_in(path)) == (1, [games[0], *games[2:]])
    assert f"left out game {games[1]}" in capsys.readouterr().err


def test_an_export_that_fails_leaves_no_file_and_replaces_none(exported, games, monkeypatch):
    _, taken = exported("taken")
    for arguments, cause in (
        (["taken"], "exists already"),
        (["no/folder"], "No such file"),
        (["x", date(2027, 1, 2), date(2027, 1, 1)], "must not be before"),
    ):
        with pytest.raises(Failure, match=cause):
            exported(*arguments)

    def interrupt(snapshot):
        raise KeyboardInterrupt

    monkeypatch.setattr(records, "record", interrupt)
    with pytest.raises(KeyboardInterrupt):
        exported("half")
    assert (list(Path(taken).parent.iterdir()), ids_in(taken)) == ([taken], games)


def test_a_csv_has_a_row_for_each_seat_and_its_names_stay_text(exported, nobody, bob, monkeypatch):
    monkeypatch.setitem(seat_rows.GAME_COLUMNS, "added", lambda game: game.visibility)
    formula = nobody.sign_up('=SUM(1,"é")')
    game = seat([formula, bob], bots=["easy"], name="@home")
    formula.move(game, "resign")
    bob.move(game, "resign")
    ended = bob.get(game)

    (code, path), (_, zipped) = exported("seats.CSV"), exported("seats.csv.gz")

    assert (code, gzip.decompress(zipped.read_bytes())) == (0, path.read_bytes())
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [(it["player_id"], it["name"], it["bot"]) for it in rows] == [
        (formula.id, '\'=SUM(1,"é")', ""),
        (bob.id, "bob", ""),
        ("", "", "easy"),
    ]
    for row, shown in zip(rows, ended["seats"], strict=True):
        names = ("seat", "place", "outcome", "score")
        assert [row[it] for it in names] == [str(shown[it]) for it in names]
        assert (row["game"], row["game_name"], row["added"]) == (ended["id"], "'@home", "private")
        assert ended["created_at"] == row["created_at"] <= row["started_at"] <= row["finished_at"]


def test_a_csv_has_the_ratings_that_the_game_shows(exported, nobody, clock):
    players = [nobody.sign_up(name, "a long password") for name in ("ada", "bob")]
    game = seat(players, visibility="public", rules={"max_rounds": 1, "turn_seconds": 60})
    play_at_random(players, game, clock, Random(0), moves=12, timeouts=False)
    players[0].move(game, "resign")
    rows = csv.DictReader(exported("seats.csv")[1].read_text("utf-8-sig").splitlines())
    assert [(float(it["rating_before"]), float(it["rating_after"])) for it in rows] == [
        (it["rating_before"], it["rating_after"]) for it in players[0].get(game)["seats"]
    ]


def test_a_day_that_could_be_read_two_ways_is_refused():
    result = run("export", "--since", "01/02/2027")
    assert (result.returncode, "such as 2027-01-31" in result.stderr) == (2, True)
