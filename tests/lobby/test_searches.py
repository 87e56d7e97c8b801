"""A quick-match search keeps one seat, outlasts other people, and gets the company it asked for."""

from random import Random

import pytest

from games.audit.verify import verify
from games.lobby.jobs import RESUME_TASK
from games.moderation import measures
from games.store.models import Game
from games.store.snapshots import load
from players.models import Player
from tests.support.api import notices, run_task, seat


def match(user, seats=3, **more):
    return f"/games/{user.post('/quick-match', {'preset': 'slow', 'seats': seats, **more})['id']}"


def waiting(user):
    return [f"/games/{it['id']}" for it in user.listed("/games?status=waiting")]


def robot_of(nobody):
    robot = nobody.sign_up()
    Player.objects.filter(pk=robot.id).update(bot=True)
    return robot


def test_its_table_has_no_host_and_lasts_while_anyone_sits_at_it(ada, bob):
    game = match(ada)
    assert (match(bob), ada.get(game)["host"], ada.get(game)["organiser"]) == (game, -1, None)
    actions = {"start": {}, "cancel": {}, "add-bot": {"bot": "easy"}, "remove-player": {"seat": 1}}
    for action, body in actions.items():
        assert ada.call("POST", f"{game}/{action}", body).refusal == (403, "not_allowed")
    assert ada.post(f"{game}/leave")["status"] == "waiting" and notices(bob) == []
    assert bob.post(f"{game}/leave")["end_reason"] == "everyone_left"
    assert ada.listed("/games") == bob.listed("/games") == []
    assert verify(bob.get(f"{game}/record")).status == "cancelled"


def test_asking_again_gives_the_game_that_was_dealt_in_the_last_ten_seconds(ada, bob, clock):
    game = match(ada, 2)
    clock.advance(minutes=1)
    assert match(bob, 2) == game
    clock.advance(seconds=9)
    assert match(ada, 2) == match(bob, 2) == game
    clock.advance(seconds=2)
    again = match(ada, 2)
    assert again != game and match(bob, 2) == again
    bob.move(again, "resign")
    assert match(bob, 2) != again


def test_no_bots_holds_against_every_way_in_and_a_change_of_mind_moves_the_seat(nobody, ada):
    robot, game = robot_of(nobody), match(ada)
    code = {"invite_code": ada.get(game)["invite_code"]}
    assert robot.call("POST", f"{game}/join", code).refusal == (403, "not_allowed")
    assert robot.listed("/lobby") == []
    assert match(ada, bots=True) == game and robot.post(f"{game}/join")["me"]
    assert waiting(ada) == [game] != [match(ada)] == waiting(ada)


def test_a_vacation_frees_a_seat_and_takes_none(ada, bob):
    game, quick = match(ada), match(ada, preset="quick")
    match(bob)
    ada.post("/me/vacation", {"days": 3})
    run_task(RESUME_TASK)
    assert (waiting(ada), waiting(bob)) == ([quick], [game])
    for path, body in (("/quick-match", {"preset": "slow", "seats": 3}), (f"{game}/join", {})):
        assert ada.call("POST", path, body).refusal == (409, "on_vacation")


@pytest.mark.thorough
@pytest.mark.parametrize("what", ["leaves", "cancels", "is banned", "goes away", "is blocked"])
def test_a_search_goes_on_at_another_table_whatever_its_host_does(ada, bob, what):
    game = seat([ada], seats=3, preset="slow", visibility="public")
    assert match(bob) == game
    {
        "leaves": lambda: ada.post(f"{game}/leave"),
        "cancels": lambda: ada.post(f"{game}/cancel"),
        "is banned": lambda: measures.ban("admin", Player.objects.get(pk=ada.id), "Spam.", 1),
        "goes away": lambda: ada.post("/me/vacation", {"days": 3}),
        "is blocked": lambda: bob.block(ada),
    }[what]()
    for _ in range(2):
        run_task(RESUME_TASK)
    assert [game] != waiting(bob) == [match(bob)]
    if what != "is blocked":
        assert [f"/games/{bob.get(f'{game}/join')['moved_to']}"] == waiting(bob)


class Crowd:
    """People who do things at random, and what each of them has asked for."""

    def __init__(self, nobody, clock, seed):
        self.nobody, self.clock, self.random = nobody, clock, Random(seed)
        self.people = [robot_of(nobody), *(nobody.sign_up() for _ in range(6))]
        # By id, those who are searching: whether they take bot accounts.
        self.searching, self.blocks, self.away, self.dealt = {}, set(), set(), set()
        self.by_choice = set()

    def step(self):
        me, other = self.random.sample(self.people, 2)
        actions = [self.seek] * 12 + [self.host, self.join, self.leave, self.invite] * 2
        actions += [self.block, self.travel, self.vanish, *[self.come_home] * 3]
        self.random.choice(actions)(me, other)
        run_task(RESUME_TASK)
        self.check()

    def seek(self, me, other):
        bots = self.random.random() < 0.4
        answer = me.call("POST", "/quick-match", {"preset": "slow", "seats": 3, "bots": bots})
        assert (answer.status == 409) == (me.id in self.away)
        if answer.status == 200:
            self.searching[me.id] = bots
            self.by_choice.discard((me.id, answer.body["id"]))
            if answer.body["host"] == answer.body["me"]["seat"]:
                me.post(f"/games/{answer.body['id']}/cancel")
                del self.searching[me.id]

    def host(self, me, other):
        plays = self.random.random() < 0.7
        game = me.create(seats=3, preset="slow", visibility="public", host_plays=plays)
        self.by_choice.add((me.id, game.removeprefix("/games/")))

    def join(self, me, other):
        for game in self.tables_of(other)[:1]:
            if game.seat_of_id(me.id) is None:
                offered = me.call("GET", f"/games/{game.id}/join").body.get("possible", False)
                assert offered == (me.call("POST", f"/games/{game.id}/join").status == 200)
                self.by_choice |= {(me.id, str(game.id))} if offered else set()

    def leave(self, me, other):
        for game in self.tables_of(me)[:1]:
            me.post(f"/games/{game.id}/leave")
            if (me.id, str(game.id)) not in self.by_choice:
                del self.searching[me.id]
            self.by_choice.discard((me.id, str(game.id)))

    def invite(self, me, other):
        for game in self.tables_of(me)[:1]:
            assert me.invite(other, f"/games/{game.id}").status in (200, 403, 409)

    def block(self, me, other):
        me.block(other)
        self.blocks.add((me.id, other.id))

    def travel(self, me, other):
        if me.call("POST", "/me/vacation", {"days": 1}).status < 300:
            self.away.add(me.id)
            self.searching.pop(me.id, None)

    def come_home(self, me, other):
        me.ok("DELETE", "/me/vacation")
        self.away.discard(me.id)

    def vanish(self, me, other):
        if self.random.random() < 0.5:
            measures.ban("admin", Player.objects.get(pk=me.id), "Spam.", 1)
        else:
            me.ok("DELETE", "/me")
        self.searching.pop(me.id, None)
        is_robot = me is self.people[0]
        new = robot_of(self.nobody) if is_robot else self.nobody.sign_up()
        self.people[self.people.index(me)] = new

    def tables_of(self, user):
        games = Game.objects.filter(status="waiting", seats__player=user.id).order_by("created_at")
        return [load(it.id) for it in games]

    def check(self):
        games = Game.objects.exclude(status="cancelled").exclude(pk__in=self.dealt)
        found = {player: [] for player in self.searching}
        for game in [load(it.id) for it in games]:
            for person in game.people.values():
                if (person.id, str(game.id)) not in self.by_choice:
                    found[person.id].append(game)
            if game.table.round:
                self.dealt.add(game.id)
        for player, tables in found.items():
            assert len(tables) == 1
            others = [it for it in tables[0].people.values() if it.id != player]
            assert not [it for it in others if (player, it.id) in self.blocks or it.id in self.away]
            assert self.searching[player] or not any(it.bot for it in others)
            if tables[0].table.round:
                del self.searching[player]
        self.clock.advance(seconds=11)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_whatever_people_do_each_search_has_one_seat_in_company_that_it_takes(
    nobody, clock, settings, seed
):
    settings.UNO_RATE_LIMITS = False
    crowd = Crowd(nobody, clock, seed)
    for _ in range(80):
        crowd.step()
    assert len(crowd.dealt) > 1
