import threading
from ipaddress import ip_network

import pytest

from games.notifications.channels import faults, http
from games.notifications.pushes import PUSHES
from players.models import Player
from tests.players.conftest import mailbox, use_smtp  # noqa: F401
from tests.support.api import seat
from tests.support.push_service import PushService
from tests.support.receivers import Http1, Receiver


@pytest.fixture(autouse=True)
def new_worker(monkeypatch):
    monkeypatch.setattr(PUSHES, "_faults", faults.Faults())
    monkeypatch.setattr(http, "_threads_own", threading.local())


@pytest.fixture
def push_service(settings):
    settings.UNO_WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    settings.UNO_VAPID_KEY = bytes(range(32))
    with PushService() as service:
        yield service


@pytest.fixture
def subscribe_to_mail(mailbox):  # noqa: F811
    def subscribe(user, **wishes):
        """Give the user a confirmed address, and return it."""
        address = f"{user.player['username']}@example.org"
        Player.objects.filter(pk=user.id).update(email=address)
        user.ok("PUT", "/me/mail", wishes)
        return address

    return subscribe


@pytest.fixture
def receiver(settings):
    settings.UNO_WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with Receiver(Http1) as receiver:
        yield receiver


@pytest.fixture
def game(ada, bob, clock):
    hands = ["red-1 red-2 red-3 red-4", "red-5 red-6 red-8 red-9"]
    return seat([ada, bob], hands, draw="blue-1 blue-2")


@pytest.fixture
def push_to_bob(ada, bob, game):
    """Makes it Bob's turn, lets a worker push that, and gives the state of his target."""

    def push():
        ada.move(game, "play", "red-1")
        PUSHES.send_what_is_due()
        return bob.get("/me/push")

    return push
