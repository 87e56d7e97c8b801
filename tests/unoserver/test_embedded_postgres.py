from unittest.mock import Mock

import pytest

from unoserver.local import postgres
from unoserver.local.data_folder import DataFolder


@pytest.mark.thorough
def test_it_is_given_a_valid_locale_whatever_the_shell_has(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.nonsense")
    monkeypatch.setattr(postgres, "Child", started := Mock(wraps=postgres.Child))
    folder = DataFolder(tmp_path)
    with folder.claimed(), postgres.running_postgres(folder):
        assert started.call_args.kwargs["env"]["LC_ALL"] == "C"
