"""`doctor`: tries each thing that is set up. Exit 1 if any is wrong."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from typing import Literal, NamedTuple

from django.db import DatabaseError, connection

from unoserver import features
from unoserver.checking import CHECKS, Check, Wrong
from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import direct_url
from unoserver.logs import cause_of
from unoserver.roles import check_settings, set_up_django


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "wrong", "off", "skipped"]
    detail: str


def doctor(folder: DataFolder, as_json: bool) -> int:
    findings = []
    for it in _examine(folder):
        findings.append(it)
        if not as_json:
            status = it.status.upper() if it.status == "wrong" else it.status
            print(f"{status:8}{it.check:16}{it.detail}", flush=True)
    is_well = all(it.status != "wrong" for it in findings)
    if as_json:
        print(json.dumps({"ok": is_well, "checks": [it._asdict() for it in findings]}))
    return 0 if is_well else 1


def _examine(folder: DataFolder) -> Iterator[Finding]:
    os.environ["UNO_DATA_DIR"] = str(folder.path)
    with ExitStack() as stack:
        try:
            check_settings()
        except Failure as failure:
            yield Finding("settings", "wrong", f"{failure}.")
            return
        yield Finding("settings", "ok", "Each can be read.")
        has_database = True
        try:
            stack.enter_context(direct_url(folder))
        except Failure as failure:
            has_database = False
            yield Finding("database", "wrong", f"{failure}.")
            # The rest must not find some other database by default.
            os.environ["DATABASE_URL"] = f"postgresql:///none?host={os.devnull}"
        set_up_django()
        stack.callback(connection.close)
        logging.disable()
        import_module("unoserver.local.checks")
        features.load("checks")
        for name, check in CHECKS.items():
            if has_database or name != "database":
                yield _try(name, check)


def _try(name: str, check: Check) -> Finding:
    try:
        found = check()
    except (Wrong, Failure) as wrong:
        return Finding(name, "wrong", str(wrong))
    except DatabaseError as error:
        connection.close()
        if name != "database":
            return Finding(name, "skipped", "It needs the database.")
        return Finding(name, "wrong", f"It cannot be used: {cause_of(error)}. Check DATABASE_URL.")
    return Finding(name, "ok", found) if found else Finding(name, "off", "It is not set up.")
