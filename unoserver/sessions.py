"""The admin's sessions, stored under a hash of their key, so that a backup signs nobody in."""

import hashlib
from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone


def _stored(key: str | None) -> str:
    return hashlib.sha256(str(key).encode()).hexdigest()[:40]


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        live = self.model.objects.filter(expire_date__gt=timezone.now())
        if found := live.filter(pk=_stored(self.session_key)).first():
            return self.decode(found.session_data)
        # As Django does, so that a key which a client made up is never used.
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return super().exists(_stored(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = _stored(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        super().delete(_stored(session_key or self.session_key))
