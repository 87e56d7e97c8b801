"""Store what was worked out on each read: the places and outcomes of games, and players' totals.

Each batch of games is one transaction. If it is stopped, running it again counts no game twice.
No rating changes.
"""

from typing import Any
from uuid import UUID

from django.db import connection, migrations, transaction

BATCH = 2000
_THESE = "game.id BETWEEN %(first)s AND %(last)s"

# A turn that a time limit cuts short is looked at again, since its reminder now comes sooner.
ACT_BY = f"""
    WITH running AS (
        SELECT id, timestamptz 'epoch' + (state ->> 'ends_at')::bigint * interval '1 ms' AS ends_at
        FROM games_game game WHERE {_THESE} AND turn_deadline IS NOT NULL
    )
    UPDATE games_game game SET
        act_by = least(turn_deadline, ends_at),
        due_at = CASE WHEN ends_at < turn_deadline THEN least(due_at, uno_now()) ELSE due_at END
    FROM running WHERE running.id = game.id
"""

# The places are those that these games have always shown. A seat keeps the result that its player's
# record has. A bot's seat has none, nor has a deleted account's or one in a practice game.
RESULTS = f"""
    WITH seat AS (
        SELECT game.id, n, it ->> 'state' AS state, nullif(result, '') AS kept,
            it ->> 'state' IN ('resigned', 'away') AS gone,
            game.state -> 'winners' @> to_jsonb(n - 1) AS named,
            game.state -> 'winners' <> '[]' AS anyone_named,
            (it ->> 'score')::int * CASE rules ->> 'scoring' WHEN 'lowest' THEN 1 ELSE -1 END AS total
        FROM games_game game
        CROSS JOIN jsonb_array_elements(game.state -> 'seats') WITH ORDINALITY AS seats (it, n)
        LEFT JOIN games_seat ON game_id = game.id AND number = n - 1
        WHERE {_THESE} AND status = 'finished' AND places IS NULL
    ), judged AS (
        SELECT *, coalesce(
            kept = 'won',
            named AND NOT gone AND bool_or(kept = 'undecided') OVER (PARTITION BY id) IS NOT TRUE
        ) AS won
        FROM seat
    ), placed AS (
        SELECT id, n,
            rank() OVER (
                PARTITION BY id ORDER BY gone, gone OR NOT named, CASE WHEN NOT gone THEN total END
            ) AS place,
            CASE
                WHEN kept IS NOT NULL THEN kept
                WHEN state = 'resigned' THEN 'resigned'
                WHEN won THEN 'won'
                WHEN named OR (gone AND anyone_named) THEN 'lost'
                WHEN bool_or(won) OVER (PARTITION BY id) THEN 'lost'
                ELSE 'undecided'
            END AS outcome
        FROM judged
    )
    UPDATE games_game game SET places = found.places, outcomes = found.outcomes
    FROM (
        SELECT id, array_agg(place ORDER BY n) AS places, array_agg(outcome ORDER BY n) AS outcomes
        FROM placed GROUP BY id
    ) found
    WHERE found.id = game.id
"""

# The other seats are found by their key, since `ended` has no index to be joined by.
SEATS = f"""
    WITH ended AS (
        UPDATE games_seat SET
            ended_as = status, ended_at = updated_at, changed_in = game.changed_in,
            hosted = number = 0
        FROM games_game game
        WHERE game.id = game_id AND {_THESE} AND game_id BETWEEN %(first)s AND %(last)s
            AND status IN ('finished', 'cancelled') AND ended_as = ''
        RETURNING games_seat.*
    ), tallied AS (
        INSERT INTO games_tally AS kept (player_id, won, lost, resigned, undecided)
        SELECT player_id,
            count(*) FILTER (WHERE result = 'won'), count(*) FILTER (WHERE result = 'lost'),
            count(*) FILTER (WHERE result = 'resigned'),
            count(*) FILTER (WHERE result = 'undecided')
        FROM ended WHERE result <> '' GROUP BY player_id
        ON CONFLICT (player_id) DO UPDATE SET
            won = kept.won + excluded.won, lost = kept.lost + excluded.lost,
            resigned = kept.resigned + excluded.resigned,
            undecided = kept.undecided + excluded.undecided
    ), paired AS (
        INSERT INTO games_headtohead AS kept (owner_id, player_id, played, won, lost)
        SELECT mine.player_id, theirs.player_id, count(*),
            count(*) FILTER (WHERE mine.result = 'won' AND theirs.result <> 'won'),
            count(*) FILTER (WHERE mine.result <> 'won' AND theirs.result = 'won')
        FROM ended mine JOIN games_seat theirs USING (game_id)
        WHERE mine.number <> theirs.number AND mine.result <> '' GROUP BY 1, 2
        ON CONFLICT (owner_id, player_id) DO UPDATE SET
            played = kept.played + excluded.played, won = kept.won + excluded.won,
            lost = kept.lost + excluded.lost
    )
    INSERT INTO games_meeting (first_id, second_id, ended_as, ended_at, game_id, lead)
    SELECT one.player_id, other.player_id, one.ended_as, one.ended_at, game_id,
        coalesce(sign(other.rated_place - one.rated_place), 0)
    FROM ended one JOIN games_seat other USING (game_id) WHERE one.player_id < other.player_id
"""


def fill(apps: Any, schema_editor: Any) -> None:
    ids = apps.get_model("games", "Game").objects.order_by("pk").values_list("pk", flat=True)
    batch: list[UUID] = list(ids[:BATCH])
    while batch:
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in (ACT_BY, RESULTS, SEATS):
                cursor.execute(statement, {"first": batch[0], "last": batch[-1]})
        batch = list(ids.filter(pk__gt=batch[-1])[:BATCH])


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0015_stored_results")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
