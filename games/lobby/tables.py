"""Making a game, and what can be done with it before the deal."""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.audit.shuffle import commitment_to
from games.engine import versions
from games.engine.lobby import free_seat
from games.engine.moves import Move
from games.engine.setup import Setup
from games.engine.table import HOST
from games.engine.words import UNFINISHED
from games.lobby import invite_codes
from games.lobby.models import SurplusTable
from games.lobby.public_tables import LOBBY_PLACES_EACH
from games.notifications import inbox
from games.play import vacations
from games.store import lists, writing
from games.store.access import admit, invitation_state, is_invited, is_kept_out
from games.store.models import Invitation
from games.store.snapshots import Person, Snapshot, lock
from players import accounts
from players.errors import LimitReached
from players.models import Player
from unoserver.refusals import Invalid, NotAllowed


class Entropy(NamedTuple):
    value: str
    # Entropy proves nothing unless its sender had already seen the server commit to a seed.
    commitment: str


@transaction.atomic(savepoint=False)
def create_game(host: Player, setup: Setup, visibility: str, reserved: bool = False) -> Snapshot:
    accounts.lock(host)
    _check_room_for_a_game(host)
    setup = replace(setup, rules=replace(setup.rules, version=versions.RULES_VERSION))
    made = writing.create(host, setup, visibility, reserved, invite_codes.new())
    if made.is_open_to_anyone:
        _mark_if_surplus(made, host)
    return vacations.carry_into(made, host)


def _mark_if_surplus(game: Snapshot, host: Player) -> None:
    # Full tables count too, since removing a bot puts one back in the lobby.
    hosted = host.seats.filter(number=HOST, game__status="waiting", game__visibility="public")
    if hosted.filter(game__surplus=None, game__reserved=False).count() > LOBBY_PLACES_EACH:
        SurplusTable.objects.create(game_id=game.id)


@transaction.atomic(savepoint=False)
def join_game(
    player: Player, game_id: UUID, invite_code: str | None, entropy: Entropy | None
) -> Snapshot:
    accounts.lock(player)
    before = lock(game_id)
    has_code = invite_code and invite_codes.same(invite_code, before.invite_code)
    seat = (
        before.seat_of(player)
        if has_code and not is_kept_out(player, before)
        else admit(player, before)
    )
    added = _checked(entropy, before) if entropy else None
    if seat is None:
        if invitation_state(player, before) == "removed":
            raise NotAllowed("The host has removed you from this game.")
        _check_room_for_a_game(player)
        seat = free_seat(before.table)
        if before.reserved and not (has_code or is_invited(player, before)):
            raise NotAllowed("This is a rematch, and its seats are kept for its players.")
        joining = before._replace(people={**before.people, seat: Person.of(player)})
        invited = Invitation.objects.filter(game=game_id, player=player).exclude(state="withdrawn")
        invited.update(state="accepted")
        after = writing.carry_out(joining, Move("join", entropy=added), seat, "player").after
        return vacations.carry_into(after, player)
    if added and before.table.status == "waiting" and not before.table.seats[seat].entropy:
        return writing.carry_out(before, Move("add_entropy", entropy=added), seat, "player").after
    return before


@transaction.atomic(savepoint=False)
def add_entropy(player: Player, game_id: UUID, entropy: Entropy) -> Snapshot:
    before, seat = writing.lock_seat(player, game_id)
    added = _checked(entropy, before)
    if before.table.seats[seat].entropy == added:
        return before
    return writing.carry_out(before, Move("add_entropy", entropy=added), seat, "player").after


@transaction.atomic(savepoint=False)
def remove_player(host: Player, game_id: UUID, seat: int) -> Snapshot:
    """Free a person's seat. They cannot take another here until the host invites them."""
    before, own_seat = writing.lock_seat(host, game_id)
    after = writing.carry_out(before, Move("remove_player", target=seat), own_seat, "player").after
    removed = before.people[seat].id
    Invitation.objects.update_or_create(
        game_id=game_id, player_id=removed, defaults={"state": "removed"}
    )
    inbox.post(after, [(removed, "removed")])
    return after


def _check_room_for_a_game(player: Player) -> None:
    """Refuse a game too many. The caller holds the account's lock, so no two can race."""
    running = player.seats.filter(game__status__in=UNFINISHED)
    if settings.UNO_RATE_LIMITS and running.count() >= lists.MOST_OPEN_GAMES:
        raise LimitReached(
            f"You are in {lists.MOST_OPEN_GAMES} unfinished games. Finish one first."
        )


def _checked(entropy: Entropy, game: Snapshot) -> str:
    if entropy.commitment != commitment_to(game.seed):
        raise Invalid("commitment", "It is not this game's commitment.")
    return entropy.value
