"""Finding the parts of the features that `settings.FEATURES` lists.

A feature is a package. Each of these modules is imported, if it has one:

- `models`, its tables, and `admin`, its pages for moderators;
- `hooks`, with its receivers of signals, its part of the export, its pruning and its metrics;
- `routes`, a module or a package of them, by a `web` process;
- `jobs`, with its tasks and what it has the scheduler do, by a worker and the scheduler;
- `restoring`, with what it does to a restored database, by `restore`;
- `checks`, with what it has `doctor` try.
"""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from django.conf import settings


def load(part: str, within: str = "") -> None:
    """Import this part of every feature whose name begins with `within`."""
    for name in (f"{it}.{part}" for it in settings.FEATURES if it.startswith(within)):
        if find_spec(name):
            for inner in iter_modules(getattr(import_module(name), "__path__", ())):
                import_module(f"{name}.{inner.name}")
