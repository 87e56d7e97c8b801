"""However a game ends, everything that tells of its result tells of the same one."""

from importlib import import_module

import pytest
from django.apps import apps

from games.engine.standings import places
from games.notifications import digest_mail
from games.notifications.models import MailSubscription, Notice
from games.notifications.news import news_of
from games.results.models import HeadToHead, Meeting, Rating, Tally
from games.store.models import Game, Seat
from games.store.snapshots import load
from tests.results.endings import ENDINGS, result_screen
from tests.support.api import id_of, notices, seat

MAILED = {"won": "You won.", "lost": "You lost.", "resigned": "You resigned."}


@pytest.fixture
def members(nobody):
    return [nobody.sign_up(name, "long enough") for name in ("ann", "ben", "cy")]


def mail_about(user, game):
    notice = Notice.objects.filter(player=user.id, type="game_over").get()
    notice.read = False
    news = news_of(notice, load(id_of(game)))
    return digest_mail.write(MailSubscription(player_id=user.id), [news]).text


@pytest.mark.thorough
@pytest.mark.parametrize("ending", ENDINGS, ids=lambda it: it.play.__name__)
def test_all_agree(members, clock, ending):
    game = ending.play(members, clock)
    view, transcript = members[0].get(game), members[0].get(f"{game}/transcript")
    assert view["end_reason"] == ending.reason
    assert [it["place"] for it in view["seats"]] == ending.places
    assert [it["outcome"] for it in view["seats"]] == ending.outcomes.split()
    assert ("nobody wins." in transcript) == ("won" not in ending.outcomes)

    for user, mine in zip(members, view["seats"], strict=True):
        if mine["bot"]:
            continue
        outcome, profile = mine["outcome"], user.get(f"/players/{user.id}")
        assert profile["record"] == {**dict.fromkeys(profile["record"], 0), "played": 1, outcome: 1}
        (row,) = user.get("/me/overview")["recent"]
        assert row["seats"][mine["seat"]].items() >= {"outcome": outcome}.items()
        assert f"Place {mine['place']}: {user.player['username']}, {outcome}" in transcript
        assert notices(user).count("game_over") == 1
        assert MAILED.get(outcome, "Nobody won.") in mail_about(user, game)

        history = user.get(f"/players/{user.id}/ratings")["results"]
        if view["rated"]:
            rating = profile["rating"]["rating"] if profile["rating"] else 0
            assert (mine["rating_before"], mine["rating_after"]) == (0, rating)
            assert [it["rating"] for it in history] == [rating]
        else:
            assert (mine["rating_before"], mine["rating_after"], history) == (None, None, [])

    contests = Seat.objects.exclude(rated_place=None).values_list("number", "rated_place")
    assert all(place == ending.places[number] for number, place in contests)


@pytest.mark.thorough
def test_the_result_screen_agrees(members, clock):
    views = [members[0].get(ending.play(members, clock)) for ending in ENDINGS]
    for ending, shown in zip(ENDINGS, result_screen(views), strict=True):
        assert shown["headline"] == ending.headline
        assert shown["order"] == sorted(range(3), key=ending.places.__getitem__)
        assert shown["crowned"] == [it == "won" for it in ending.outcomes.split()]


def test_a_replay_has_the_result_only_at_the_end(members, clock):
    ann = members[0]
    game = ENDINGS[0].play(members, clock)
    assert ann.get(f"{game}/replay")["seats"] == ann.get(game)["seats"]
    assert {it["outcome"] for it in ann.get(f"{game}/replay?seq=5")["seats"]} == {None}


def test_a_rating_is_listed_after_each_game_and_names_only_games_that_i_sat_in(members, clock, ada):
    ann = members[0]
    games = [ENDINGS[0].play(members, clock) for _ in range(3)]
    history = ann.listed(f"/players/{ann.id}/ratings?limit=2")
    assert [f"/games/{it['game']}" for it in history] == games[::-1]
    assert [it["rating_before"] for it in history] == [*(it["rating"] for it in history[1:]), 0]
    assert ada.listed(f"/players/{ann.id}/ratings") == [{**it, "game": None} for it in history]
    assert ada.call("GET", f"/players/{id_of(games[0])}/ratings").status == 404


@pytest.mark.thorough
def test_games_that_finished_before_results_were_stored_keep_theirs(
    members, clock, monkeypatch, ada
):
    monkeypatch.setattr("games.engine.versions.RULES_VERSION", 2)
    games = [ending.play(members, clock) for ending in ENDINGS]
    ada.move(seat([ada, members[0]], ["red-1", "red-2"], preset="quick"), "play", "red-1")
    ada.post(f"{seat([ada, members[1]], seats=3)}/cancel")
    seat([ada, members[2]], rules={"time_limit_seconds": 60})

    def stored():
        seats = Seat.objects.values_list("pk", "ended_as", "ended_at", "changed_in", "hosted")
        kept = (it.objects.values_list() for it in (Tally, HeadToHead, Meeting, Rating))
        by_game = Game.objects.values_list("pk", "outcomes", "act_by")
        return [sorted(it, key=str) for it in (by_game, seats, *kept)]

    wanted = stored()
    Game.objects.update(places=None, outcomes=None, act_by=None)
    Seat.objects.update(ended_as="", ended_at=None, changed_in=None, hosted=False)
    for model in (Tally, HeadToHead, Meeting):
        model.objects.all().delete()
    migration = import_module("games.migrations.0016_fill_results")
    monkeypatch.setattr(migration, "BATCH", 4)
    for _ in range(2):
        migration.fill(apps, None)
        assert stored() == wanted
    for game in map(load, map(id_of, games)):
        assert [it.place for it in game.results] == places(game.table)
