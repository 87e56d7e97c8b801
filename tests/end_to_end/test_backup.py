import stat
import subprocess

from games.audit.receipts import read_key
from games.audit.verify import verify
from tests.support.api import OverHttp, User, seat
from tests.support.server import COMMAND, Server, environment, run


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


def test_a_folder_of_another_major_version_gets_the_steps_and_is_not_touched(tmp_path):
    (tmp_path / "postgresql" / "data").mkdir(parents=True)
    (tmp_path / "postgresql" / "data" / "PG_VERSION").write_text("99\n")
    (tmp_path / "serve.lock").touch()
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    result = run("serve", "--port", Server(tmp_path).port, "--data-dir", tmp_path)

    assert "PostgreSQL 99" in result.stderr and "backup FILE" in result.stderr
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before
