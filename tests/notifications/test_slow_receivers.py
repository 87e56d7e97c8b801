"""A slow receiver makes only itself late. Here a delivery hangs by being claimed and not ended."""

import socket
import threading
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection

from games.notifications import inbox, pushes, shares
from games.notifications.channels import addresses, http, player_urls, webhook
from games.notifications.models import Delivery, Notice, PushTarget
from games.notifications.pushes import PUSHES
from players.models import Player, Token
from tests.support.api import id_of
from tests.support.clock import START
from unoserver import outbox
from unoserver.tasks import Task


@pytest.fixture(autouse=True)
def fresh_shares(monkeypatch):
    monkeypatch.setattr(PUSHES, "_shares", shares.Shares())
    monkeypatch.setattr(shares, "SLOW_SECONDS", 3600)


@pytest.fixture
def queue(game):
    def queue(name, address, channel="webhook", deliveries=1):
        """Give the player a new device, with deliveries that are due after all the earlier ones."""
        player = Player.objects.get_or_create(username=name, folded_username=name)[0]
        token = Token.objects.create(player=player, digest=b"%d" % Token.objects.count())
        target = PushTarget.objects.create(
            token=token, channel=channel, address=address, secret=webhook.new_secret()
        )
        about = {"type": "uno_catchable", "seq": 1, "turn": 1, "round": 1, "read": False}
        for _ in range(deliveries):
            notice = Notice.objects.create(
                player=player, game_id=id_of(game), created_at=START, **about
            )
            due_at = START - timedelta(seconds=1000 - Delivery.objects.count())
            Delivery.objects.create(notice=notice, target=target, due_at=due_at)

    return queue


def claim_all():
    """Claim what can be, and hold the shares as if each were being sent."""
    held = []
    while delivery := PUSHES.claim():
        held.append(shares.Destination.of(delivery))
        PUSHES._shares.begin(held[-1])
    return held


def receivers(routes):
    return [route.receiver for route in routes]


def test_a_device_has_one_thread_and_the_next_push_follows_when_it_is_free(queue):
    queue("eve", "https://slow.invalid/", deliveries=5)
    queue("eve", "phone", "fcm")
    slow, phone = claim_all()
    assert receivers([slow, phone]) == ["slow.invalid", "fcm"]
    PUSHES._shares.end(slow)
    assert claim_all() == [slow]


def test_many_urls_of_one_player_have_two_threads(queue):
    for number in range(10):
        queue("eve", f"https://{number}.invalid/")
    queue("dan", "https://quick.invalid/")
    assert receivers(claim_all()) == ["0.invalid", "1.invalid", "quick.invalid"]


@pytest.mark.parametrize(
    ("channel", "address", "receiver"),
    [
        ("webhook", "https://user{0}@slow.invalid:8443/{0}?a@{0}", "slow.invalid:8443"),
        ("fcm", "phone:{0}", "fcm"),
        ("apns", "0{0}", "apns"),
    ],
)
def test_one_receiver_of_many_players_has_half_the_threads(queue, channel, address, receiver):
    for number in range(9):
        queue(f"eve{number}", address.format(number), channel)
    queue("dan", "https://quick.invalid/")
    assert receivers(claim_all()) == [*[receiver] * 4, "quick.invalid"]


def test_webhooks_and_browsers_leave_threads_for_phones(queue):
    for number in range(9):
        queue(f"eve{number}", f"https://{number}.invalid/", ("webhook", "web")[number % 2])
    queue("dan", "phone", "fcm")
    assert [route.channel for route in claim_all()] == [*["webhook"] * 6, "fcm"]


def test_all_who_were_slow_share_two_threads_for_a_while(queue, monkeypatch):
    for number in range(6):
        queue(f"eve{number}", f"https://{number}.invalid/", deliveries=2)
    first_tries = claim_all()
    monkeypatch.setattr(shares, "SLOW_SECONDS", 0)
    for route in first_tries:
        PUSHES._shares.end(route)
    monkeypatch.setattr(shares, "SLOW_SECONDS", 3600)

    queue("dan", "https://quick.invalid/")
    queue("eve5", "phone", "fcm")
    assert receivers(claim_all()) == ["0.invalid", "1.invalid", "quick.invalid", "fcm"]
    monkeypatch.setattr(shares, "STAYS_SLOW_SECONDS", 0)
    assert receivers(claim_all()) == ["2.invalid", "3.invalid", "4.invalid"]


def test_a_delivery_whose_device_has_gone_is_still_closed(queue):
    queue("eve", "https://slow.invalid/")
    claim_all()
    queue("dan", "https://gone.invalid/")
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM games_pushtarget WHERE address LIKE '%gone%'")
    PUSHES.send_what_is_due()
    assert Delivery.objects.latest("pk").status == "out_of_date"


def test_an_attempt_that_breaks_gives_its_share_back(queue, monkeypatch):
    queue("eve", "https://slow.invalid/", deliveries=2)
    monkeypatch.setattr(PUSHES, "send", Mock(side_effect=ZeroDivisionError))
    with pytest.raises(ZeroDivisionError):
        PUSHES.send_what_is_due()
    assert len(claim_all()) == 1


@pytest.mark.parametrize(("devices", "tasks"), [(1, 0), (5, 1)])
def test_a_task_queues_one_more_only_if_another_thread_could_help(
    queue, monkeypatch, devices, tasks
):
    for number in range(devices):
        queue(f"eve{number}", f"https://{number}.invalid/", deliveries=3)
    monkeypatch.setattr(outbox, "_TASK_SECONDS", 3600)
    monkeypatch.setattr(PUSHES, "send", attempt := Mock())
    monkeypatch.setattr(Task, "nudge", nudge := Mock())
    PUSHES.send_what_is_due()
    assert (attempt.call_count, nudge.call_count) == (3 * devices, tasks)


def test_a_move_queues_one_task_for_all_its_pushes(db, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as tasks:
        inbox.push_on_commit(0)
        inbox.push_on_commit(50)
    assert len(tasks) == 1


def test_the_scheduler_queues_a_task_for_what_is_newly_due_and_seldom_for_a_backlog(
    queue, clock, monkeypatch
):
    monkeypatch.setattr(Task, "send", queue_task := Mock())
    monkeypatch.setattr(outbox, "time", time := Mock())
    queue("eve", "https://slow.invalid/", deliveries=20)
    Delivery.objects.filter(pk=Delivery.objects.latest("pk").pk).update(
        due_at=START + timedelta(seconds=3)
    )
    pacer, queued_at = pushes.Pushes(), []
    for seconds in (tick / 2 for tick in range(30)):
        time.monotonic.return_value = seconds
        pacer.queue_if_due()
        clock.advance(seconds=0.5)
        queued_at += [seconds] * (queue_task.call_count - len(queued_at))
    assert queued_at == [0, 3, 13]


@pytest.fixture
def names_hang(monkeypatch):
    """No name is looked up: each waits until the test is over, and is then not found."""
    over, look_up = threading.Event(), socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        if host == "127.0.0.1":
            return look_up(host, *arguments, **options)
        over.wait(60)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    for module, name in ((addresses, "LOOK_UP"), (player_urls, "CHECK"), (http, "TIMEOUT")):
        monkeypatch.setattr(module, f"{name}_SECONDS", 0.05)
    yield
    over.set()


def test_a_name_that_hangs_is_refused_when_it_is_set(bob, names_hang):
    answer = bob.call("PUT", "/me/push", {"channel": "webhook", "address": "https://a.invalid/"})
    assert "in time" in answer.body["errors"]["address"][0]


def test_a_name_that_hangs_later_is_tried_again(bob, receiver, push_to_bob, request):
    bob.ok("PUT", "/me/push", {"channel": "webhook", "address": receiver.url})
    PushTarget.objects.update(address="https://a.invalid/")
    request.getfixturevalue("names_hang")
    (delivery,) = push_to_bob()["deliveries"]
    assert (delivery["status"], delivery["last_error"]) == ("pending", "TimeoutError")


@pytest.mark.parametrize("http2", [False, True])
def test_a_push_service_has_a_deadline_for_its_name_too(names_hang, monkeypatch, http2):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(http, "_threads_own", threading.local())
    client = http.kept_client(http2=http2)
    with pytest.raises(outbox.TryAgain, match="TimeoutError"):
        http.post("http://a.invalid/", http2=http2)
    assert http.kept_client(http2=http2) is not client
