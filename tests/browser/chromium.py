"""Chromium, and a person's visit in it."""

import json
import os
import re
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
SMALL_PHONE = {"width": 320, "height": 568}
# Not localhost, as far as the browser knows, so a page here gets no WebCrypto and no clipboard.
PLAIN_HOST = "uno.test"
REWRITTEN = "The server has rewritten this game"

# The first is Chromium without its windows, which opens a page in half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome", "chromium-browser")
_SECONDS = 20
# A page asks for these by itself, and the answer may be "too soon" or "too late": the log lacks the
# game, the cards are dealt, or the player has just lost their seat.
_RACING = re.compile(r"status of 40[349] .*/(log-proof|entropy|invitations)$")
# The table refuses a press that comes sooner after a change than a person could have seen it.
_TAKE_A_SECOND = """Object.defineProperty(UIEvent.prototype, "timeStamp", {
    get() { return Reflect.get(Event.prototype, "timeStamp", this) + 1000; },
})"""


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


needs_chromium = pytest.mark.skipif(
    not find_chromium() and not os.environ.get("CI"),
    reason="needs Chromium, on PATH or in CHROMIUM",
)


def find_whole_chromium():
    """Only a whole browser can show a notification or install an app."""
    given = os.environ.get("CHROMIUM", "")
    programs = [*([given] if given and "headless" not in given else []), *_PROGRAMS[1:]]
    return next(filter(None, map(shutil.which, programs)), None)


class Profile:
    """Stands in for a browser in a `Visit`, which then has a whole one and a profile on disk."""

    def __init__(self, chromium, folder):
        self.launcher, self.folder = chromium.browser_type, folder

    def new_context(self, storage_state, **options):
        # It can look up no name, and so can never reach its push service.
        closed = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        context = self.launcher.launch_persistent_context(
            self.folder,
            executable_path=find_whole_chromium(),
            args=["--disable-gpu", "--disable-quic", *closed],
            **options,
        )
        (stored,) = storage_state["origins"]
        page = context.pages[0]
        page.goto(f"{stored['origin']}/healthz")
        fill = "(all) => all.forEach((it) => localStorage.setItem(it.name, it.value))"
        page.evaluate(fill, stored["localStorage"])
        page.goto("about:blank")
        return context


@contextmanager
def running_chromium():
    assert find_chromium(), "found no Chromium on PATH; install it, or set CHROMIUM"
    flags = ["--disable-gpu", "--disable-quic", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
    expect.set_options(timeout=_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class Visit:
    """One browser profile. Whatever its console calls an error is kept, to fail the test."""

    def __init__(
        self,
        chromium,
        url,
        user=None,
        size=PHONE,
        moving=False,
        stored=None,
        hasty=False,
        **options,
    ):
        """Unless it is `moving`, nothing is animated and bots' moves show at once.

        With `stored`, that is all of its localStorage. Unless it is `hasty`, each press counts
        as made a second later, so that a test need not wait as a person would.
        """
        kept = {} if moving else {"preferences": {"pace": "instant"}}
        if user:
            kept["session"] = {"token": user.token, "player": user.get("/me")}
        stored = stored or {f"uno.{name}": json.dumps(it) for name, it in kept.items()}
        stored = [{"name": name, "value": value} for name, value in stored.items()]
        self.url, self.errors, self._foreseen = url, [], []
        # A worker would copy every file for each visit, and take requests out of `route`'s sight.
        options.setdefault("service_workers", "block")
        self.context = chromium.new_context(
            viewport=size,
            reduced_motion="no-preference" if moving else "reduce",
            storage_state={"cookies": [], "origins": [{"origin": url, "localStorage": stored}]},
            **options,
        )
        self.context.set_default_timeout(_SECONDS * 1000)
        if not hasty:
            self.context.add_init_script(_TAKE_A_SECOND)
        self.page = self.context.new_page()
        # A breach of the Content-Security-Policy is among these.
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    def _hear(self, message):
        said = f"{message.text} at {message.location['url']}"
        if message.type == "error" and not _RACING.search(said):
            self.errors.append(said)

    def open(self, path="/"):
        self.page.goto(f"{self.url}/#{path}")
        return self

    def foresee(self, pattern):
        """Chromium logs every failed request, even one that the test has brought about."""
        self._foreseen.append(pattern)

    @property
    def unforeseen_errors(self):
        return [it for it in self.errors if not any(re.search(p, it) for p in self._foreseen)]

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def play(self, card, *choices):
        # By its corner, as the next card may cover the rest.
        self.button(f"{card}, playable").first.click(position={"x": 16, "y": 20})
        self.pick(*choices)

    def pick(self, *choices):
        for choice in choices:
            self.page.locator(".picker").get_by_role("button", name=choice).click()

    def sees(self, text, where="#screen"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def holds(self, *cards):
        names = [re.compile(f"^{re.escape(card)}(,|$)") for card in cards]
        hand = self.page.locator(".hand .slot > *")
        expect(hand).to_have_count(len(cards))
        for index, name in enumerate(names):
            expect(hand.nth(index)).to_have_attribute("aria-label", name)

    def hears(self, text):
        """As a screen reader does."""
        expect(self.page.locator("#announcer")).to_contain_text(text)

    def choose_file(self, content, name="record.json"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def accessibility_faults(self, within="html"):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(
            "(within) => axe.run(within, {resultTypes: ['violations'], preload: false})"
            ".then((it) => it.violations)",
            within,
        )
        return [(it["id"], it["impact"], [node["html"] for node in it["nodes"]]) for it in found]
