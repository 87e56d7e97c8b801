"""A tab that Chromium itself hides. Those that Playwright sets up always count as in view."""

import subprocess
from contextlib import contextmanager

from tests.browser.chromium import Visit, find_chromium
from tests.support.server import eventually


class HideableVisit(Visit):
    def set_window(self, state):
        session = self.context.new_cdp_session(self.page)
        window = session.send("Browser.getWindowForTarget")["windowId"]
        bounds = {"windowState": state}
        session.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})
        eventually(lambda: self.page.evaluate("document.hidden") == (state == "minimized"), 20)


class _OwnProfile:
    """Gives a Visit the browser's first profile, the one that Playwright can leave as it is."""

    def __init__(self, browser):
        self._context = browser.contexts[0]

    def new_context(self, storage_state, **ignored):
        (origin,) = storage_state["origins"]
        page = self._context.new_page()
        page.goto(origin["origin"])
        store = "(items) => items.forEach((it) => localStorage.setItem(it.name, it.value))"
        page.evaluate(store, origin["localStorage"])
        page.close()
        return self._context


@contextmanager
def hideable_visit(chromium, folder, url, user):
    flags = "--headless --no-sandbox --disable-gpu --disable-background-networking --no-first-run"
    command = [find_chromium(), *flags.split(), "--remote-debugging-port=0"]
    command += [f"--user-data-dir={folder}", "about:blank"]
    port = folder / "DevToolsActivePort"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: port.exists() and "\n" in port.read_text())
            address = "ws://127.0.0.1:" + "".join(port.read_text().split())
            browser = chromium.browser_type.connect_over_cdp(address, no_defaults=True)
            visit = HideableVisit(_OwnProfile(browser), url, user)
            yield visit
            browser.close()
            assert visit.unforeseen_errors == []
        finally:
            process.terminate()
