"""A thief has a token that is not fresh. An owner who returns in time has lost nothing."""

import random

import pytest

from players.models import Player, Token
from tests.support.api import User
from tests.support.mail import code_in

ADDRESS = "owner@example.org"
STEPS = 30


class Story:
    def __init__(self, seed, nobody, clock, mail_to, provider):
        self.chance, self.nobody, self.clock = random.Random(seed), nobody, clock
        self.mail_to, self.provider = mail_to, provider
        # The phone's token is stolen, once it has set a way in and is no longer fresh.
        self.device = self.thief = nobody.sign_up("owner")
        self.ways, self.days_away = {}, 0
        self.set_a_way()
        clock.advance(minutes=15)
        self.device, self.whole = None, self.account()

    def account(self):
        """All that the thief must not be able to change."""
        player = Player.objects.get(pk=self.thief.id)
        return (
            (player.password_hash, player.email, player.unconfirmed_email),
            player.password_hash and player.username,
            [bytes(it.digest) for it in player.codes.filter(purpose="recovery")],
            list(player.identities.values_list("subject")),
            set(player.tokens.values_list("pk")),
        )

    def set_a_way(self):
        way = self.chance.choice(["password", "recovery_code", "email", "provider"])
        if way == "password":
            password = f"plum {self.chance.random()}"
            name = self.device.ok("PATCH", "/me", {"password": password})["username"]
            self.ways.pop("recovery_code", None)
            self.ways[way] = lambda: {"username": name, "password": password}
        elif way == "recovery_code":
            code = self.device.post("/me/recovery-code")["code"]
            self.ways[way] = lambda: {"recovery_code": code}
        elif way == "provider":
            self.device.post("/me/identities", self.provider.body())
            self.ways[way] = self.provider.body
        elif way not in self.ways:
            self.device.ok("PATCH", "/me", {"email": ADDRESS})
            self.nobody.post("/email-confirmations", {"code": self.last_code("confirm")})
            self.ways[way] = self.mailed_code

    def last_code(self, subject):
        return code_in([it for it in self.mail_to(ADDRESS) if subject in it["Subject"]][-1])

    def mailed_code(self):
        self.nobody.post("/password-resets", {"email": ADDRESS})
        return {"recovery_code": self.last_code("reset")}

    def owner_returns(self):
        assert self.account() == self.whole
        way = self.chance.choice(sorted(self.ways))
        self.device = User(self.nobody.transport, **self.nobody.post("/tokens", self.ways[way]()))
        assert self.device.id == self.thief.id
        if way == "recovery_code":
            del self.ways[way]
            # With the last way in spent, the thief tries before the owner sets another.
            self.whole = self.account()
            self.thief_tries()
            assert self.account() == self.whole
        if not self.ways or self.chance.random() < 0.4:
            self.set_a_way()
        self.days_away, self.whole = 0, self.account()

    def time_passes(self):
        days = self.chance.uniform(0.02, 9)
        if self.days_away + days >= 14:
            self.owner_returns()
        self.clock.advance(days=days)
        self.days_away += days

    def thief_tries(self):
        guess = {"current_password": "a guess"} if self.chance.random() < 0.3 else {}
        newest = Token.objects.latest("created_at")
        theirs = self.provider.body(sub="thief")
        attempts = [
            ("PATCH", "/me", {"password": "the thief's own", **guess}),
            ("PATCH", "/me", {"email": self.chance.choice(["", "thief@example.org"]), **guess}),
            ("PATCH", "/me", {"username": f"stolen {self.chance.randrange(99)}", **guess}),
            ("POST", "/me/recovery-code", guess),
            ("POST", "/me/identities", theirs | guess),
            ("DELETE", "/me/identities?provider=local", guess),
            ("POST", "/me/devices", {"scope": "play", **guess}),
            ("DELETE", "/me/other-devices", guess),
            ("DELETE", "/me", guess),
            ("POST", "/me/proof", self.chance.choice([{"password": "a guess"}, theirs])),
            ("POST", "/me/start-over", {}),
            ("PUT", "/sessions", {"tokens": [self.thief.token]}),
            ("POST", "/sessions", {}),
            *[("DELETE", f"/me/devices/{newest.pk}", guess)] * bool(self.device),
        ]
        for attempt in self.chance.sample(attempts, 4):
            self.thief.call(*attempt)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(8))
def test_an_owner_who_returns_within_14_days_finds_the_account_whole(
    nobody, clock, mail_to, provider, settings, seed
):
    # The owner may come back many times in one stopped second.
    settings.UNO_RATE_LIMITS = False
    story = Story(seed, nobody, clock, mail_to, provider)
    steps = [story.thief_tries, story.time_passes, story.owner_returns]
    for step in story.chance.choices(steps, [6, 4, 1], k=STEPS):
        step()
    story.owner_returns()
