"""Making a game, and what can be done with it before the deal."""

import secrets
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.audit.chain import BEFORE_FIRST_EVENT
from games.audit.shuffle import SEED_BYTES, SeededChance, commitment_to
from games.engine import game as engine
from games.engine import versions
from games.engine.errors import Invalid, NotAllowed
from games.engine.lobby import free_seat
from games.engine.moves import Move
from games.engine.saving import save_rules
from games.engine.setup import Setup
from games.engine.table import HOST
from games.engine.words import UNFINISHED
from games.models import Game, Invitation, SurplusTable, clock
from games.notifications import inbox
from games.selectors.lobby import LOBBY_PLACES_EACH
from games.selectors.snapshots import Person, Snapshot
from games.services import invite_codes, store, vacations
from players import services as accounts
from players.errors import LimitReached
from players.models import Player

MOST_OPEN_GAMES = 500


class Entropy(NamedTuple):
    value: str
    # Entropy proves nothing unless its sender had already seen the server commit to a seed.
    commitment: str


@transaction.atomic(savepoint=False)
def create_game(host: Player, setup: Setup, visibility: str, reserved: bool = False) -> Snapshot:
    accounts.lock(host)
    _check_room_for_a_game(host)
    now, seed = clock.to_ms(clock.now()), secrets.token_bytes(SEED_BYTES)
    setup = replace(setup, rules=replace(setup.rules, version=versions.RULES_VERSION))
    game = Game(
        visibility=visibility,
        reserved=reserved,
        invite_code=invite_codes.new(),
        created_at=clock.from_ms(now),
        rules=save_rules(setup.rules),
        seed=seed,
    )
    outcome = engine.create(setup, commitment_to(seed), now, SeededChance(str(game.id), seed))
    unsaved = Snapshot(game, outcome.table, BEFORE_FIRST_EVENT, None, {HOST: Person.of(host)}, now)
    made = store.save(unsaved, outcome).after
    if game.is_open_to_anyone:
        _mark_if_surplus(game, host)
    return vacations.carry_into(made, host)


def _mark_if_surplus(game: Game, host: Player) -> None:
    # Full tables count too, since removing a bot puts one back in the lobby.
    hosted = host.seats.filter(number=HOST, game__status="waiting", game__visibility="public")
    if hosted.filter(game__surplus=None, game__reserved=False).count() > LOBBY_PLACES_EACH:
        SurplusTable.objects.create(game=game)


@transaction.atomic(savepoint=False)
def join_game(
    player: Player, game_id: UUID, invite_code: str | None, entropy: Entropy | None
) -> Snapshot:
    accounts.lock(player)
    before = store.lock(game_id)
    has_code = invite_code and invite_codes.same(invite_code, before.game.invite_code)
    seat = (
        before.seat_of(player) if has_code and not before.shuns(player) else before.viewer(player)
    )
    added = _checked(entropy, before) if entropy else None
    if seat is None:
        if before.game.invitations.filter(player=player, state="removed").exists():
            raise NotAllowed("The host has removed you from this game.")
        _check_room_for_a_game(player)
        seat = free_seat(before.table)
        if before.game.reserved and not (has_code or before.invites(player)):
            raise NotAllowed("This is a rematch, and its seats are kept for its players.")
        joining = replace(before, people={**before.people, seat: Person.of(player)})
        invited = before.game.invitations.filter(player=player).exclude(state="withdrawn")
        invited.update(state="accepted")
        after = store.carry_out(joining, Move("join", entropy=added), seat, "player").after
        return vacations.carry_into(after, player)
    if added and before.table.status == "waiting" and not before.table.seats[seat].entropy:
        return store.carry_out(before, Move("add_entropy", entropy=added), seat, "player").after
    return before


@transaction.atomic(savepoint=False)
def add_entropy(player: Player, game_id: UUID, entropy: Entropy) -> Snapshot:
    before, seat = store.lock_seat(player, game_id)
    added = _checked(entropy, before)
    if before.table.seats[seat].entropy == added:
        return before
    return store.carry_out(before, Move("add_entropy", entropy=added), seat, "player").after


@transaction.atomic(savepoint=False)
def remove_player(host: Player, game_id: UUID, seat: int) -> Snapshot:
    """Free a person's seat. They cannot take another here until the host invites them."""
    before, own_seat = store.lock_seat(host, game_id)
    after = store.carry_out(before, Move("remove_player", target=seat), own_seat, "player").after
    removed = before.people[seat].id
    Invitation.objects.update_or_create(
        game=after.game, player_id=removed, defaults={"state": "removed"}
    )
    inbox.post(after, [(removed, "removed")])
    return after


def _check_room_for_a_game(player: Player) -> None:
    """Refuse a game too many. The caller holds the account's lock, so no two can race."""
    running = player.seats.filter(game__status__in=UNFINISHED)
    if settings.UNO_RATE_LIMITS and running.count() >= MOST_OPEN_GAMES:
        raise LimitReached(f"You are in {MOST_OPEN_GAMES} unfinished games. Finish one first.")


def _checked(entropy: Entropy, game: Snapshot) -> str:
    if entropy.commitment != commitment_to(game.seed):
        raise Invalid("commitment", "It is not this game's commitment.")
    return entropy.value
