"""A tournament through the API, with this process as its worker."""

import pytest

from games.engine import promises
from games.store.models import Game
from games.tournaments import jobs
from tests.support.api import work
from unoserver.database import clock as database_clock

SHORT = {"max_rounds": 1, "hand_size": 2, "turn_seconds": 60}


class AtOnce:
    """Stands in for the worker's task."""

    send, clock = staticmethod(jobs.advance), None


def run_what_is_due(deal=True):
    """Do what the scheduler and a worker would, until nothing is due and new tables are dealt."""
    for _ in range(50):
        jobs.queue_tournaments()
        due = list(Game.objects.filter(due_at__lte=database_clock.now()))
        if not due and deal and Game.objects.filter(status="waiting", marks__has_key="tournament"):
            AtOnce.clock.advance(milliseconds=promises.WAIT)
        elif not due:
            return
        for game in due:
            work(f"/games/{game.id}")
    raise AssertionError("The games never came to rest.")


@pytest.fixture(autouse=True)
def worker(request, monkeypatch):
    monkeypatch.setattr(jobs, "ADVANCE_TASK", AtOnce)
    if "clock" in request.fixturenames:
        monkeypatch.setattr(AtOnce, "clock", request.getfixturevalue("clock"))


class Cup:
    def __init__(self, organiser, entrants=(), **choices):
        body = {"name": "Cup", "rounds": 2, "table_size": 2, "round_seconds": 3600, "rules": SHORT}
        self.organiser, self.users = organiser, {}
        self.made = organiser.post("/tournaments", {**body, **choices})
        self.path = f"/tournaments/{self.made['id']}"
        for entrant in entrants:
            self.join(entrant)

    def ask_to_join(self, user):
        self.users[user.id] = user
        return user.call("POST", f"{self.path}/join", {"invite_code": self.made["invite_code"]})

    def join(self, user):
        answer = self.ask_to_join(user)
        assert answer.status == 200, answer.body
        return answer.body

    def start(self, deal=True):
        self.organiser.post(f"{self.path}/start")
        run_what_is_due(deal)
        return self

    def now(self):
        return self.organiser.get(self.path)

    def games(self, number=None):
        return self.organiser.listed(f"{self.path}/games?round={number or self.now()['round']}")

    def at(self, game):
        return [self.users[seat["player"]["id"]] for seat in game["seats"]]

    def table_of(self, user):
        return f"/games/{user.get(self.path)['me']['game']}"

    def standings(self):
        return self.organiser.listed(f"{self.path}/standings")

    def row(self, user):
        return next(it for it in self.standings() if it["player"] == user.player)

    def settle(self, *best_first):
        """End the round: at each table all resign but the first of these, or else seat 0."""
        for game in self.games():
            if game["status"] == "active":
                users = self.at(game)
                winner = next(it for it in (*best_first, *users) if it in users)
                for user in users:
                    if user is not winner:
                        user.move(f"/games/{game['id']}", "resign")
        run_what_is_due()


def told(user, kind):
    """The user's notices of a kind, the oldest first."""
    return [it for it in user.listed("/me/inbox") if it["type"] == f"tournament_{kind}"][::-1]
