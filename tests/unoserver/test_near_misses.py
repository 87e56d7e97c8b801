import pytest

from unoserver.failure import Failure
from unoserver.roles import check_settings


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("UNO_PUBLC_URL", "UNO_PUBLIC_URL"),
        ("uno_public_url", "UNO_PUBLIC_URL"),
        ("UN0_PUBLIC_URL", "UNO_PUBLIC_URL"),
        ("UNO_TRUSTED_PROXY", "UNO_TRUSTED_PROXIES"),
        ("UNO_EMAIL_URL", "EMAIL_URL"),
        ("EMAIL_ULR", "EMAIL_URL"),
        ("DATABSE_URL", "DATABASE_URL"),
    ],
)
def test_a_near_miss_stops_the_start_and_names_the_setting(monkeypatch, given, meant):
    monkeypatch.delenv("DATABASE_URL")
    monkeypatch.setenv(given, "x")
    with pytest.raises(Failure, match=f"{given} is not a setting; did you mean {meant}"):
        check_settings()


def test_other_programs_variables_are_left_alone(monkeypatch):
    monkeypatch.delenv("DATABASE_URL")
    others = "DATABASE_USER DATABASE_URL_2 EMAIL_USER PUBLIC_URL SECRET_KEY LOG_LEVEL UNO_TOKEN"
    # Kubernetes sets these for a service.
    for name in (*others.split(), "UNO_PORT", "UNO_WEB_PORT", "UNO_SERVICE_HOST"):
        monkeypatch.setenv(name, "x")
    assert check_settings()["UNO_PUBLIC_URL"] == ""
