import os
import signal
import subprocess

import pytest

from tests.support.api import seat
from tests.support.server import COMMAND, Server, environment, eventually, still_running
from unoserver.local.data_folder import DataFolder


def test_the_demos_game_survives_kill_9_of_every_process(tmp_path):
    with Server(tmp_path, from_nothing=True) as server:
        secret = DataFolder(server.data).saved_settings()["UNO_SECRET_KEY"]
        command = [COMMAND, "demo", "--url", server.url, "--target-score", "200"]
        colored = environment(FORCE_COLOR="1", TERM="xterm", NO_COLOR="")
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=colored) as demo:
            story = "".join(demo.stdout.readline() for _ in range(30))
            server.kill_every_process()
            server.start()
            story += demo.stdout.read()

        assert demo.returncode == 0
        assert "not answering" in story and "Game over" in story and "\x1b[1;31mred" in story
        assert DataFolder(server.data).saved_settings()["UNO_SECRET_KEY"] == secret
        with server.cursor() as cursor:
            ended = cursor.execute("SELECT state->>'end_reason' FROM games_game").fetchall()
        assert ended == [("target_score",)]


@pytest.mark.long
def test_a_part_that_dies_is_started_again_and_none_outlives_serve(tmp_path):
    with Server(tmp_path) as server:
        ada = server.guest()
        game = seat([ada], ["red-1 red-2 red-3", "red-4 blue-5 blue-6"], bots=["easy"])
        worker = next(pid for pid, name in server.processes().items() if name.endswith(" worker"))
        os.kill(worker, signal.SIGKILL)
        ada.move(game, "play", "red-1")
        eventually(lambda: ada.get(game)["top_card"] == "red-4")

        processes = server.processes()
        server.process.kill()
        eventually(lambda: not still_running(processes))

        server.start()
        assert ada.get(game)["top_card"] == "red-4"
        processes = server.processes()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert still_running(processes) == []
