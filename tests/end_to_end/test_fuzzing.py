"""Schemathesis on every route. For a long run, set FUZZ_EXAMPLES to some hundreds."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import id_of, seat
from tests.support.server import Server, environment

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)


@pytest.mark.long
def test_no_5xx_and_no_answer_outside_the_schema(tmp_path):
    with Server(tmp_path, UNO_RATE_LIMITS="off") as server:
        ada, bob = server.guest(), server.guest()
        games = [ada.create(seats=4), seat([ada], bots=["easy"]), seat([ada, bob])]
        bob.move(games[2], "resign")
        hooks = {
            "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing_hooks.py")),
            "FUZZED_GAMES": " ".join(str(id_of(game)) for game in games),
            "no_proxy": "*",
        }
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/schema"),
            *("--header", f"Authorization: Bearer {ada.token}", "--checks", CHECKS, "--seed", "1"),
            *(
                "--max-examples",
                os.environ.get("FUZZ_EXAMPLES", "5"),
                "--generation-database",
                "none",
            ),
            *("--suppress-health-check", "all", "--max-redirects", "0"),
        ]
        # These two end the token, so they come last.
        last = "deleteAccount|revokeDevice"
        # A stream never ends. Its query is read as the long poll's is.
        endless = "streamEvents|streamChanges"
        for part in (
            ["--exclude-operation-id-regex", f"{last}|{endless}", "--phases", "fuzzing,stateful"],
            ["--include-operation-id-regex", last, "--phases", "fuzzing"],
        ):
            assert ada.call("GET", "/me").status == 200
            subprocess.run([*command, *part], cwd=tmp_path, env=environment(**hooks), check=True)
