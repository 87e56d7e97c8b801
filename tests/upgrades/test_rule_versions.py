"""A ruling is corrected under a new version, and older games keep the ruling that they had."""

import json

import pytest

from games.audit.files import Unreadable
from games.audit.history import Discrepancy
from games.audit.verify import verify
from games.engine import challenge, versions
from games.engine import game as engine
from games.engine.piles import draw
from games.evidence.stored_games import fault_in
from games.store.signing import published_keys
from tests.support.api import counts, id_of, seat
from tests.support.records import KEPT


def add_a_ruling(monkeypatch):
    def accept_draw(step, seat, move):
        if step.table.rules.follows("accepting_costs_one_more"):
            draw(step, seat, 1, "card_effect")
        challenge.accept_draw(step, seat, move)

    monkeypatch.setitem(versions.SINCE, "accepting_costs_one_more", versions.RULES_VERSION + 1)
    monkeypatch.setattr(versions, "RULES_VERSION", versions.RULES_VERSION + 1)
    monkeypatch.setitem(engine._CARRY_OUT, "accept_draw", accept_draw)


def test_games_of_both_versions_play_and_verify_side_by_side(ada, bob, monkeypatch):
    def deal():
        pile = "blue-1 blue-2 blue-3 blue-4 blue-5 blue-6"
        return seat([ada, bob], ["wild-draw4 green-1 green-2", "red-1"], draw=pile)

    earlier = deal()
    with monkeypatch.context() as later_release:
        add_a_ruling(later_release)
        records = []
        for game, cards in ((earlier, 5), (deal(), 6)):
            ada.move(game, "play", "wild-draw4", color="blue")
            accepted = bob.move(game, "accept_draw")["game"]
            bob.move(game, "resign")
            assert counts(accepted) == [2, cards]
            assert counts(bob.get(f"{game}/replay?seq={accepted['seq']}")) == [2, cards]
            assert fault_in(id_of(game), published_keys()) is None
            records.append(ada.get(f"{game}/record"))

        assert records[1]["rules_version"] == records[0]["rules_version"] + 1
        for record in [*records, *(json.loads(path.read_text()) for path in KEPT)]:
            verify(record)
        for claim in (records[0], records[0]["events"][0]):
            claim["rules_version"] += 1
        with pytest.raises(Discrepancy):
            verify(records[0])

    with pytest.raises(Unreadable, match="later rules"):
        verify(records[1])
