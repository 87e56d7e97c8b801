import pytest
from openskill.models import PlackettLuce

from games.engine.standings import places
from games.results.conduct import ENOUGH_MOVES
from games.results.models import Rating
from games.store.models import Game, Hand
from tests.support.api import id_of, seat, work
from tests.support.table import position


@pytest.fixture
def members(nobody):
    return [nobody.sign_up(name, "long enough") for name in ("ann", "ben", "cy")]


def profile(user):
    return user.get(f"/players/{user.player['id']}")


def rating(user):
    return profile(user)["rating"]


def table(users, first=0, deal_after=None, clock=None, **rules):
    """A rated game with chosen cards. `first` is in turn, and nothing that is drawn can be played.

    Each seat holds a red card, which goes on the red 7.
    """
    hands = [f"red-{number + 1}" for number in range(len(users))]
    pile = " ".join(f"{color}-{rank}" for color in ("blue", "green") for rank in "456894568")
    body = {"visibility": "public", "start": "by_host", "rules": {"max_rounds": 1, **rules}}
    game = seat(users, hands, draw=pile, position={"turn": first}, **body)
    if clock:
        clock.advance(seconds=deal_after)
    users[0].post(f"{game}/start")
    stored = Game.objects.filter(pk=id_of(game))
    stored.update(rated=True, state={**stored.get().state, "practice": False})
    return game


def go_out(user, game):
    user.move(game, "play", f"red-{user.get(game)['me']['seat'] + 1}")


def draw_a_while(game, *users):
    for user in users * ENOUGH_MOVES:
        user.move(game, "draw")


def miss_three_turns(game, other, clock, seconds):
    """The seat in turn runs out of time again and again, while the `other` player draws."""
    for _ in range(3):
        clock.advance(seconds=seconds)
        work(game)
        if other.get(game)["status"] == "active":
            other.move(game, "draw")


def as_the_model_has_it(*ranks):
    model = PlackettLuce()
    return [
        pytest.approx(
            {
                "mu": it.mu,
                "sigma": it.sigma,
                "rating": it.ordinal(),
                "games": 1,
                "provisional": True,
            }
        )
        for (it,) in model.rate([[model.rating()] for _ in ranks], ranks=list(ranks))
    ]


def test_a_first_round_that_is_played_out_counts_at_once_and_is_provisional(members, clock):
    ann, ben, _ = members
    game = table(members, first=1)
    go_out(ben, game)
    work(game)

    assert [rating(it) for it in members] == as_the_model_has_it(2, 1, 3)
    top = ann.get("/leaderboard")["results"][0]
    assert (top["rank"], top["player"], top["provisional"]) == (1, ben.player, True)
    assert profile(ben)["record"] == {
        "played": 1,
        "won": 1,
        "lost": 0,
        "resigned": 0,
        "undecided": 0,
    }
    Rating.objects.update(games=10)
    assert rating(ben)["provisional"] is False


def test_a_public_game_between_members_is_rated_from_its_deal(members):
    game = seat(members[:2], visibility="public", start="by_host")
    assert members[0].get(game)["rated"] is False
    assert members[0].post(f"{game}/start")["rated"] is True


def test_resigning_after_a_real_contest_is_a_loss_like_any_other(members):
    ann, ben, _ = members
    draw_a_while(game := table([ann, ben]), ann, ben)
    for _ in range(2):
        ann.post(f"{game}/moves", {"type": "resign"}, key="k")
    assert [rating(ann), rating(ben)] == as_the_model_has_it(2, 1)


@pytest.mark.parametrize("turn_seconds", [1, 600])
def test_an_instant_resignation_costs_and_lifts_nobody(members, turn_seconds):
    ann, ben, _ = members
    Rating.objects.create(player_id=ann.id, mu=60, sigma=1, games=20)
    before, costs = rating(ann), [0]
    for _ in range(2):
        ben.move(table([ann, ben], turn_seconds=turn_seconds), "resign")
        costs.append(rating(ben)["rating"])
    assert rating(ann) == before and costs[0] > costs[1] > costs[2]
    assert [it["player"] for it in ann.listed("/leaderboard")] == [ann.player]
    assert profile(ben)["record"]["resigned"] == 2


def test_those_who_play_on_gain_nothing_from_one_who_walked_out(members):
    ann, ben, cy = members
    cy.move(game := table(members), "resign")
    go_out(ann, game)
    assert [rating(ann), rating(ben)] == as_the_model_has_it(1, 2) and rating(cy)["mu"] < 25


@pytest.mark.thorough
@pytest.mark.parametrize("absence", ["resign", "wait"])
@pytest.mark.parametrize(
    ("turn_seconds", "deal_after", "costs"), [(1, 0, False), (60, 3600, False), (60, 30, True)]
)
def test_never_moving_lifts_nobody_and_costs_only_with_a_fair_chance(
    members, clock, absence, turn_seconds, deal_after, costs
):
    ann, ben, _ = members
    game = table([ann, ben], 1, deal_after, clock, turn_seconds=turn_seconds, absence=absence)
    if absence == "resign":
        miss_three_turns(game, ann, clock, turn_seconds)
    else:
        clock.advance(seconds=turn_seconds)
        work(game)
        go_out(ann, game)

    assert (ann.get(game)["winners"], rating(ann)) == ([0], None)
    assert rating(ben)["mu"] < 25 if costs else rating(ben) is None


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_stand_in_wins_nothing(members, clock, comes_back):
    ann, ben, _ = members
    game = table([ann, ben], turn_seconds=60)
    miss_three_turns(game, ben, clock, 60)
    # Her stand-in goes out, or leaves her only the last card to lay.
    hand = ["red-1", "red-3", "red-3"] if comes_back else ["red-1"]
    Hand.objects.filter(game=id_of(game), seat=0).update(cards=hand)
    work(game)
    if comes_back:
        ben.move(game, "draw")
        work(game)
        ann.move(game, "come_back")
        ben.move(game, "draw")
        ann.move(game, "play", *ann.get(game)["me"]["hand"])

    assert ben.get(game)["winners"] == [0]
    assert (profile(ann)["record"]["lost"], profile(ben)["record"]["undecided"]) == (1, 1)
    assert rating(ann)["mu"] < 25 and rating(ben) is None


def test_beating_one_partner_again_and_again_stops_counting_for_a_while(members, clock):
    ann, ben, cy = members

    def moves_ratings(winner, loser):
        before = rating(winner), rating(loser)
        go_out(winner, table([winner, loser]))
        return rating(winner) != before[0], rating(loser) != before[1]

    both, neither = (True, True), (False, False)
    assert [moves_ratings(ann, ben) for _ in range(4)] == [both, both, both, neither]
    assert moves_ratings(ann, cy) == both
    assert [moves_ratings(*it) for it in ((ben, ann), (ann, ben), (ann, ben))] == [
        both,
        both,
        neither,
    ]
    clock.advance(days=31)
    assert moves_ratings(ann, ben) == both


@pytest.mark.thorough
@pytest.mark.parametrize(
    "body",
    [
        {"visibility": "private"},
        {"bots": ["easy"]},
        {"preset": "party"},
        {"rules": {"no_bluffing": True}},
        {"rules": {"custom_cards": [{"effect": "reverse"}]}},
        {"hands": ["red-1", "red-2"]},
    ],
)
def test_what_is_not_rated(members, body):
    game = seat(members[:2], **{"visibility": "public", **body})
    for user in members[:2]:
        user.call("POST", f"{game}/moves", {"type": "resign"})
    assert (members[0].get(game)["rated"], members[0].get("/leaderboard")["results"]) == (False, [])
    assert profile(members[0])["record"]["played"] == (0 if "hands" in body else 1)


def test_a_guest_cannot_make_a_game_count_by_signing_up_during_it(members, ada):
    game = seat([ada, members[0]], visibility="public")
    ada.ok("PATCH", "/me", {"password": "long enough"})
    members[0].move(game, "resign")
    assert profile(ada)["rating"] is None


def test_deleting_an_account_loses_its_games_and_leaves_the_board(members):
    ann, ben, cy = members
    duel, trio = table([ann, ben]), table(members)
    draw_a_while(duel, ann, ben)
    ann.ok("DELETE", "/me")
    go_out(ben, trio)
    assert (ben.get(duel)["winners"], rating(ben)["games"]) == ([1], 2)
    assert [row["player"] for row in ben.listed("/leaderboard")] == [ben.player, cy.player]
    assert ben.call("GET", f"/players/{ann.player['id']}").refusal == (404, "not_found")


@pytest.mark.parametrize(
    ("scoring", "wanted"), [("winner", [1, 3, 4, 2]), ("lowest", [3, 1, 4, 2])]
)
def test_places_go_by_the_totals(scoring, wanted):
    hands, scores = ["red-1", "blue-1", "blue-2", "blue-3"], [400, 10, 450, 20]
    table = position(hands, scores=scores, scoring=scoring, max_rounds=1)
    table.move(2, "resign")
    table.play(0, "red-1")
    assert places(table.state) == wanted
