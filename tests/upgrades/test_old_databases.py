"""A stored database migrates, and its games finish and verify. Add one at each release; edit none.

Each is a plain `pg_dump --inserts --no-owner`, whose players' tokens are `uno_` and their names.
"""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from tests.support.server import environment, migrate, run

DUMPS = sorted(Path(__file__).parent.glob("database-*.sql.gz"))


@pytest.mark.whole
@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
def test_it_migrates_and_every_game_finishes_and_verifies(postgres_url, dump):
    url = f"{postgres_url.rpartition('/')[0]}/upgraded"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute("DROP DATABASE IF EXISTS upgraded")
        connection.execute("CREATE DATABASE upgraded")
    with psycopg.connect(url) as connection:
        connection.execute(gzip.decompress(dump.read_bytes()))
    settings = {"DATABASE_URL": url, "UNO_DATA_DIR": "/dev/null", "UNO_SIGNING_KEY": "02" * 32}

    settings["UNO_RATE_LIMITS"] = "off"
    migrate(url)
    assert run("audit", **settings).returncode == 0
    command = [sys.executable, "-m", "tests.upgrades.finish_games"]
    phases = json.loads(
        subprocess.check_output(command, env=environment(**settings), cwd=dump.parents[2])
    )

    assert set(phases) >= {
        "waiting",
        "play",
        "drawn",
        "answer_draw",
        "choose_color",
        "finished",
        "cancelled",
    }
    assert run("audit", **settings).returncode == 0
