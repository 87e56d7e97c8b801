"""A season over weeks, among people who move only when a notice tells them to."""

import json
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db.models import Min

from games.audit.verify import verify
from games.moderation import measures
from games.notifications.models import Notice
from games.store.models import Game
from games.tournaments.models import Tournament
from players.models import Player
from tests.support.clock import START
from tests.tournaments.conftest import Cup, run_what_is_due, told
from unoserver.database.clock import now

WEEK = timedelta(weeks=1)
ROUNDS = 4
# Each round's tables wait for promises of entropy before their time limit begins.
DEALS = ROUNDS * timedelta(seconds=3)
NAMES = ["steady", "keen", "calm", "vanishes", "banned", "deleted", "holiday", "late"]
OWN_MOVES = ("play", "draw", "pass", "accept_draw", "challenge", "choose_color", "resign")


def answer_notices(users):
    """Have each of these people move where they are told that it is their turn."""
    asking = Notice.objects.filter(type="your_turn", read=False, player__in=users)
    while notice := asking.order_by("pk").first():
        user, path = users[str(notice.player_id)], f"/games/{notice.game_id}"
        Notice.objects.filter(pk=notice.pk).update(read=True)
        game = user.get(path)
        while game["status"] == "active" and game["turn"] == game["me"]["seat"]:
            moves = game["me"]["legal_moves"]
            move = next(it for it in moves if it["type"] in OWN_MOVES)
            game = user.post(f"{path}/moves", {**move, "uno": True})["game"]


def places_in(record):
    """Work out the places from a record alone, as the manual tells them."""
    ended, seats = record["events"][-1], range(len(record["players"]))
    plays = Counter((it["seat"], it["by"]) for it in record["moves"] if it["type"] in OWN_MOVES[:2])
    last = {
        it["seat"] for it in record["events"] if it["type"] in ("player_resigned", "player_away")
    }
    last |= {seat for seat in seats if plays[seat, "bot"] > plays[seat, "player"]}
    rounds = [it for it in record["events"] if it["type"] == "round_ended"]
    left = rounds[-1]["hand_points"] if rounds else [0] * len(seats)
    keys = [
        (2, 0) if seat in last else (0, 0) if seat in ended["winners"] else (1, left[seat])
        for seat in seats
    ]
    return [1 + sum(other < key for other in keys) for key in keys], set(ended["winners"]) - last


def count_from(records):
    """Give each name's points, wins and opponents' mean points."""
    points, wins, met = Counter(), Counter(), defaultdict(list)
    for record in records:
        names = [it or "deleted" for it in record["players"]]
        places, winners = places_in(record)
        moved = {
            it["seat"] for it in record["moves"] if it["by"] == "player" and it["type"] in OWN_MOVES
        }
        absent = {it["seat"] for it in record["moves"] if it["type"] == "timeout"} - moved
        places = [len(names) + 1 if seat in absent else it for seat, it in enumerate(places)]
        if absent and winners <= absent and places.count(min(places)) == 1:
            winners = {places.index(min(places))}
        for seat, name in enumerate(names):
            others = [it for it in range(len(names)) if it != seat]
            met[name] += [names[it] for it in others]
            if seat not in absent:
                above = sum(
                    (places[seat] < places[it]) + (places[seat] <= places[it]) for it in others
                )
                points[name] += Fraction(50 * above, len(others))
                wins[name] += seat in winners
    return {
        name: (points[name], wins[name], Fraction(sum(points[it] for it in others), len(others)))
        for name, others in met.items()
    }


@pytest.mark.thorough
def test_a_season_ends_on_time_with_the_standings_that_its_records_give(clock, nobody, ada):
    people = {name: nobody.sign_up(name) for name in NAMES}
    cup = Cup(
        ada,
        [people[it] for it in NAMES[:-1]],
        rounds=ROUNDS,
        table_size=4,
        round_seconds=int(WEEK.total_seconds()),
        preset="slow",
        rules={"hand_size": 2, "turn_seconds": 8 * 3600},
        keep_schedule=True,
        starts_at=START.isoformat(),
    )
    present = {people[it].id: people[it] for it in NAMES if it != "vanishes"}

    def goes(name):
        return present.pop(people[name].id)

    # Each happens as that round is seated, and so in the middle of a game.
    happenings = {
        1: lambda: cup.join(people["late"]),
        2: lambda: measures.ban("mo", Player.objects.get(pk=goes("banned").id), "Cheating.", 90),
        3: lambda: goes("deleted").ok("DELETE", "/me"),
        4: lambda: goes("holiday").post("/me/vacation", {"days": 20}),
    }
    while (tournament := Tournament.objects.get()).status != "finished":
        happenings.pop(tournament.round, lambda: None)()
        if tournament.round:
            late = tournament.round_began_at - START - (tournament.round - 1) * WEEK
            assert timedelta() <= late <= DEALS
        answer_notices(present)
        times = [Game.objects.aggregate(at=Min("due_at"))["at"], tournament.due_at]
        if not tournament.pairings.filter(state="ended"):
            clock.advance(seconds=max(0, (min(filter(None, times)) - now()).total_seconds()))
        run_what_is_due()
    assert not happenings and now() <= START + ROUNDS * WEEK + DEALS

    records = [json.loads(it) for it in ada.get(f"{cup.path}/records").splitlines()]
    assert len(records) == Game.objects.count() == 2 * ROUNDS
    for record in records:
        verify(record)
    counted = count_from(records)
    rows = {(it["player"] or {"username": "deleted"})["username"]: it for it in cup.standings()}
    assert {
        name: (it["rank"], it["points"], it["wins"], it["opponents_points"])
        for name, it in rows.items()
    } == {
        name: (1 + sum(other > it for other in counted.values()), *map(float, it))
        for name, it in counted.items()
    }
    assert {name for name, it in rows.items() if it["withdrawn"]} == {
        "vanishes",
        "banned",
        "deleted",
    }
    assert [it["round"] for it in rows["late"]["rounds"]] == [2, 3, 4]
    assert told(people["vanishes"], "withdrawn") and told(people["holiday"], "over")
