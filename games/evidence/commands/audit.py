"""`audit`: replays every stored game. Exit 1 if any differs from its moves or the log."""

import json

from games.audit.files import Unreadable
from games.commands.evidence import keys_in
from games.commands.progress import progress
from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import database


def run_audit(folder: DataFolder, keys_path: str | None, as_json: bool) -> int:
    try:
        given_keys = keys_in(keys_path) if keys_path else None
    except Unreadable as unreadable:
        raise Failure(str(unreadable)) from None

    with database(folder):
        from games.evidence.log.checking import fault_in_tree
        from games.evidence.stored_games import all_game_ids, fault_in
        from games.store.models import Game
        from games.store.signing import used_keys

        games = faulty = 0
        with progress("Auditing", Game.objects.count()) as done:
            for games, game_id in enumerate(all_game_ids(), start=1):
                if wrong := fault_in(game_id, given_keys or used_keys()):
                    faulty += 1
                    found = {"game": str(game_id), "seq": wrong.seq, "reason": wrong.reason}
                    print(json.dumps(found) if as_json else f"Game {game_id}, {wrong}")
                done(games)
        log_fault = fault_in_tree()
    if as_json:
        print(json.dumps({"games": games, "faulty": faulty, "log_fault": log_fault}))
    else:
        print(f"Games replayed: {games}. Games that differ from their moves or the log: {faulty}.")
        print(f"The log is damaged. {log_fault}" if log_fault else "The log's hashes are right.")
    return 1 if faulty or log_fault else 0
