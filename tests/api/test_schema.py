import json
import re

import pytest
from django.core.management import call_command

from tests.support.openapi import check_answer, schema


def operations():
    return [operation for path in schema()["paths"].values() for operation in path.values()]


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")


@pytest.mark.parametrize("path", ["/api/v1/schema", "/api/v1/schema/"])
def test_anyone_may_read_it(client, path):
    assert json.loads(client.get(path).content) == schema()


def test_it_suits_code_generators():
    assert schema()["openapi"].startswith("3.0")
    assert not re.search("oneOf|anyOf", json.dumps(schema()))
    assert '"enum"' not in json.dumps(schema()["components"])
    for operation in operations():
        assert re.fullmatch("[a-z]+([A-Z][a-z]+)+", operation["operationId"])


def test_the_check_of_every_answer_can_fail(ada):
    game = ada.post("/games", {"seats": 2})
    by_default = [{"seq": "0"}, {"draw_pile": []}, {"host": None}, {"turn_deadline": "tomorrow"}]
    for wrong in [*by_default, {"status": "wating"}, {"top_card": "red-77"}]:
        with pytest.raises(AssertionError):
            check_answer("POST", "/api/v1/games", 201, "application/json", {**game, **wrong})


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_docs_page_needs_no_outside_assets(client, path):
    assets = re.findall(r'(?:src|href)="([^"]+)"', client.get(path).text)
    assert assets
    for asset in assets:
        assert asset.startswith("/static/") and client.get(asset).status_code == 200
