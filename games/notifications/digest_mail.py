"""The words and headers of a digest. Like a push, it names no card."""

from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings

from games.notifications.models import MailSubscription
from games.notifications.news import News, names_in, weight
from games.notifications.notices import sentence_of
from players import mail

_TURNS = ("your_turn", "deadline_near")
_OUTCOMES = {
    "won": "You won.",
    "lost": "You lost.",
    "resigned": "You resigned.",
    "undecided": "Nobody won.",
}
_NEVER = datetime.max.replace(tzinfo=UTC)


class Digest(NamedTuple):
    subject: str
    text: str
    headers: dict[str, str]


def write(subscription: MailSubscription, waiting: list[News]) -> Digest:
    """Give each game one paragraph, with its weightiest news. The nearest deadline comes first."""
    lightest_first = sorted(waiting, key=lambda it: weight(it.notice))
    by_game = {it.notice.game_id or it.notice.pk: it for it in lightest_first}
    told = sorted(by_game.values(), key=lambda it: it.until or _NEVER)
    stop = f"{settings.UNO_PUBLIC_URL}/unsubscribe/{subscription.code}"
    footer = (
        f"You asked for these mails as {subscription.player.username}.\n"
        f"Change them: {mail.link_to('/account/notifications')}\n"
        f"Unsubscribe: {stop}\n"
    )
    headers = {"List-Unsubscribe": f"<{stop}>"}
    # One click is for https alone (RFC 8058, 3.1).
    if stop.startswith("https://"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    paragraphs = [_paragraph(news, subscription) for news in told]
    return Digest(_subject(told), "\n\n".join([*paragraphs, footer]), headers)


def _subject(told: list[News]) -> str:
    types = [news.notice.type for news in told]
    if late := types.count("deadline_near"):
        return f"your time is nearly up in {_games(late)}"
    if turns := types.count("your_turn"):
        return f"it is your turn in {_games(turns)}"
    games = sum(news.game is not None for news in told)
    return f"news of {_games(games)}" if games else "news for you"


def _games(count: int) -> str:
    return "a game" if count == 1 else f"{count} games"


def _paragraph(news: News, subscription: MailSubscription) -> str:
    lines = [sentence_of(news.notice)]
    if news.notice.type == "game_over" and news.game and news.game.results:
        seat = news.game.seat_of_id(news.notice.player_id)
        lines += [] if seat is None else [_OUTCOMES[news.game.results[seat].outcome]]
    if subscription.names and (names := names_in(news)):
        lines.append(f"With {names}")
    if news.until and news.notice.type in _TURNS:
        zone = ZoneInfo(subscription.zone_name)
        by = news.until.astimezone(zone)
        lines.append(f"Move by {by:%A} {by.day} {by:%B, %H:%M} ({zone.key}).")
    elsewhere = f"/tournaments/{news.notice.tournament}" if news.notice.tournament else "/"
    screen = f"/games/{news.game.id}" if news.game else elsewhere
    return "\n".join([*lines, str(mail.link_to(screen))])
