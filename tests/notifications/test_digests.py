"""Notices by mail, through a real SMTP server."""

import re
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from django.test import Client

from games.notifications.digests import DIGESTS
from games.notifications.models import UnmailedNotice
from players.models import Player, Token
from players.tokens import make_fresh
from tests.support.api import run_task, seat, work
from unoserver.tasks import Task

HANDS = ["red-1 red-2 red-3 red-4", "red-5 red-6 red-8 red-9"]
A_DAY = {"turn_seconds": 86400}


@pytest.fixture
def after(ada, mailbox, subscribe_to_mail, clock):
    """Subscribes Ada. It moves the clock on, and gives the mails that a worker then sends her."""
    address = subscribe_to_mail(ada)

    def after(**time):
        clock.advance(**time)
        before = len(mailbox.to(address))
        run_task(DIGESTS.task)
        return mailbox.to(address)[before:]

    return after


def games_in(mail):
    return re.findall(r"https://uno.example/#(/games/\S+)", mail.get_content())


def test_one_digest_has_every_game_once_the_nearest_deadline_first(ada, bob, after, mailbox):
    slow, quick = seat([ada, bob], HANDS), seat([ada, bob], HANDS, rules=A_DAY)
    invitation = bob.create(seats=2)
    bob.invite(ada, invitation)
    assert after(minutes=9) == []

    (mail,) = after(minutes=1)

    assert mail["Subject"] == "UNO: it is your turn in 2 games"
    assert games_in(mail) == [quick, slow, invitation]
    assert mail.get_content().splitlines()[:2] == [
        "It is your turn.",
        "Move by Saturday 2 January, 10:00 (UTC).",
    ]
    assert not re.search("red-|bob", mail.get_content())
    assert mail["Auto-Submitted"] == "auto-generated" and mail["Date"] and mail["Message-ID"]
    assert ada.get("/me/mail")["last_sent_at"] == "2027-01-01T10:10:00Z"
    assert after(days=1) == [] and not UnmailedNotice.objects.exists()


def test_a_deadline_is_given_in_the_players_own_time(ada, bob, after):
    assert ada.ok("PUT", "/me/mail", {"time_zone": "asia/tokyo"})["time_zone"] == "Asia/Tokyo"
    assert list(ada.call("PUT", "/me/mail", {"time_zone": "Tokyo"}).body["errors"]) == ["time_zone"]
    seat([ada, bob], HANDS, rules=A_DAY)
    assert "Move by Saturday 2 January, 19:00 (Asia/Tokyo)." in after(minutes=10)[0].get_content()


def test_later_turns_wait_for_the_next_digest(ada, bob, after):
    games = [seat([ada, bob], HANDS) for _ in range(2)]
    assert len(after(minutes=10)) == 1
    for game in games:
        ada.move(game, "play", "red-1")
        bob.move(game, "play", "red-5")
        assert after(hours=2) == []
    assert after(minutes=119) == []
    (mail,) = after(minutes=1)
    assert games_in(mail) == games


def test_a_reminder_does_not_wait_for_the_digest(ada, bob, after, clock):
    ada.ok("PUT", "/me/mail", {"hours_apart": 168, "names": True})
    game = seat([ada, bob], HANDS, rules=A_DAY)
    assert "With bob" in after(minutes=10)[0].get_content()
    clock.advance(hours=19, minutes=2)
    work(game)
    (mail,) = after(minutes=10)
    assert mail["Subject"].endswith("your time is nearly up in a game") and games_in(mail) == [game]


def test_quiet_hours_hold_a_digest(ada, bob, after):
    night = {"start": "22:00", "end": "07:00", "time_zone": "Pacific/Auckland"}
    ada.ok("PUT", "/me/mail", {"quiet_hours": night})
    seat([ada, bob], HANDS, rules=A_DAY)
    assert after(minutes=10) == after(hours=7) == []
    assert "Saturday 2 January, 23:00 (Pacific/Auckland)" in after(hours=1)[0].get_content()


@pytest.mark.parametrize("how", ["moved", "read", "too late", "unwanted", "stopped", "no address"])
def test_what_is_stale_or_unwanted_is_not_mailed(ada, bob, after, mailbox, how):
    ada.ok("PUT", "/me/mail", {"types": ["your_turn"]})
    make_fresh(Token.objects.get(player=ada.id))
    game = seat([ada, bob], HANDS, rules={"turn_seconds": 900} if how == "too late" else {})
    assert UnmailedNotice.objects.exists()
    {
        "moved": lambda: ada.move(game, "play", "red-1"),
        "read": lambda: ada.post(
            "/me/inbox/read", {"ids": [it["id"] for it in ada.listed("/me/inbox")]}
        ),
        "too late": lambda: None,
        "unwanted": lambda: ada.ok("PUT", "/me/mail", {"types": ["game_over"]}),
        "stopped": lambda: ada.ok("DELETE", "/me/mail"),
        "no address": lambda: [
            ada.ok("PATCH", "/me", {"email": it}) for it in ("", "b@example.org")
        ],
    }[how]()
    after(minutes=10)
    assert mailbox.envelopes == [] and not UnmailedNotice.objects.exists()


def test_one_click_unsubscribes_and_opening_the_link_does_not(ada, bob, after, mailbox):
    seat([ada, bob], HANDS)
    (mail,) = after(minutes=10)
    raw = mailbox.envelopes[0].original_content.decode()
    link = re.search(r"\r\nList-Unsubscribe: <(https://uno.example/\S+)>\r\n", raw)[1]
    assert (
        mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click" and link in mail.get_content()
    )
    path, stranger = urlsplit(link).path, Client(enforce_csrf_checks=True)

    assert "Stop these mails?" in stranger.get(path).text and ada.get("/me/mail")["subscribed"]
    for wrong in (path[:-1], "/unsubscribe/%00"):
        assert stranger.post(wrong).status_code == 404
    multipart = {"data": {"List-Unsubscribe": "One-Click"}}
    form = {
        "data": "List-Unsubscribe=One-Click",
        "content_type": "application/x-www-form-urlencoded",
    }
    for address, body in ((path, multipart), (f"{path}/", form)):
        ada.ok("PUT", "/me/mail", {})
        seat([ada, bob], HANDS)
        answer = stranger.post(address, **body)
        assert answer.status_code == 200 and "You are unsubscribed" in answer.text
        assert not ada.get("/me/mail")["subscribed"] and after(hours=7) == []


def test_it_takes_a_confirmed_address_and_a_server_that_is_set_up(bob, mailbox, settings):
    def cause():
        return bob.call("PUT", "/me/mail", {}).body["errors"]["email"][0]

    bob.ok("PATCH", "/me", {"email": "bob@example.org"})
    assert "Confirm" in cause() and bob.get("/notification-options")["mail"]
    Player.objects.update(email="bob@example.org")
    settings.UNO_PUBLIC_URL = ""
    assert "not set up" in cause() and not bob.get("/notification-options")["mail"]
    assert not bob.get("/me/mail")["subscribed"]


@pytest.mark.parametrize(("refusal", "later"), [("451 Busy", 1), ("550 No such mailbox", 0)])
def test_a_refusal_is_shown_and_tried_again_unless_final(
    ada, bob, after, mailbox, caplog, refusal, later
):
    mailbox.refusals = [refusal]
    seat([ada, bob], HANDS)
    assert after(minutes=10) == after(seconds=59) == []
    shown = ada.get("/me/mail")
    assert (shown["last_sent_at"], shown["last_error"]) == (None, f"SMTP {refusal[:3]}")
    assert "EMAIL_URL" in caplog.text and "ada@" not in caplog.text
    assert len(after(seconds=13) + after(hours=2)) == later


def test_a_digest_is_claimed_once_and_again_if_its_worker_died(ada, bob, after, clock, monkeypatch):
    monkeypatch.setattr(Task, "send", queue_task := Mock())
    seat([ada, bob], HANDS)
    DIGESTS.queue_if_due()
    clock.advance(minutes=10)
    DIGESTS.queue_if_due()
    assert DIGESTS.claim()
    DIGESTS.queue_if_due()
    assert queue_task.call_count == 1 and after(minutes=4) == []
    assert len(after(minutes=1)) == 1
