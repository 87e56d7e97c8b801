"""Reading a setting: from the environment, or else from the data folder that `serve` keeps."""

import os
import re
from difflib import SequenceMatcher, get_close_matches
from email.utils import formataddr, parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder

# The settings that have been asked for, and those that only a command reads.
_names = {"UNO_DATA_DIR", "UNO_POSTGRES_BIN"}


def refuse_near_misses() -> None:
    """Raise if a variable looks like a setting that is not set. Call it when all have been read."""
    unset = [name for name in _names if not os.environ.get(name, "").strip()]
    for given in sorted(os.environ.keys() - _names):
        if meant := _meant_by(given.strip().upper().replace("-", "_"), unset):
            raise Failure(f"{given} is not a setting; did you mean {meant}?")


def _meant_by(typed: str, unset: list[str]) -> str | None:
    if typed.removeprefix("UNO_") in unset:
        return typed.removeprefix("UNO_")
    for name in set(get_close_matches(typed, _names, 1, cutoff=0.85)).intersection(unset):
        same = sum(it.size for it in SequenceMatcher(None, typed, name).get_matching_blocks())
        # With no prefix it may be another program's, such as DATABASE_USER, so one slip is all.
        if typed.startswith("UNO") or same >= max(len(typed), len(name)) - 1:
            return name
    return None


def text(name: str, default: str = "") -> str:
    _names.add(name)
    given = os.environ.get(name, "").strip()
    return given or DataFolder.chosen().saved_settings().get(name) or default


def set_default(name: str, value: str) -> None:
    """Give a setting a value if it has none, for this process and those that it starts."""
    os.environ[name] = text(name, value)


def number(name: str, default: int, low: int, high: int) -> int:
    given = text(name, str(default))
    whole = re.fullmatch(r"(\d{1,18})(\.0*)?", given)
    if not whole or not low <= int(whole[1]) <= high:
        raise Failure(f"{name} must be a whole number from {low} to {high}, not {given!r}")
    return int(whole[1])


def word(name: str, default: str, *others: str) -> str:
    if (given := text(name, default).lower()) not in (default, *others):
        raise Failure(f"{name} must be one of {', '.join((default, *others))}, not {given!r}")
    return given


def key(name: str) -> bytes:
    given = text(name)
    if given and not re.fullmatch("[0-9a-fA-F]{64}", given):
        raise Failure(f"{name} must be 64 hex digits; `rotate-key --print` makes one")
    return bytes.fromhex(given)


def url(name: str, *schemes: str, default: str = "") -> str:
    given = text(name, default)
    if given and given.partition("://")[0] not in schemes:
        # Not quoted, as it may hold a password.
        raise Failure(f"{name} must be a URL that starts with {':// or '.join(schemes)}://")
    return given


def origin(name: str) -> str:
    """Read a site's address, in the form that browsers send it."""
    if not (given := url(name, "https", "http").lower().rstrip("/")):
        return ""
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", given):
        raise Failure(f"{name} must be like https://uno.example.org, in ASCII and with no path")
    return given.removesuffix(":443" if given.startswith("https") else ":80")


def hosts(name: str, public_url: str) -> list[str]:
    """Read the names that the server answers to. Its public one and loopback's are among them."""
    given = text(name).lower().replace(",", " ").split()
    if any("/" in it for it in given):
        raise Failure(f"{name} must list names such as uno.example.org, and no URL")
    public = [urlsplit(public_url).netloc] if public_url else []
    named = [re.sub(r":\d+$", "", it) for it in (*given, *public)]
    return [*named, "localhost", "127.0.0.1", "[::1]"] if named and "*" not in named else ["*"]


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    if text(name).lower() == "none":
        return []
    try:
        return [ip_network(it, strict=False) for it in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise Failure(f"{name} must list networks such as 10.0.0.0/8: {error}") from None


def file(name: str, needs: tuple[str, ...] = ()) -> str:
    given = text(name)
    if given and not os.access(given, os.R_OK):
        raise Failure(f"{name} must name a file that can be read, not {given!r}")
    if given and (missing := [other for other in needs if not text(other)]):
        raise Failure(f"{name} also needs {' and '.join(missing)}")
    return given


def lines(name: str) -> tuple[str, ...]:
    """Read the file that a setting names, without its blank lines and `#` comments."""
    if not (path := file(name)):
        return ()
    try:
        found = map(str.strip, Path(path).read_text("utf-8-sig").splitlines())
    except (OSError, UnicodeError) as error:
        raise Failure(f"{name} must name a text file in UTF-8: {error}") from None
    return tuple(line for line in found if line and not line.startswith("#"))


def smtp(name: str) -> dict[str, Any]:
    """Read a mail server's URL as Django's `EMAIL_` settings."""
    usual_ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    if not (given := url(name, *usual_ports)):
        return {}
    try:
        found: dict[str, Any] = environ.Env.email_url_config(given)
    except ValueError:
        found = {}
    if not found.get("EMAIL_HOST"):
        raise Failure(f"{name} must be like smtp+tls://user:password@host:587, with %-escapes")
    return {**found, "EMAIL_PORT": found["EMAIL_PORT"] or usual_ports[urlsplit(given).scheme]}


def sender(name: str, title: str, public_url: str) -> str:
    """Read whom mail is from. By default it is `noreply` at the server's own host."""
    given = text(name, f"noreply@{urlsplit(public_url).hostname or 'localhost'}")
    own_title, address = parseaddr(given)
    if not re.fullmatch(r"[!-~]+@[!-~]+", address):
        raise Failure(f"{name} must be an email address in ASCII, not {given!r}")
    return formataddr((own_title or title, address))
