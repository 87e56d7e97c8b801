"""A Game and its events as plain data, built from a viewer's `View` and never from the table."""

import hashlib
from typing import cast
from uuid import UUID

import games.seen
from games.api.event_answer import EventJson, ProofJson
from games.api.game_answer import GameJson, InviteJson, PastMoveJson
from games.audit.chain import Chain, Link
from games.audit.shuffle import commitment_to
from games.engine.game import Outcome
from games.engine.moves import Command
from games.engine.standings import places
from games.engine.view import view_of
from games.models import Move
from games.models.clock import to_ms
from games.selectors.server_moves import bot_turn
from games.selectors.snapshots import Revision, Snapshot


def game_json(snapshot: Snapshot, viewer: int | None) -> GameJson:
    game, table, view = snapshot.game, snapshot.table, view_of(snapshot.table, viewer)
    assert snapshot.receipt is not None
    placed = places(table) if table.status == "finished" else None
    history = games.seen.History(
        snapshot.head.seq, to_ms(game.created_at), table.at, snapshot.last_move, placed
    )
    players = {seat: person._asdict() for seat, person in snapshot.people.items()}
    bot = bot_turn(table) if view.uno_window else None
    answer = games.seen.game_json(str(game.id), view, history, players, bot)
    # Only what a server alone has belongs here, since a simulated game lacks it.
    answer |= {
        "visibility": game.visibility,
        "reserved": game.reserved,
        "invite_code": None if viewer is None else game.invite_code,
        "rated": game.rated and view.round > 0,
        "commitment": commitment_to(snapshot.seed),
        "seed": snapshot.seed.hex() if table.over else None,
        "receipt": snapshot.receipt._asdict(),
    }
    return cast(GameJson, answer)


def etag(game_id: UUID, seen: Revision) -> str:
    """Tag a Game by its `seq` and its players' names. It changes only with those public facts."""
    facts = repr((str(game_id), *seen))
    return f'"{hashlib.sha256(facts.encode()).hexdigest()[:32]}"'


def invite_json(snapshot: Snapshot) -> InviteJson:
    game = game_json(snapshot, None)
    return cast(
        InviteJson, {name: it for name, it in game.items() if name in InviteJson.__annotations__}
    )


def past_move_json(seq: int, command: Command) -> PastMoveJson:
    return cast(PastMoveJson, games.seen.past_move_json(seq, command))


def event_json(link: Link, viewer: int | None) -> EventJson:
    return cast(EventJson, games.seen.event_json(link, viewer))


def proof_json(
    chain: Chain, link: Link, move: Move | Outcome | None, viewer: int | None
) -> ProofJson:
    has_seal = viewer is not None and str(viewer) in link.private
    return {
        "hash": link.hash,
        "seals": chain.seals(link.seq, link.private),
        "salt": chain.salt(link.seq, str(viewer)) if has_seal else None,
        "move": move.command.to_json() if move else None,
    }
