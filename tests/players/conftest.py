import pytest

from players import provider_keys
from players.code_mails import CODE_MAILS
from tests.support.mail import smtp_server
from tests.support.provider import running_provider
from unoserver import environment, providers


@pytest.fixture
def use_smtp(settings, monkeypatch):
    def use(url):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in {"EMAIL_URL": url, **environment.smtp("EMAIL_URL")}.items():
            setattr(settings, name, value)
        settings.UNO_PUBLIC_URL = "https://uno.example"
        settings.DEFAULT_FROM_EMAIL = environment.sender("UNO_EMAIL_FROM", "Café", "//uno.example")

    return use


@pytest.fixture
def mailbox(use_smtp):
    with smtp_server() as mailbox:
        use_smtp(f"smtp://127.0.0.1:{mailbox.port}")
        yield mailbox


@pytest.fixture
def mail_to(mailbox):
    """Does the worker's job, and gives the codes that an address has been sent, or its alerts."""

    def read(address, alerts=False):
        CODE_MAILS.send_what_is_due()
        return [it for it in mailbox.to(address) if it["Subject"].endswith("changed") == alerts]

    return read


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setattr(provider_keys, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(provider_keys, "WAIT_SECONDS", 30)
    with running_provider() as provider:
        settings.UNO_OIDC_PROVIDERS = providers.read("", f"local {provider.issuer} app web")
        yield provider
