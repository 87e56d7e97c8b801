import os

import pytest

from tests.browser.chromium import PLAIN_HOST, REWRITTEN, Visit, find_chromium, running_chromium
from tests.support.mail import smtp_server
from tests.support.provider import running_provider
from tests.support.server import Server


@pytest.fixture(scope="package")
def chromium():
    """Not for the session: while Playwright runs, Django refuses this thread a database."""
    if not find_chromium() and not os.environ.get("CI"):
        pytest.skip("the browser tests need Chromium, on PATH or in CHROMIUM")
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def mailbox():
    with smtp_server() as mailbox:
        yield mailbox


@pytest.fixture(scope="package")
def server(chromium, mailbox, tmp_path_factory):
    with running_provider() as provider:
        server = Server(
            tmp_path_factory.mktemp("server"),
            # Bots leave a missed UNO to people for longer than any test takes.
            UNO_BOT_PATIENCE_SECONDS="600",
            UNO_WEBHOOK_NETWORKS="127.0.0.1",
            UNO_ALLOWED_HOSTS=PLAIN_HOST,
            EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}",
            UNO_OIDC_PROVIDERS=f"local {provider.issuer} browser=web",
        )
        server.settings["UNO_PUBLIC_URL"] = server.url
        with server:
            server.wait_for_the_worker()
            yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visit_as(chromium, server):
    visits = []

    def visit_as(user, url=server.url, browser=chromium, **options):
        visits.append(Visit(browser, url, user, **options))
        return visits[-1]

    yield visit_as
    for visit in visits:
        # An honest server must never be accused.
        if "contradicted" in str(visit.context.storage_state()):
            visit.errors.append(REWRITTEN)
        visit.context.close()
    assert [error for visit in visits for error in visit.unforeseen_errors] == []
