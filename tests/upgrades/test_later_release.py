"""What a later release adds is stored only when it is used, and such a game is left alone here."""

from dataclasses import dataclass, fields

import pytest

from games.engine import saving
from games.engine.options import option
from games.engine.rules import OPTIONS, Rules
from games.store.models import Game
from tests.support.api import id_of, seat, work
from unoserver.reading import Flag


def test_a_later_option_is_stored_only_when_it_is_on(monkeypatch):
    @dataclass(frozen=True)
    class LaterRules(Rules):
        mercy: bool = option(False, Flag(), "Mercy", "…", added_later=True)

    monkeypatch.setitem(OPTIONS, "mercy", fields(LaterRules)[-1])
    assert "mercy" not in saving.save_rules(LaterRules()) and "mercy" in LaterRules().to_json()
    assert saving.save_rules(LaterRules(mercy=True))["mercy"] is True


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
