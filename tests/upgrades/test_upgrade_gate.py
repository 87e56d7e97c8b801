import json
from dataclasses import dataclass, fields
from pathlib import Path

import pytest

from games.engine import saving
from games.engine.options import option
from games.engine.reading import read_flag
from games.engine.rules import OPTIONS, Rules
from games.models import Game
from tests.support.api import id_of, seat, work
from tests.support.openapi import schema
from unoserver.rest import upgrading

OLD_SCHEMA = json.loads(Path(__file__).with_name("openapi-0.1.0.json").read_text())


def test_the_stored_vocabulary_is_that_of_the_release_before():
    earlier = set(upgrading.vocabulary(schema())) - upgrading.new_terms()
    assert {it for it in earlier if "=" not in it} == set(upgrading.vocabulary(OLD_SCHEMA))
    assert "createGame.preset=party" in earlier


def test_an_option_that_the_release_before_lacks_is_declared_as_such():
    known = OLD_SCHEMA["components"]["schemas"]["Rules"]["properties"]
    assert {name for name, it in OPTIONS.items() if not it.metadata["added_later"]} == set(known)


@pytest.mark.parametrize(
    ("new", "body"),
    [
        ("createGame", {}),
        ("createGame.rules.seven_o", {"rules": {"seven_o": True}}),
        ("createGame.preset=party", {"preset": " Party"}),
        ("createGame.bots=hard", {"bots": ["hard"]}),
    ],
)
def test_what_is_new_waits_for_the_upgrade_to_end(ada, settings, monkeypatch, new, body):
    assert new in upgrading.vocabulary(schema())
    monkeypatch.setattr(upgrading, "new_terms", lambda: {new})
    settings.UNO_UPGRADING = True
    assert ada.call("POST", "/games", {"seats": 3, **body}).refusal == (409, "upgrade_under_way")
    assert ada.get("/games")["results"] == []
    if body:
        ada.create(seats=3, bots=["easy"], preset="quick", rules={"seven_o": False})
    settings.UNO_UPGRADING = False
    ada.create(seats=3, **body)


def test_new_games_and_rematches_take_version_1_until_then(ada, settings):
    def version(game):
        return ada.events(game)[0]["rules_version"]

    later = seat([ada], bots=["easy"])
    ada.move(later, "resign")
    settings.UNO_UPGRADING = True
    assert version(later) > 1
    assert version(ada.create(seats=2)) == 1
    assert version(f"/games/{ada.post(f'{later}/rematch')['id']}") == 1


def test_a_later_option_or_field_is_stored_only_when_it_is_on(ada, monkeypatch):
    @dataclass(frozen=True)
    class LaterRules(Rules):
        mercy: bool = option(False, read_flag, "Mercy", "…", added_later=True)

    monkeypatch.setitem(OPTIONS, "mercy", fields(LaterRules)[-1])
    assert "mercy" not in saving.save_rules(LaterRules()) and "mercy" in LaterRules().to_json()
    assert saving.save_rules(LaterRules(mercy=True))["mercy"] is True

    monkeypatch.delitem(OPTIONS, "mercy")
    monkeypatch.setitem(saving._LATER_TABLE_FIELDS, "end_reason", None)
    game = ada.create(seats=2)
    assert "end_reason" not in Game.objects.get().state
    assert ada.post(f"{game}/cancel")["end_reason"] == Game.objects.get().state["end_reason"]


@pytest.mark.parametrize(
    ("column", "more"),
    [("rules", {"version": 999}), ("rules", {"mercy": True}), ("state", {"x": 1})],
)
def test_a_game_from_a_later_release_is_a_503_and_is_left_alone(ada, bob, clock, column, more):
    game, other = seat([ada, bob]), ada.create(seats=2)
    stored = Game.objects.filter(pk=id_of(game))
    stored.update(**{column: {**getattr(stored.get(), column), **more}})
    before = stored.values().get()

    clock.advance(days=4)
    work(game)
    assert ada.call("GET", game).refusal == (503, "unavailable")
    assert ada.call("POST", f"{game}/moves", {"type": "resign"}).refusal == (503, "unavailable")
    assert [f"/games/{it['id']}" for it in ada.get("/games")["results"]] == [other]
    assert stored.values().get() == before
