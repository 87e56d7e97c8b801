"""A client for the API, in this process or over HTTP. It checks every answer against the schema."""

import json
from typing import NamedTuple
from uuid import UUID

import httpx
from django.test import Client

from games.play.due.work import do_what_is_due
from tests.support.openapi import check_answer
from unoserver import features
from unoserver.celery import app

# As a worker and the scheduler do.
features.load("jobs")


class Answer(NamedTuple):
    status: int
    body: object
    headers: object
    content: bytes

    @property
    def refusal(self):
        return self.status, self.body.get("code")


class InProcess:
    def __init__(self):
        self._client = Client()

    def send(self, method, url, content, headers):
        kind = headers.pop("Content-Type")
        response = self._client.generic(method, url, content, kind, headers=headers)
        return response.status_code, response.headers, response.getvalue()


class OverHttp:
    def __init__(self, url):
        self._client = httpx.Client(base_url=url, trust_env=False, timeout=40)

    def send(self, method, url, content, headers):
        response = self._client.request(method, url, content=content, headers=headers)
        return response.status_code, response.headers, response.content


class User:
    def __init__(self, transport, token=None, player=None):
        self.transport, self.token, self.player = transport, token, player

    def call(self, method, path, body=b"", key=None, headers=None):
        sent = {"Content-Type": "application/json"}
        sent.update({"Authorization": f"Bearer {self.token}"} if self.token else {})
        sent.update({"Idempotency-Key": key} if key else {}, **(headers or {}))
        url = path if path.startswith("http") else f"/api/v1{path}"
        content = json.dumps(body).encode() if isinstance(body, dict | list) else body
        status, got, content = self.transport.send(method, url, content, sent)
        media_type = got.get("Content-Type", "").split(";")[0]
        if media_type.endswith(("/json", "+json")) and content:
            answer = json.loads(content)
        else:
            answer = content.decode()
        check_answer(method, url, status, media_type, answer)
        return Answer(status, answer, got, content)

    def ok(self, method, path, body=b"", **options):
        answer = self.call(method, path, body, **options)
        assert answer.status < 300, answer.body
        return answer.body

    def get(self, path):
        return self.ok("GET", path)

    def post(self, path, body=b"", **options):
        return self.ok("POST", path, body, **options)

    def sign_up(self, username=None, password=None):
        answer = self.post("/players", {"username": username, "password": password})
        return User(self.transport, answer["token"], answer["player"])

    @property
    def id(self):
        return self.player["id"]

    def block(self, other):
        self.ok("PUT", f"/me/blocks/{other.id}")

    def befriend(self, other):
        self.ok("PUT", f"/me/friends/{other.id}")

    def invite(self, other, game=None):
        """Invite them, by default to a new game for two, and give the answer whatever it is."""
        game = game or self.create(seats=2)
        return self.call("POST", f"{game}/invitations", {"player": other.id})

    def listed(self, path):
        """Every row of a list, from this page on."""
        page = self.get(path)
        return page["results"] + (self.listed(page["next"]) if page["next"] else [])

    def create(self, **body):
        return f"/games/{self.post('/games', body)['id']}"

    def move(self, game, kind, card=None, **fields):
        return self.post(f"{game}/moves", {"type": kind, "card": card, **fields})

    def events(self, game):
        found = []
        while True:
            page = self.get(f"{game}/events?after={found[-1]['seq'] if found else -1}")
            found += page["events"]
            if not page["has_more"]:
                return found


def seat(users, hands=None, top="red-7", draw="", **body):
    """A game for these people, in this order. With `hands`, it is a practice game."""
    if hands:
        cards = {"hands": [hand.split() for hand in hands], "draw_pile": draw.split()}
        body["position"] = {**cards, "top_card": top, **body.get("position", {})}
    body.setdefault("seats", len(users) + len(body.get("bots", [])))
    game = users[0].create(**body)
    code = users[0].get(game)["invite_code"]
    for user in users[1:]:
        user.post(f"{game}/join", {"invite_code": code})
    return game


def id_of(game):
    return UUID(game.rsplit("/", 1)[1])


def work(game):
    """What a worker does when it is handed the game's task."""
    do_what_is_due(id_of(game))


def run_task(task, *arguments):
    """Run a `Task` here, as a worker would. It can stand in for `Task.send`."""
    app.tasks[task.name](*arguments)


def counts(view):
    return [seat["card_count"] for seat in view["seats"]]


def notices(user, game=None):
    """The types in the user's inbox, the oldest first."""
    found, path = [], "/me/inbox"
    while path:
        page = user.get(path)
        found, path = found + page["results"], page["next"]
    return [it["type"] for it in reversed(found) if game in (None, f"/games/{it['game']}")]
