import pytest

from games.engine.presets import PRESETS
from games.simulation.lengths import measure
from tests.support.api import seat


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_what_the_catalog_says_and_rules_go_on_top(nobody, ada, name):
    catalog = nobody.get("/rules")
    (preset,) = [it for it in catalog["presets"] if it["name"] == name]
    made = ada.post(
        "/games", {"seats": 10, "preset": name.upper(), "rules": {"hand_size": 3, "deck": None}}
    )
    window = {"uno_window_seconds": made["rules"]["turn_seconds"]}
    assert made["rules"] == {**catalog["defaults"], **preset["rules"], "hand_size": 3, **window}


def test_the_catalog_is_enough_to_draw_a_settings_screen(nobody, ada):
    catalog = nobody.get("/rules")
    assert [option["name"] for option in catalog["options"]] == list(catalog["defaults"])
    for option in catalog["options"]:
        values = {"flag": [True, False], "integer": [option.get("minimum")]}.get(option["kind"])
        for value in values or set(option.get("choices", ())) - {"blanks"}:
            rules = {option["name"]: value}
            assert (
                ada.post("/games", {"seats": 4, "rules": rules})["rules"].items() >= rules.items()
            )

    cards = {card["card"]: card for card in catalog["cards"]}
    sizes = {
        deck: sum(card["copies"][deck] for card in cards.values()) for deck in ("swap", "classic")
    }
    assert sizes == {"swap": 112, "classic": 108}
    assert (cards["red-draw2"]["points"], "draws 2" in cards["red-draw2"]["description"]) == (
        20,
        True,
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seats": 4, "rules": {"partners": True, "scoring": "lowest"}}, "cannot be lowest"),
        ({"seats": 5, "rules": {"partners": True}}, "even number"),
        ({"seats": 2, "rules": {"partners": True}}, "four or more"),
        ({"seats": 2, "preset": "wild"}, "preset: Must be one of"),
        ({"seats": 2, "preset": "quick", "rules": 3}, "rules: Must be a JSON object"),
    ],
)
def test_a_mix_that_cannot_work_is_refused_with_its_cause(ada, body, cause):
    assert cause in ada.call("POST", "/games", body).body["detail"]


def test_partners_cannot_start_early_with_an_odd_table(ada, bob, cat):
    game = seat([ada, bob, cat], seats=6, rules={"partners": True})
    assert ada.call("POST", f"{game}/start").refusal == (409, "not_enough_players")
    ada.post(f"{game}/add-bot", {"bot": "easy"})
    assert ada.post(f"{game}/start")["status"] == "active"


def test_the_catalogs_lengths_are_what_the_simulation_gives(nobody):
    lengths = nobody.get("/rules")["lengths"]
    assert {it["seats"] for it in lengths} == set(range(2, 11))
    assert lengths[0] == measure(2, lengths[0]["hand_size"])
