from games.moderation.models import REASONS
from games.moderation.reports import ReportJson, report, report_json
from games.store.idempotency import FIRST_ANSWER
from players import limits
from players.authentication import player_of
from unoserver.reading import Json, Shape, String, Word
from unoserver.rest.bodies import Id
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

REPORTS = limits.Rate("reports", 20, 3600)
REPORTS_BY_ADDRESS = limits.Rate("reports from this address", 200, 3600, by_address=True)

_NEW_REPORT = Shape(
    "NewReport",
    {"player": Id(), "game": Id(), "reason": Word(REASONS), "text": String(2000, shortest=0)},
    required=("player", "reason"),
    notes={
        "player": "The id of the player to report.",
        "game": "The game in which it happened.",
        "text": "For the moderators.",
    },
)


@Route(
    "POST reports",
    "people",
    {201: ReportJson},
    body=_NEW_REPORT,
    examples={"For a name": {"player": "<another player's id>", "reason": "name"}},
    rates=[REPORTS, REPORTS_BY_ADDRESS],
    repeats=FIRST_ANSWER,
)
def report_player(request: Request, body: Json) -> ReportJson:
    """Report a player to the moderators.

    The player is never told who reported them. A report does not block them.
    """
    return report_json(report(player_of(request), **body))
