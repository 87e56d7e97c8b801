import gzip
import json
import stat
from contextlib import nullcontext
from datetime import date, timedelta
from pathlib import Path

import pytest

from games.commands.verify import run_verify
from games.evidence import records
from games.evidence.commands import export
from games.store.models import Game
from tests.support.api import id_of, seat
from tests.support.server import run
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


def test_a_day_that_could_be_read_two_ways_is_refused():
    result = run("export", "--since", "01/02/2027")
    assert (result.returncode, "such as 2027-01-31" in result.stderr) == (2, True)
