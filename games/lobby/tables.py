"""Making a game, and what can be done with it before the deal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.audit.shuffle import commitment_to
from games.engine import versions
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.setup import Setup, setup_of
from games.engine.table import HOST
from games.engine.words import Maker
from games.lobby import admission, invite_codes
from games.lobby.hosts import Actor
from games.lobby.models import SurplusTable
from games.lobby.public_tables import LOBBY_PLACES_EACH
from games.notifications import inbox
from games.play import vacations
from games.store import writing
from games.store.access import admit, is_kept_out
from games.store.lists import unfinished_of
from games.store.models import Invitation
from games.store.snapshots import Person, Snapshot, lock
from games.store.writing import Details
from players import accounts
from players.models import Player
from unoserver.refusals import Invalid


class Entropy(NamedTuple):
    value: str
    # Entropy proves nothing unless its sender had already seen the server commit to a seed.
    commitment: str


@transaction.atomic(savepoint=False)
def create_game(
    maker: Player, setup: Setup, details: Details, by: Maker = "player", promise: str | None = None
) -> Snapshot:
    """Make a game. Its maker hosts it or, if it is to have no host, is the first to sit down."""
    maker = accounts.lock(maker)
    admission.check_room_for_a_game(maker)
    if setup.hosted_by == "nobody":
        made = sit_down(_create(None, setup, details), HOST, maker, by, promise=promise)
    else:
        made = vacations.carry_into(_create(maker, setup, details, promise), maker)
    if made.is_open_to_anyone:
        _mark_if_surplus(made, maker)
    return made


@transaction.atomic(savepoint=False)
def seat_together(
    players: Sequence[Player], rules: Rules, details: Details, waits_for_promises: bool = False
) -> Snapshot:
    """Make a table with no host, seat these players at it in this order, and so deal.

    The caller has locked their accounts. It chose the company, so no block or limit applies.
    With `waits_for_promises`, they have 3 seconds in which to promise entropy first.
    """
    setup = setup_of({"seats": len(players), "rules": rules, "hosted_by": "nobody"})
    game = _create(None, replace(setup, waits_for_promises=waits_for_promises), details)
    for seat, player in enumerate(players):
        game = sit_down(game, seat, player, "system")
    return game


def _create(
    host: Player | None, setup: Setup, details: Details, promise: str | None = None
) -> Snapshot:
    setup = replace(setup, rules=replace(setup.rules, version=versions.RULES_VERSION))
    return writing.create(host, setup, details, invite_codes.new(), promise)


def _mark_if_surplus(game: Snapshot, maker: Player) -> None:
    # Full tables count too, since removing a bot puts one back in the lobby.
    listed = Q(status="waiting", visibility="public", reserved=False, surplus=None)
    seated = unfinished_of(maker.id).filter(listed, Q(my_seat=HOST), organiser=None)
    if seated.count() + maker.organised.filter(listed).count() > LOBBY_PLACES_EACH:
        SurplusTable.objects.create(game_id=game.id)


def sit_down(
    locked: Snapshot,
    seat: int,
    player: Player,
    by: Maker,
    entropy: str | None = None,
    promise: str | None = None,
) -> Snapshot:
    """Give a seat to a player who has been admitted to it."""
    joining = locked._replace(people={**locked.people, seat: Person.of(player)})
    invited = Invitation.objects.filter(game=locked.id, player=player)
    invited.exclude(state__in=["withdrawn", "left"]).update(state="accepted")
    move = Move("join", entropy=entropy, entropy_hash=promise if _takes_promises(locked) else None)
    after = writing.carry_out(joining, move, seat, by).after
    return vacations.carry_into(after, player)


@transaction.atomic(savepoint=False)
def join_game(
    player: Player,
    game_id: UUID,
    invite_code: str | None,
    entropy: Entropy | None,
    promise: str | None = None,
) -> Snapshot:
    player = accounts.lock(player)
    before = lock(game_id)
    has_code = bool(invite_code and invite_codes.same(invite_code, before.invite_code))
    seat = (
        before.seat_of(player)
        if has_code and not is_kept_out(player, before)
        else admit(player, before)
    )
    added = _checked(entropy, before) if entropy else None
    if seat is None:
        seat = admission.seat_for(player, before, has_code)
        return sit_down(before, seat, player, "player", added, promise)
    if added and before.table.is_open and not before.table.seats[seat].entropy:
        before = writing.carry_out(before, Move("add_entropy", entropy=added), seat, "player").after
    return promise_if_in_time(before, player, promise)


def promise_if_in_time(locked: Snapshot, player: Player, promise: str | None) -> Snapshot:
    """Take the promise of someone who has asked for a seat that they already have."""
    seat = locked.seat_of(player)
    if promise and seat is not None and locked.table.is_open and _takes_promises(locked):
        return _promise(locked, seat, promise)
    return locked


def _takes_promises(game: Snapshot) -> bool:
    return game.table.rules.follows("entropy_can_be_promised")


def _promise(locked: Snapshot, seat: int, promise: str) -> Snapshot:
    if locked.table.seats[seat].entropy_hash == promise:
        return locked
    move = Move("promise_entropy", entropy_hash=promise)
    return writing.carry_out(locked, move, seat, "player").after


@transaction.atomic(savepoint=False)
def add_entropy(
    player: Player, game_id: UUID, entropy: Entropy | None, promise: str | None
) -> Snapshot:
    """Add plain entropy or show what was promised, and then make a promise."""
    game, seat = writing.lock_seat(player, game_id)
    if entropy:
        added, mine = _checked(entropy, game), game.table.seats[seat]
        if mine.entropy != added or (game.table.deals_at and mine.entropy_hash):
            game = writing.carry_out(game, Move("add_entropy", entropy=added), seat, "player").after
    return _promise(game, seat, promise) if promise else game


@transaction.atomic(savepoint=False)
def remove_player(host: Player, game_id: UUID, seat: int) -> Snapshot:
    """Free a person's seat. They cannot take another here until the host invites them."""
    before = lock(game_id)
    after = Actor.at(before, host).make(before, Move("remove_player", target=seat))
    removed = before.people[seat].id
    Invitation.objects.update_or_create(
        game_id=game_id, player_id=removed, defaults={"state": "removed"}
    )
    inbox.post(after, [(removed, "removed")])
    return after


@transaction.atomic(savepoint=False)
def leave(player: Player, game_id: UUID) -> Snapshot:
    before, seat = writing.lock_seat(player, game_id)
    after = writing.carry_out(before, Move("leave"), seat, "player").after
    if before.visibility == "private" and seat not in after.people:
        Invitation.objects.get_or_create(game_id=game_id, player=player, defaults={"state": "left"})
    return after


def _checked(entropy: Entropy, game: Snapshot) -> str:
    if entropy.commitment != commitment_to(game.seed):
        raise Invalid("commitment", "It is not this game's commitment.")
    return entropy.value
