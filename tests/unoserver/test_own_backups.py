"""The backups that `serve` takes by itself, of the tests' own database."""

import io
import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection

from unoserver.failure import Failure
from unoserver.local import archive, own_backups
from unoserver.local.data_folder import DataFolder

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backups(tmp_path, settings, monkeypatch, postgres_url):
    name = connection.settings_dict["NAME"]
    settings.UNO_LISTEN_DATABASE_URL = f"{postgres_url.rpartition('/')[0]}/{name}"
    monkeypatch.setenv("UNO_SECRET_KEY", "secret")
    monkeypatch.setattr(own_backups, "_YOUNGEST", timedelta())
    (tmp_path / "backups").mkdir()
    return own_backups.OwnBackups(DataFolder(tmp_path))


def plant(tmp_path, kind, *days_ago):
    times = [datetime.now(UTC) - timedelta(days=it) for it in days_ago]
    planted = [tmp_path / "backups" / f"{kind}-{it:%Y-%m-%dT%H%M%SZ}.tar" for it in times]
    for path in planted:
        path.touch()
    return planted


def kept(tmp_path):
    return sorted((tmp_path / "backups").iterdir())


def test_it_takes_one_a_day_keeps_three_and_none_past_fourteen_days(backups, tmp_path):
    _, upgrade = plant(tmp_path, "before-upgrade", 15, 13)
    _, *dailies = plant(tmp_path, "daily", 4, 3, 1.01)
    (tmp_path / "backups" / ".daily-half.tar.1.draft").touch()
    for _ in range(2):
        backups.do_what_is_due()
    *old, new = kept(tmp_path)
    assert old == [upgrade, *dailies]
    with new.open("rb") as file:
        assert archive.unpack(file, "it", io.BytesIO())[0].during_play


def test_a_full_disk_costs_the_older_ones_and_never_the_last(backups, tmp_path, monkeypatch):
    *_, last = plant(tmp_path, "daily", 4, 3, 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**28))
    with pytest.raises(Failure, match="MB of disk"):
        backups.do_what_is_due()
    with pytest.raises(Failure, match="nothing was migrated"):
        backups.before_upgrade()
    assert kept(tmp_path) == [last]


def test_an_upgrade_that_keeps_failing_keeps_the_backup_from_before_it(backups, tmp_path):
    first, _ = plant(tmp_path, "before-upgrade", 0.2, 0.1)
    backups.before_upgrade()
    oldest, newest = kept(tmp_path)
    assert oldest == first and newest.stat().st_size


def test_turned_off_it_only_deletes_what_is_too_old(backups, tmp_path, settings):
    settings.UNO_KEEP_BACKUPS = 0
    _, young = plant(tmp_path, "daily", 15, 2)
    backups.before_upgrade()
    backups.do_what_is_due()
    assert kept(tmp_path) == [young]
