"""The paths by which earlier releases offered a module, function or class that has since moved.

A program that imports one of them gets the present module, function or class itself.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

MOVED_MODULES = {
    "games.services.inbox": "games.notifications.inbox",
    "games.services.metrics": "games.selectors.metrics",
    "games.services.nudges": "games.nudges",
    "games.services.pruning": "games.scheduling.pruning",
    "games.services.pushes": "games.notifications.pushes",
    "games.services.sweep": "games.scheduling.sweep",
    "games.services.timers": "games.scheduling.due",
    "games.services.uptime": "games.scheduling.uptime",
    "unoserver.commands.audit": "games.commands.audit",
    "unoserver.commands.backup": "unoserver.local.backup",
    "unoserver.commands.database": "unoserver.local.database",
    "unoserver.commands.evidence": "games.commands.evidence",
    "unoserver.commands.keys": "games.commands.keys",
    "unoserver.commands.progress": "games.commands.progress",
    "unoserver.commands.simulate": "games.commands.simulate",
    "unoserver.commands.verdicts": "games.commands.verdicts",
    "unoserver.commands.verify": "games.commands.verify",
    "unoserver.demo.client": "games.commands.demo.client",
    "unoserver.demo.colors": "games.commands.demo.colors",
    "unoserver.demo.game": "games.commands.demo.game",
    "unoserver.errors": "unoserver.rest.problems",
    "unoserver.health": "unoserver.serving.health",
    "unoserver.middleware": "unoserver.serving.middleware",
    "unoserver.waiting": "unoserver.serving.listening",
    "unoserver.wsgi_bridge": "unoserver.serving.wsgi_bridge",
}
# Packages whose modules have all moved out.
EMPTIED_PACKAGES = {"unoserver.commands", "unoserver.demo"}
# By the module's present path: the names that it has lost, and where each is now.
MOVED_NAMES = {
    "games.api.paging": {"HorizonCursor": "games.api.paging:ChangesCursor"},
    "games.api.shapes": {
        "move_json": "games.api.moves:move_json",
        "notice_json": "games.api.inbox:notice_json",
        "push_target_json": "games.api.pushes:push_target_json",
        "time_json": "unoserver.rest.times:time_json",
    },
    "games.audit.history": {"Wrong": "games.audit.history:Discrepancy"},
    "games.audit.verify": {"Wrong": "games.audit.history:Discrepancy"},
    "games.engine.rules": {"RULES_VERSION": "games.engine.versions:RULES_VERSION"},
    "games.notifications.channel": {
        name: f"games.notifications.http:{name}"
        for name in ("error_in", "kept_client", "retry_after", "tls")
    },
    "games.notifications.pushes": {
        "MOST_WEBHOOKS": "games.notifications.targets:MOST_WEBHOOKS",
        "remove_target": "games.notifications.targets:remove_target",
        "set_target": "games.notifications.targets:set_target",
    },
    "games.scheduling.uptime": {"time_lost": "games.selectors.outages:time_lost"},
    "games.selectors.lists": {"lobby": "games.selectors.lobby:lobby"},
    "games.selectors.metrics": {
        "delivery_failed": "games.models.counters:delivery_failed",
        "timer_fired": "games.models.counters:timer_fired",
    },
    "games.selectors.snapshots": {
        "Glance": "games.selectors.snapshots:Revision",
        "glance": "games.selectors.snapshots:revision_for_token",
    },
    "games.services.invitations": {"rematch": "games.services.rematches:rematch"},
    "games.services.schedule": {"ForcedTurn": "games.selectors.server_moves:ForcedTurn"},
    "games.services.seating": {"follow": "games.services.seating:reseat"},
    "players.services": {"SIGN_UP_REPEATS_FOR": "players.repeats:REPEATS_FOR"},
}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED_MODULES:
            return ModuleSpec(name, _Moved())
        if name in EMPTIED_PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        if name in MOVED_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithMovedNames(name, spec.origin)
            return spec
        return None


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        moved = MOVED_NAMES[module.__name__]

        def find(name: str) -> object:
            if name not in moved:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(moved[name])

        vars(module)["__getattr__"] = find
        super().exec_module(module)
