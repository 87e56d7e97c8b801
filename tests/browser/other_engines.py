"""A short game and its replay in Firefox and in WebKitGTK, which Playwright cannot drive.

    python -m tests.browser.other_engines [FOLDER]    FOLDER is for screenshots

It needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth, and geckodriver on PATH.
"""

import base64
import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import django
import httpx

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.support.api import OverHttp, User  # noqa: E402
from tests.support.server import Server, eventually  # noqa: E402
from unoserver.local.postgres import free_port  # noqa: E402

ENGINES = {
    "firefox": (
        ["geckodriver"],
        {"moz:firefoxOptions": {"binary": shutil.which("firefox-esr"), "args": ["-headless"]}},
    ),
    "webkit": (["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver"], {}),
}
_NOTE_ERRORS = """
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (it) => faults.push(`${it.message ?? it.reason ?? it.blockedURI}`));
    }
"""
# The first of these that is on the screen is pressed, until the game is over.
_PRESSES = (
    "dialog .sheet-end button",
    ".picker .options button",
    ".answers .uno.urgent",
    ".hand .playable",
    ".answers .primary",
)


class Refused(Exception):
    """The driver's error, such as for an element that has gone."""


class Browser:
    """As much of the W3C WebDriver protocol as this needs."""

    def __init__(self, url, options):
        self._http = httpx.Client(base_url=url, trust_env=False, timeout=120)
        session = self.call("/session", capabilities={"alwaysMatch": options})
        self._http.base_url = f"{url}/session/{session['sessionId']}"
        self.name = "{browserName} {browserVersion}".format_map(session["capabilities"])

    def call(self, path, method="POST", **body):
        answer = self._http.request(method, path, json=body if method == "POST" else None)
        if answer.is_error:
            raise Refused(answer.text)
        return answer.json()["value"]

    def close(self):
        self._http.delete(str(self._http.base_url).rstrip("/"))

    def run(self, script, *arguments):
        return self.call("/execute/sync", script=script, args=arguments)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def sees(self, text, where="#screen"):
        try:
            eventually(lambda: text in self.text(where))
        except AssertionError:
            raise AssertionError(f"{text!r} is not in {self.text('#screen')!r}") from None

    def element(self, selector):
        using = "xpath" if selector.startswith("//") else "css selector"
        (name,) = self.call("/element", using=using, value=selector).values()
        return f"/element/{name}"

    def press(self, selector):
        self.call(f"{self.element(selector)}/click")


@contextmanager
def running(command, options):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True, **quiet) as driver:

        def answers():
            with suppress(httpx.TransportError):
                return httpx.get(f"{url}/status", trust_env=False).is_success

        try:
            eventually(answers)
            yield (browser := Browser(url, options))
            browser.close()
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def play_and_replay(browser, server, folder):
    """Yields a name for each screen that is worth a picture."""
    browser.call("/window/rect", width=500, height=860)
    browser.call("/url", url=server.url)
    browser.sees("Play now")
    browser.run(_NOTE_ERRORS + "localStorage['uno.preferences'] = '{\"pace\": \"brisk\"}'")
    yield "home"
    browser.press("//button[contains(., 'Play now')]")
    browser.sees("Your turn")
    yield "table"
    give_up = time.monotonic() + 600
    while not browser.text(".result"):
        assert time.monotonic() < give_up, browser.text("#screen")
        assert browser.run("return document.querySelector('.prompt')?.offsetHeight ?? 0") < 200
        for selector in _PRESSES:
            with suppress(Refused):
                browser.press(selector)
                break
        # Sooner would be a double click, or a press meant for what has gone.
        time.sleep(0.8)
    yield "result"
    asked = browser.run("return performance.getEntriesByType('resource').map((it) => it.name)")
    assert not [it for it in asked if "wait=" in it], "the stream gave way to long polls"

    browser.press("//a[. = 'Watch the replay']")
    browser.sees("Checks passed", ".verdict")
    assert browser.run("return document.querySelectorAll('.checks .passed').length") == 8
    before = browser.text(".recent")
    browser.press("[aria-label='Step forward']")
    eventually(lambda: browser.text(".recent") != before)
    yield "replay"

    token = json.loads(browser.run("return localStorage['uno.session']"))["token"]
    true = User(OverHttp(server.url), token).call("GET", "/me/records").content
    changed = true.replace(b'"round":1', b'"round":2', 1)
    (folder / "games.gz").write_bytes(gzip.compress(true + changed))
    browser.run("location.hash = '/record'")
    browser.sees("Choose a file")
    browser.call(f"{browser.element('input[type=file]')}/value", text=str(folder / "games.gz"))
    browser.sees("Checks passed: 1. Check failed: 1.")
    yield "file"
    assert (faults := browser.run("return faults")) == [], faults


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), UNO_BOT_PATIENCE_SECONDS="2") as server,
    ):
        for engine, driver in ENGINES.items():
            with running(*driver) as browser:
                for screen in play_and_replay(browser, server, Path(data)):
                    for folder in sys.argv[1:]:
                        picture = base64.b64decode(browser.call("/screenshot", "GET"))
                        Path(folder, f"{engine}-{screen}.png").write_bytes(picture)
                print(f"{browser.name}: played a round, and checked its record.")
