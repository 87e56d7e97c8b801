"""A tournament's course, from its start to its standings."""

from datetime import timedelta

import pytest

from games.engine.promises import promise_of
from games.moderation import measures
from games.store.models import Game, Hand
from games.tournaments import jobs, notices
from games.tournaments.models import Tournament
from players.models import Player
from tests.support.api import id_of
from tests.support.clock import START
from tests.tournaments.conftest import SHORT, Cup, run_what_is_due, told

pytestmark = pytest.mark.usefixtures("clock")
IN_AN_HOUR = (START + timedelta(hours=1)).isoformat()
LONG_TURNS = {**SHORT, "hand_size": 7, "turn_seconds": 86400}


@pytest.fixture
def host(nobody):
    return nobody.sign_up("host")


def after(clock, **time):
    clock.advance(**time)
    run_what_is_due()


def points(cup, user):
    return [it["points"] for it in cup.row(user)["rounds"]]


def test_it_starts_seats_scores_and_ends_by_itself(clock, host, ada, bob):
    cup = Cup(host, [ada, bob], starts_at=IN_AN_HOUR, name="Office cup")
    after(clock, minutes=59)
    assert (cup.now()["status"], cup.now()["round"]) == ("waiting", 0)
    after(clock, minutes=1)
    (game,) = cup.games()
    assert game["tournament"] == {
        "id": cup.made["id"],
        "name": "Office cup",
        "round": 1,
        "table": 1,
    }
    assert (game["host"], game["rules"]["time_limit_seconds"]) == (-1, 3600)
    assert [it["name"] for it in ada.get("/games")["results"]] == ["Office cup"]
    assert [it["name"] for it in ada.get("/me/overview")["games"]] == ["Office cup"]
    (seated,) = told(ada, "seated")
    assert (seated["game"], seated["tournament"]) == (game["id"], cup.made["id"])
    assert seated["sentence"] == "Office cup: Your table for round 1 is seated."

    cup.settle(ada)
    assert (cup.now()["status"], points(cup, ada)) == ("active", [100, None])
    cup.settle(ada)
    assert (cup.now()["status"], cup.now()["end_reason"]) == ("finished", "played")
    totals = ("rank", "points", "wins", "opponents_points")
    assert [[it[name] for name in totals] for it in cup.standings()] == [
        [1, 200, 2, 0],
        [2, 0, 0, 200],
    ]
    (result,) = told(bob, "over")
    assert (result["game"], result["seq"], result["tournament"]) == ("", 0, cup.made["id"])
    assert result["sentence"].endswith("You finish in place 2 of 2.") and told(host, "over")


def test_a_table_waits_for_promises_of_entropy_but_only_for_three_seconds(clock, host, ada, bob):
    cup, value = Cup(host, [ada, bob]).start(deal=False), "5a" * 32
    table = cup.table_of(ada)
    assert bob.call("POST", f"{table}/leave").refusal == (409, "game_already_started")
    assert ada.post(f"{table}/entropy", {"entropy_hash": promise_of(value)})["deals_at"] is None
    clock.advance(seconds=3)
    run_what_is_due(deal=False)
    closed = ada.get(table)
    assert (closed["status"], closed["deals_at"] is not None) == ("waiting", True)
    dealt = ada.post(f"{table}/entropy", {"entropy": value, "commitment": closed["commitment"]})
    assert (dealt["status"], dealt["seats"][dealt["me"]["seat"]]["entropy"]) == ("active", value)


def test_too_few_entrants_cancel_it_with_a_notice(clock, host, ada):
    cup, forgotten = Cup(host, [ada], starts_at=IN_AN_HOUR), Cup(host)
    assert host.call("POST", f"{cup.path}/start").refusal == (409, "not_enough_players")
    after(clock, hours=1)
    assert (cup.now()["status"], cup.now()["end_reason"]) == ("cancelled", "too_few_entrants")
    assert len(told(ada, "cancelled")) == len(told(host, "cancelled")) == 1
    after(clock, days=90)
    assert forgotten.now()["end_reason"] == "expired"


def test_it_ends_early_with_one_entrant_left_but_not_while_a_game_runs(host, ada, bob):
    cup = Cup(host, [ada, bob], rounds=5).start()
    bob.post(f"{cup.path}/leave")
    run_what_is_due()
    assert cup.now()["status"] == "active"
    cup.settle(bob)
    assert (cup.now()["status"], cup.now()["end_reason"]) == ("finished", "too_few_entrants")
    assert (cup.row(bob)["points"], cup.row(bob)["withdrawn"]) == (100, True)


def test_a_round_waits_for_its_last_game_and_for_the_schedule(clock, nobody, host):
    cup = Cup(host, [nobody.sign_up() for _ in range(4)], keep_schedule=True).start()
    first, _ = cup.games()
    cup.at(first)[0].move(f"/games/{first['id']}", "resign")
    run_what_is_due()
    assert (cup.now()["round"], cup.now()["next_round_at"]) == (1, None)
    cup.settle()
    after(clock, minutes=59)
    assert (cup.now()["round"], cup.now()["next_round_at"]) == (1, "2027-01-01T11:00:00Z")
    after(clock, minutes=1)
    cup.settle()
    assert (cup.now()["round"], cup.now()["status"]) == (2, "finished")


def test_a_bye_scores_fifty_and_a_round_sat_out_nothing(host, ada, bob, cat):
    cup = Cup(host, [ada, bob, cat], rounds=3).start()
    (idle,) = (it for it in (ada, bob, cat) if told(it, "bye"))
    assert cup.row(idle)["rounds"] == [
        {"round": 1, "game": None, "place": None, "points": 50, "absent": False}
    ]
    for _ in range(2):
        idle.post(f"{cup.path}/leave")
        cup.join(idle)
    idle.post(f"{cup.path}/leave")
    cup.settle()
    assert cup.join(idle)["me"]["points"] == 50
    cup.settle()
    assert [it["round"] for it in cup.row(idle)["rounds"]] == [1, 3]
    assert len(told(idle, "bye")) == 1
    assert idle.call("POST", f"{cup.path}/leave").refusal == (409, "tournament_closed")


def test_someone_whose_opponent_resigns_at_once_is_not_absent(clock, host, ada, bob):
    cup = Cup(host, [ada, bob], rules=LONG_TURNS).start()
    (game,) = cup.games()
    in_turn = cup.at(game)[game["turn"]]
    clock.advance(minutes=30)
    cup.settle(in_turn)
    assert [it["rounds"][0]["absent"] for it in cup.standings()] == [False, False]
    assert cup.row(in_turn)["points"] == 100


def test_the_time_limit_finds_absent_only_the_one_who_sat_on_a_turn(clock, host, ada, bob):
    cup = Cup(host, [ada, bob], rules=LONG_TURNS).start()
    (game,) = cup.games()
    idler, other = cup.at(game)[game["turn"]], cup.at(game)[1 - game["turn"]]
    Hand.objects.filter(seat=game["turn"]).update(cards=["red-0"])
    after(clock, hours=1)
    # The limit gives the game to the better hand, but the round goes to the one who came.
    assert cup.games(1)[0]["winners"] == [game["turn"]]
    assert [
        (row["points"], row["wins"], row["rounds"][0]["place"], row["rounds"][0]["absent"])
        for row in map(cup.row, (other, idler))
    ] == [(100, 1, 1, False), (0, 0, 2, True)]

    # A turn that is handed over in the last minute was no chance to move.
    (game,) = cup.games()
    staller, path = cup.at(game)[game["turn"]], f"/games/{game['id']}"
    clock.advance(minutes=59)
    while (seen := staller.get(path))["turn"] == game["turn"]:
        staller.post(f"{path}/moves", seen["me"]["legal_moves"][-1])
    after(clock, minutes=1)
    assert [it["rounds"][1]["absent"] for it in cup.standings()] == [False, False]


@pytest.mark.thorough
def test_a_table_of_no_shows_ends_early_and_two_absences_withdraw(clock, host, ada, bob, cat):
    rules = {**SHORT, "hand_size": 15}
    cup = Cup(host, [ada, bob], rounds=9, round_seconds=86400, rules=rules, keep_schedule=True)
    cup.start()
    for number in (1, 2):
        assert not cup.row(ada)["withdrawn"]
        while (game := cup.games(number)[0])["status"] == "active":
            after(clock, seconds=60)
        assert game["end_reason"] == "abandoned"
        after(clock, days=number % 2)
    assert ada.get(cup.path)["me"]["withdrawn"] == "absent"
    assert (points(cup, ada), len(told(ada, "withdrawn"))) == ([0, 0], 1)
    cup.join(ada), cup.join(cat)
    after(clock, days=1)
    assert set(cup.at(cup.games(3)[0])) == {ada, cat}


def test_a_vacation_stops_no_round(clock, host, ada, bob):
    for user in (ada, bob):
        user.post("/me/vacation", {"days": 10})
    cup = Cup(host, [ada, bob], rounds=1, preset="slow", rules={"vacations": True}).start()
    after(clock, hours=1)
    assert (cup.now()["status"], cup.now()["rules"]["vacations"]) == ("finished", False)


@pytest.mark.thorough
def test_a_final_gives_the_top_ranks_and_no_block_dodges_it(nobody, host, ada, bob, cat):
    ada.block(bob)
    dan = nobody.sign_up()
    cup = Cup(host, [ada, bob, cat, dan], final=True).start()
    for _ in range(2):
        assert all({ada, bob} != set(cup.at(it)) for it in cup.games())
        # Nothing that they are shown betrays the block.
        assert len(bob.listed(f"{cup.path}/games?round={cup.now()['round']}")) == 2
        assert bob.get(cup.table_of(ada))["me"] is None
        cup.settle(ada, bob)
    (final,) = cup.games(3)
    assert set(cup.at(final)) == {ada, bob} and "the final" in told(bob, "seated")[-1]["sentence"]
    assert cup.ask_to_join(nobody.sign_up()).refusal == (409, "tournament_closed")
    cup.settle(bob)
    assert [(it["rank"], it["player"], it["points"]) for it in cup.standings()[:2]] == [
        (1, bob.player, 200),
        (2, ada.player, 200),
    ]


@pytest.mark.thorough
@pytest.mark.parametrize("way", ["removed", "banned", "deleted"])
def test_ejecting_someone_changes_nobody_elses_points(host, ada, bob, cat, way):
    cup = Cup(host, [ada, bob, cat], table_size=3, keep_schedule=True, rounds=3).start()
    cup.settle(ada)
    before = cup.standings()
    if way == "removed":
        host.post(f"{cup.path}/remove-player", {"player": cat.id})
        assert cup.ask_to_join(cat).refusal == (403, "not_allowed") and told(cat, "withdrawn")
    elif way == "banned":
        measures.ban("mo", Player.objects.get(pk=cat.id), "Cheating.", 30)
    else:
        cat.ok("DELETE", "/me")
    Tournament.objects.update(due_at=START)
    run_what_is_due()
    assert set(cup.at(cup.games(2)[0])) == {ada, bob}
    for was, row in zip(before, cup.standings(), strict=True):
        is_cat = was["player"] == cat.player
        name = None if is_cat and way == "deleted" else was["player"]
        assert {**row, "rounds": row["rounds"][:1]} == {**was, "withdrawn": is_cat, "player": name}


def test_a_game_that_a_moderator_stops_scores_fifty_for_all(host, ada, bob):
    cup = Cup(host, [ada, bob], rounds=1).start()
    measures.end_game("mo", Game.objects.get(pk=id_of(cup.table_of(ada))), "Abuse.")
    run_what_is_due()
    assert [(it["rank"], it["points"], it["wins"]) for it in cup.standings()] == [(1, 50, 0)] * 2
    assert "You share place 1 of 2" in told(ada, "over")[0]["sentence"]


def test_cancelling_leaves_the_running_games_to_be_played(host, ada, bob):
    cup = Cup(host, [ada, bob]).start()
    assert host.post(f"{cup.path}/cancel")["status"] == "cancelled"
    assert told(ada, "cancelled") and not told(host, "cancelled")
    cup.settle(ada)
    assert (cup.now()["round"], cup.row(ada)["points"]) == (1, 100)


def test_it_goes_on_without_its_organiser_unless_nobody_could_start_it(clock, host, ada, bob):
    running, stranded = Cup(host, [ada, bob]).start(), Cup(host, [ada, bob])
    timed = Cup(host, [ada, bob], starts_at=IN_AN_HOUR)
    host.ok("DELETE", "/me")
    running.organiser = stranded.organiser = timed.organiser = ada
    assert stranded.now()["end_reason"] == "organiser_gone" and told(bob, "cancelled")
    running.settle(ada), running.settle(ada)
    assert (running.now()["status"], running.now()["organiser"]) == ("finished", None)
    after(clock, hours=1)
    assert timed.now()["round"] == 1


@pytest.mark.parametrize("rated", [True, False])
def test_its_games_are_rated_only_if_it_asks(nobody, host, rated):
    members = [nobody.sign_up(name, "plum tree lantern") for name in ("dan", "eve")]
    cup = Cup(host, members, rated=rated, visibility="public").start()
    with_guest = Cup(host, [members[0], host], rated=rated).start()
    assert (cup.games()[0]["rated"], with_guest.games()[0]["rated"]) == (rated, False)


def test_a_guest_who_is_deleted_just_before_the_deal_leaves_it_unrated(nobody, host):
    member = nobody.sign_up("dan", "plum tree lantern")
    cup = Cup(member, [member, host], rated=True).start(deal=False)
    host.ok("DELETE", "/me")
    run_what_is_due()
    assert [(it["round"], it["rated"]) for it in cup.games(1)] == [(1, False)]


def test_whoever_may_watch_a_private_table_can_report_what_happens_there(host, ada, bob, cat):
    (game,) = Cup(host, [ada, bob]).start().games()
    report = {"player": ada.id, "reason": "stalling", "game": game["id"]}
    assert [it.call("POST", "/reports", report).status for it in (host, cat)] == [201, 400]


def test_a_worker_that_dies_while_seating_doubles_no_table_and_loses_nobody(
    clock, nobody, host, monkeypatch
):
    users = [nobody.sign_up() for _ in range(8)]
    cup, seated = Cup(host, users), notices.seated

    def die_at_the_second_table(tournament, game):
        if game.marks["tournament"]["table"] == 2:
            raise SystemExit
        seated(tournament, game)

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(notices, "seated", die_at_the_second_table)
        cup.start()
    run_what_is_due()
    assert Game.objects.count() == 1
    # Someone who goes before their table is made leaves a bye.
    gone = next(it for it in users if not it.get(cup.path)["me"]["game"])
    gone.ok("DELETE", "/me")
    after(clock, seconds=jobs.LEASE.seconds)
    jobs.advance(cup.made["id"])
    assert Game.objects.count() == len(cup.games()) == 3
    assert [len(it["rounds"]) for it in cup.standings()] == [1] * 7
