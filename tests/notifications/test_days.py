"""The `slow` preset over simulated days, among people who move only when they are told to."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from unittest.mock import Mock
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
from django.db.models import Min

from games.audit.verify import verify
from games.notifications.digests import DIGESTS
from games.notifications.models import Delivery, UnmailedNotice
from games.notifications.pushes import PUSHES
from games.store import writing
from games.store.models import Game
from tests.support.api import seat, work
from tests.support.clock import START

SEED = 3
NIGHT = {"start": "22:00", "end": "08:00", "time_zone": "America/New_York"}
VACATION, VANISHING = START + timedelta(days=1), START + timedelta(days=2)
ASKS = ("It is your turn.", "Your time for this turn is nearly up.")


def is_night(moment):
    return not 8 <= moment.astimezone(ZoneInfo(NIGHT["time_zone"])).hour < 22


@dataclass
class Person:
    user: object
    # Gives all that has reached them, as (sentence, whether it made a sound).
    received: object
    # Says whether they would see a message at that time.
    is_there: object = lambda now: True
    looks_at: datetime | None = None
    told: list = field(default_factory=list)


def pushed_to(browser):
    return lambda: [(it["body"], not it["silent"]) for it in browser.messages]


def take_turn(user, game):
    view = user.get(game)
    while view["status"] == "active" and view["turn"] == view["me"]["seat"]:
        move = {**view["me"]["legal_moves"][0], "uno": True}
        view = user.post(f"{game}/moves", move)["game"]


def next_due():
    tables = (Game, Delivery, UnmailedNotice)
    return [it.objects.aggregate(at=Min("due_at"))["at"] for it in tables]


@pytest.mark.thorough
def test_four_people_finish_a_slow_game(
    nobody, ada, bob, cat, push_service, mailbox, subscribe_to_mail, clock, monkeypatch
):
    dan, random = nobody.sign_up("dan"), Random(SEED)
    # The shuffles follow from these two.
    monkeypatch.setattr(writing, "secrets", Mock(token_bytes=random.randbytes))
    monkeypatch.setattr(writing, "uuid4", lambda: UUID(int=SEED))
    address, back_at = subscribe_to_mail(bob), VACATION + timedelta(days=4)
    people = [
        Person(ada, pushed_to(push_service.subscribe_for(ada, quiet_hours=NIGHT))),
        Person(
            bob, lambda: [(it.get_content().splitlines()[0], True) for it in mailbox.to(address)]
        ),
        Person(
            cat,
            pushed_to(push_service.subscribe_for(cat)),
            lambda now: not VACATION <= now < back_at,
        ),
        Person(dan, pushed_to(push_service.subscribe_for(dan)), lambda now: now < VANISHING),
    ]
    game, now = seat([it.user for it in people], preset="slow"), START

    while True:
        if now == VACATION:
            cat.post("/me/vacation", {"days": 4})
        for person in people:
            if person.looks_at == now:
                person.looks_at = None
                if person.is_there(now):
                    take_turn(person.user, game)
        work(game)
        PUSHES.send_what_is_due()
        DIGESTS.send_what_is_due()

        for number, person in enumerate(people):
            for sentence, has_sound in person.received()[len(person.told) :]:
                view = person.user.get(game)
                person.told.append((sentence, view["turn_id"]))
                assert not (person.user is ada and has_sound and is_night(now))
                if sentence in ASKS:
                    deadline = datetime.fromisoformat(view["turn_deadline"])
                    assert view["turn"] == number and deadline - now > timedelta(hours=1)
                if has_sound and not person.looks_at:
                    person.looks_at = now + timedelta(minutes=random.randint(5, 240))
        ahead = [*next_due(), *(it.looks_at for it in people), VACATION if now < VACATION else None]
        if not any(ahead):
            break
        then = max(min(filter(None, ahead)), now)
        clock.advance(seconds=(then - now).total_seconds())
        now = then

    record = ada.get(f"{game}/record")
    assert verify(record).status == "finished"
    ended = datetime.fromisoformat(ada.get(game)["updated_at"])
    assert back_at < ended <= START + timedelta(days=30)
    timeouts = [it["seat"] for it in record["events"] if it["type"] == "turn_timed_out"]
    assert timeouts == [3, 3, 3]
    last = record["moves"][-1]
    for number, person in enumerate(people):
        assert len(set(person.told)) == len(person.told)
        made_last_move = (last["seat"], last["by"]) == (number, "player")
        assert (person.told[-1][0] == "The game is over.") != made_last_move
    # She was away when her turn came, so it is the reminder that brought her back.
    assert ASKS[1] in dict(people[2].told)
