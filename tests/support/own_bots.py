"""Users' own bots: the one in the docs, and the `bot` command running in a folder."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.server import COMMAND, environment

PAGE = (Path(__file__).parents[2] / "docs/apps/own-bot.md").read_text()
(PAGES_BOT,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
SIMULATE, SIGN_UP_AND_PLAY = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)


def shell_environment(**settings):
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    return environment(PATH=path, no_proxy="*", **settings)


@contextmanager
def running(script, folder, server, **settings):
    """Run a script against `server`, and kill it at the end. Its output is in `process.log`."""
    log = folder / "bot.log"
    with log.open("a") as output:
        process = subprocess.Popen(
            ["sh", "-ec", script.replace("http://127.0.0.1:8000", server.url)],
            cwd=folder,
            env=shell_environment(**settings),
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    process.log = log
    try:
        yield process
    finally:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
