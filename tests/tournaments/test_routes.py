"""Who may see and do what, bad input, and the files that a tournament gives."""

import csv
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.audit.verify import verify
from games.evidence import seat_rows
from games.home.idle_guests import IdleGuests
from games.store.snapshots import load
from games.tournaments import entering, organising
from tests.support.api import User, id_of, seat
from tests.support.clock import START
from tests.tournaments.conftest import Cup

pytestmark = pytest.mark.usefixtures("clock")
READS = ["", "/games", "/standings", "/standings.csv", "/records"]
GOOD = {"name": "Cup", "rounds": 3, "table_size": 10, "round_seconds": 600}


def ids(user, path):
    return [it["id"] for it in user.listed(path)]


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("name", {"name": " "}),
        ("rounds", {"rounds": 31}),
        ("table_size", {"table_size": 1}),
        ("round_seconds", {"round_seconds": 0}),
        ("rules.partners", {"rules": {"partners": True}}),
        ("rules.hand_size", {"rules": {"hand_size": 15}}),
        ("starts_at", {"starts_at": "2027-02-01T10:00"}),
        ("starts_at", {"starts_at": "2026-02-01T10:00Z"}),
        ("starts_at", {"starts_at": "9999-12-31T23:59-12:00"}),
        ("starts_at", {"starts_at": 5}),
    ],
)
def test_bad_input_names_its_field(ada, field, given):
    answer = ada.call("POST", "/tournaments", {**GOOD, **given})
    assert (answer.status, list(answer.body["errors"])) == (400, [field])
    assert ids(ada, "/tournaments") == []


def test_a_private_one_is_for_its_members_and_those_with_its_code(nobody, ada, bob, cat):
    cup, stranger = Cup(ada, [bob, cat]).start(), nobody.sign_up()
    game, code = cup.table_of(bob), cup.made["invite_code"]
    for path in (game, *(cup.path + it for it in READS), f"{cup.path}?invite_code=wrong"):
        assert (stranger.call("GET", path).status, ada.call("GET", path).status) == (404, 200)
    assert stranger.call("POST", f"{cup.path}/join").status == 404
    preview = stranger.get(f"{cup.path}?invite_code={code.lower()}")
    assert (preview["entrants"], preview["invite_code"], preview["me"]) == (2, None, None)
    assert cup.join(stranger)["invite_code"] == code and stranger.get(game)["me"] is None

    reader = User(ada.transport, ada.post("/me/devices", {"scope": "read"})["token"])
    assert reader.get(cup.path)["invite_code"] is None
    for action, body in (("start", {}), ("cancel", {}), ("remove-player", {"player": cat.id})):
        assert bob.call("POST", f"{cup.path}/{action}", body).refusal == (403, "not_allowed")
    assert ada.call("POST", f"{cup.path}/start").refusal == (409, "tournament_already_started")


def test_the_lists_have_mine_and_the_public_ones(ada, bob, cat):
    public, private = Cup(ada, visibility="public"), Cup(ada, [bob])
    assert set(ids(ada, "/tournaments?limit=1")) == {public.made["id"], private.made["id"]}
    assert ids(bob, "/tournaments") == [private.made["id"]]
    assert ids(bob, "/tournaments?public=true") == [public.made["id"]]
    bob.post(f"{private.path}/leave")
    assert ids(bob, "/tournaments") == private.standings() == []

    ada.block(cat), ada.block(bob)
    assert ids(cat, "/tournaments?public=true") == []
    assert [it.ask_to_join(cat).status for it in (public, private)] == [404, 404]
    assert private.ask_to_join(bob).refusal == (403, "not_allowed")


def test_a_bot_account_enters_only_where_it_is_asked_to(nobody, ada):
    made = nobody.post("/players", {"username": "Robin", "bot": True})
    robin = User(nobody.transport, made["token"], made["player"])
    assert Cup(ada).ask_to_join(robin).refusal == (403, "not_allowed")
    assert Cup(ada, bots=True).join(robin)["entrants"] == 1


def test_each_count_has_a_limit(ada, bob, cat, monkeypatch):
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 1)
    monkeypatch.setattr(entering, "MOST_ENTERED", 1)
    monkeypatch.setattr(organising, "MOST_ORGANISED", 2)
    full, other = Cup(ada, [bob, bob]), Cup(ada)
    assert full.ask_to_join(cat).refusal == (409, "tournament_full")
    assert other.ask_to_join(bob).refusal == (409, "limit_reached")
    assert ada.call("POST", "/tournaments", GOOD).refusal == (409, "limit_reached")


def test_a_guest_who_waits_for_a_tournament_is_not_pruned(ada, bob, cat, settings):
    settings.UNO_PRUNE_GUESTS_DAYS = 1
    Cup(ada, [bob])
    IdleGuests().prune(START.replace(year=2100))
    assert [it.call("GET", "/me").status for it in (ada, bob, cat)] == [200, 200, 401]


def test_the_files_have_the_standings_and_the_records(nobody, ada, bob):
    formula = nobody.sign_up('=1+1, "x"')
    cup = Cup(ada, [bob, formula], rounds=1, final=True).start()
    cup.settle(formula)
    first, second = csv.DictReader(
        io.StringIO(ada.get(f"{cup.path}/standings.csv").lstrip("\ufeff"))
    )
    assert (first["name"], first["player_id"]) == ('\'=1+1, "x"', formula.id)
    assert (first["rank"], first["points"], first["round_1_place"]) == ("1", "100.0", "1")
    assert (second["final_game"], second["final_place"]) == (cup.games(2)[0]["id"], "")
    (record,) = map(json.loads, ada.get(f"{cup.path}/records").splitlines())
    verify(record)
    assert record["game"] == first["round_1_game"]


def test_a_page_takes_as_many_statements_however_long_it_is(nobody, ada):
    cup = Cup(ada, [nobody.sign_up() for _ in range(6)]).start()
    Cup(ada)

    def statements(path):
        with CaptureQueriesContext(connection) as captured:
            ada.get(path)
        return len(captured)

    for path in (f"{cup.path}/standings", f"{cup.path}/games", "/tournaments"):
        assert statements(f"{path}?limit=1") == statements(f"{path}?limit=50") > 0
        assert ada.listed(f"{path}?limit=1") == ada.listed(path)


def test_the_export_of_seats_names_each_games_tournament_and_a_rematch_has_none(ada, bob):
    cup = Cup(ada, [ada, bob], rounds=1).start()
    table = cup.table_of(ada)
    cup.settle()
    rematch = ada.post(f"{table}/rematch")
    assert (rematch["tournament"], rematch["name"]) == (None, None)
    assert rematch["expires_at"]
    other = seat([ada, bob])
    bob.move(other, "resign")
    sheet = b"".join(
        [seat_rows.heading(), *(seat_rows.lines_of(load(id_of(it))) for it in (table, other))]
    )
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    found = [(it["tournament"], it["tournament_round"]) for it in rows]
    assert found[::2] == [(cup.made["id"], "1"), ("", "")]
