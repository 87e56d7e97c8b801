"""Notices that are about no game."""

from uuid import uuid4

from games.moderation import measures
from games.notifications import inbox
from games.notifications.digests import DIGESTS
from games.notifications.pushes import PUSHES
from players.models import Player
from tests.support.api import run_task

SENTENCE = "A moderator has changed your name to Robert: Rude."


def test_a_renamed_player_is_told_why_in_the_inbox_and_by_mail(
    bob, mailbox, subscribe_to_mail, clock
):
    address = subscribe_to_mail(bob)
    measures.rename("mod", Player.objects.get(pk=bob.id), "Rude.", "Robert")

    (notice,) = bob.listed("/me/inbox")
    said = [notice[it] for it in ("type", "game", "seq", "sentence", "read")]
    assert said == ["renamed", "", 0, SENTENCE, False]
    clock.advance(minutes=10)
    run_task(DIGESTS.task)
    (mail,) = mailbox.to(address)
    assert mail["Subject"] == "UNO: news for you"
    assert mail.get_content().splitlines()[:2] == [SENTENCE, "https://uno.example/#/"]


def test_each_is_pushed_with_its_own_words_cut_short(bob, push_service):
    browser = push_service.subscribe_for(bob)
    for text in ("", "é" * 500):
        inbox.tell([bob.id], "renamed", text)

    PUSHES.send_what_is_due()

    assert [(it["game"], it["body"]) for it in browser.messages] == [
        ("", "A moderator has changed your name."),
        ("", "é" * 200 + "…"),
    ]


def test_a_tournaments_notice_leads_to_its_page(
    bob, push_service, mailbox, subscribe_to_mail, clock
):
    address, browser, cup = subscribe_to_mail(bob), push_service.subscribe_for(bob), uuid4()
    inbox.tell([bob.id], "tournament_over", "Cup: It is over.", tournament=cup)

    PUSHES.send_what_is_due()
    clock.advance(minutes=10)
    run_task(DIGESTS.task)

    assert [(it["tournament"], it["body"]) for it in browser.messages] == [
        (str(cup), "Cup: It is over.")
    ]
    assert f"https://uno.example/#/tournaments/{cup}" in mailbox.to(address)[0].get_content()
