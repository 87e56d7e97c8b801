import gzip
import io
import stat
import subprocess
from importlib.metadata import version
from pathlib import Path

import psycopg

from games.audit.receipts import read_key
from games.audit.verify import verify
from tests.support.api import OverHttp, User, seat
from tests.support.server import COMMAND, Server, environment, run
from unoserver.local import archive
from unoserver.local.data_folder import DataFolder

EARLIER = Path(__file__).parents[1] / "upgrades/database-0.2.0.sql.gz"


def play(user, game, moves):
    view = user.get(game)
    while view["status"] == "active" and moves():
        if view["me"]["legal_moves"]:
            view = user.post(f"{game}/moves", {**view["me"]["legal_moves"][0], "uno": True})["game"]
        else:
            view = user.get(f"{game}/events?after={view['seq']}&wait=30&include=game")["game"]


def test_a_backup_taken_during_play_restores_and_its_game_finishes(server, tmp_path):
    ada, file = server.guest(), tmp_path / "backup"
    game = seat([ada], bots=["medium"], rules={"target_score": 5000, "max_rounds": 5})
    keys, push_key = ada.get("/keys"), ada.get("/notification-options")["web_push_key"]
    with subprocess.Popen(
        [COMMAND, "backup", file, "--data-dir", server.data], env=environment()
    ) as backup:
        play(ada, game, lambda: backup.poll() is None)
    assert (backup.returncode, stat.S_IMODE(file.stat().st_mode)) == (0, 0o600)

    restored = Server(tmp_path)
    (tmp_path / "cut").write_bytes(file.read_bytes()[:20000])
    assert (
        "not a whole backup" in run("restore", tmp_path / "cut", "--data-dir", restored.data).stderr
    )
    assert "not empty" in run("restore", file, "--data-dir", server.data).stderr
    assert run("restore", file, "--data-dir", restored.data).returncode == 0
    with restored:
        ada = User(OverHttp(restored.url), ada.token)
        play(ada, game, lambda: True)
        assert ada.get("/keys") == keys
        assert push_key and ada.get("/notification-options")["web_push_key"] == push_key
        assert verify(ada.get(f"{game}/record"), [read_key(keys["keys"][0], "key")]).rounds == 5


def keys_in(backup):
    return archive.unpack(io.BytesIO(backup), "it", io.BytesIO())[1]


def test_a_backup_goes_to_a_pipe_a_gzipped_file_or_a_folder_that_keeps_a_few(server, tmp_path):
    command = [COMMAND, "backup", "-", "--data-dir", server.data]
    piped = subprocess.run(command, env=environment(), cwd=tmp_path, capture_output=True)
    assert keys_in(piped.stdout).items() <= DataFolder(server.data).saved_settings().items()
    assert run("backup", tmp_path / "x.gz", "--data-dir", server.data).returncode == 0
    assert keys_in(gzip.decompress((tmp_path / "x.gz").read_bytes())) == keys_in(piped.stdout)

    for name in ("uno-2020-01-01T000000Z.tar", "uno-2020-01-02T000000Z.tar", "uno-mine.tar"):
        (tmp_path / name).touch()
    made = run("backup", tmp_path, "--keep", 2, "--data-dir", server.data)
    older, newest, *others = sorted(it.name for it in tmp_path.iterdir())
    assert (older, others) == ("uno-2020-01-02T000000Z.tar", ["uno-mine.tar", "x.gz"])
    assert newest in made.stdout
    assert "--keep" in run("backup", tmp_path / "x.gz", "--keep", 2).stderr


def test_a_backup_has_the_database_in_use_and_the_keys_in_force(server, tmp_path):
    with psycopg.connect(server.database_url, autocommit=True) as other:
        other.execute("CREATE DATABASE in_use")
        other.execute("CREATE DATABASE restored")
    in_use, empty = (server.database_url.rpartition("/")[0] + it for it in ("/in_use", "/restored"))
    given = {"DATABASE_URL": in_use, "UNO_SIGNING_KEY": "07" * 32}
    ours = Server(tmp_path, **given)
    # A stale database, from before the server was given another.
    Server.template.copy_to(ours.data)

    def backup(name, **settings):
        return run("backup", tmp_path / name, "--data-dir", ours.data, **settings)

    with ours:
        ours.guest()
        assert "was given DATABASE_URL" in backup("a").stderr
        assert "another UNO_SIGNING_KEY" in backup("a", DATABASE_URL=in_use).stderr
        next_key = {**given, "UNO_SIGNING_KEY": "08" * 32}
        assert "another UNO_SIGNING_KEY" in backup("a", **next_key).stderr
        assert backup("a", **given).returncode == 0
    assert keys_in((tmp_path / "a").read_bytes())["UNO_SIGNING_KEY"] == "07" * 32
    assert "another UNO_SIGNING_KEY" in backup("b", DATABASE_URL=in_use).stderr
    assert backup("b", **next_key).returncode == 0

    restore = ("restore", tmp_path / "a", "--data-dir", tmp_path / "new", "--old", in_use)
    assert "not empty" in run(*restore, **given).stderr
    assert "Applied again" in run(*restore, DATABASE_URL=empty).stdout
    with psycopg.connect(empty) as restored:
        assert restored.execute("SELECT count(*) FROM players_player").fetchone() == (1,)


def test_serve_takes_one_before_it_migrates(server, tmp_path):
    with server.cursor() as cursor:
        cursor.execute("CREATE DATABASE earlier")
    url = server.database_url.rpartition("/")[0] + "/earlier"
    with psycopg.connect(url) as earlier:
        earlier.execute(gzip.decompress(EARLIER.read_bytes()))
    with Server(tmp_path, DATABASE_URL=url) as upgraded:
        assert f"uno-game-server {version('uno-game-server')} is ready" in upgraded.log.read_text()
    (taken,) = (upgraded.data / "backups").glob("before-upgrade-*.tar")
    with taken.open("rb") as file:
        archive.unpack(file, "it", dump := io.BytesIO())
    # The table of contents is not compressed.
    assert b"games_game" in dump.getvalue() and b"unoserver_backup" not in dump.getvalue()


def test_a_folder_of_another_major_version_gets_the_steps_and_is_not_touched(tmp_path):
    (tmp_path / "postgresql" / "data").mkdir(parents=True)
    (tmp_path / "postgresql" / "data" / "PG_VERSION").write_text("99\n")
    (tmp_path / "serve.lock").touch()
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    result = run("serve", "--port", Server(tmp_path).port, "--data-dir", tmp_path)

    assert "PostgreSQL 99" in result.stderr and "backup FILE" in result.stderr
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before
