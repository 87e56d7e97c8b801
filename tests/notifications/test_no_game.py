"""Notices that are about no game."""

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
