from ipaddress import ip_network

import pytest

from games.notifications.pushes import send_what_is_due
from tests.support.api import seat
from tests.support.receivers import Http1, Receiver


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
        send_what_is_due()
        return bob.get("/me/push")

    return push
