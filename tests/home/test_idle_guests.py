from uuid import UUID

import pytest

from games.home import idle_guests, jobs
from games.home.jobs import prune_idle_guests as prune
from players.models import Identity, Player
from tests.support.api import seat
from tests.support.clock import START
from unoserver import settings as defaults


@pytest.fixture(autouse=True)
def after_a_week(settings, monkeypatch):
    settings.UNO_PRUNE_GUESTS_DAYS = 7
    monkeypatch.setattr(jobs, "_idle_guests", idle_guests.IdleGuests())


def age_everyone(clock, days):
    Player.objects.update(created_at=START)
    clock.advance(days=days)


def names():
    return set(Player.objects.values_list("username", flat=True))


def test_only_a_guest_with_no_seat_goes_and_only_after_the_time(nobody, ada, bob, cat, clock):
    nobody.sign_up("dan", "my own password")
    bob.create(seats=2)
    cat.move(seat([cat], bots=["easy"]), "resign")
    age_everyone(clock, 6.9)
    prune()
    assert "ada" in names()

    clock.advance(days=100)
    prune()
    assert names() == {"bob", "cat", "dan"}
    assert ada.call("GET", "/me").status == 401


def test_a_guest_with_a_way_back_in_is_kept(nobody, ada, bob, cat, clock):
    nobody.sign_up("dan")
    ada.post("/me/recovery-code")
    Player.objects.filter(username="bob").update(email="bob@example.org")
    Identity.objects.create(player_id=cat.player["id"], provider="a", issuer="b", subject="c")
    age_everyone(clock, 8)
    prune()
    assert names() == {"ada", "bob", "cat"}


def test_it_is_off_unless_it_is_set(ada, clock, settings):
    settings.UNO_PRUNE_GUESTS_DAYS = defaults.UNO_PRUNE_GUESTS_DAYS
    age_everyone(clock, 5000)
    prune()
    assert names() == {"ada"}


def test_a_guest_who_was_just_invited_or_just_left_a_lobby_is_kept_a_while(ada, bob, cat, clock):
    age_everyone(clock, 30)
    game = cat.create(seats=3, visibility="public")
    cat.post(f"{game}/invitations", {"username": "ada"})
    bob.post(f"{game}/join", key="a key")
    bob.post(f"{game}/leave")
    prune()
    assert names() == {"ada", "bob", "cat"}

    clock.advance(days=8)
    prune()
    assert names() == {"cat"}


def test_it_works_in_small_steps_and_comes_to_everyone(nobody, clock, monkeypatch):
    monkeypatch.setattr(idle_guests, "_LOOKED_AT", 4)
    monkeypatch.setattr(idle_guests, "_DELETED", 2)
    Player.objects.bulk_create(
        Player(id=UUID(int=n), username=str(n), folded_username=str(n), password_hash="x" * (n < 6))
        for n in range(1, 11)
    )
    age_everyone(clock, 8)
    steps = [(prune() == 0, len(names())) for _ in range(4)]
    assert steps == [(False, 10), (True, 8), (True, 6), (False, 5)]


def test_a_guest_who_sits_down_after_being_picked_is_kept(ada, clock, monkeypatch):
    delete = idle_guests._delete_if_still
    monkeypatch.setattr(
        idle_guests, "_delete_if_still", lambda *given: ada.create(seats=2) and delete(*given)
    )
    age_everyone(clock, 8)
    prune()
    assert names() == {"ada"}
