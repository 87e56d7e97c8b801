"""How the page and its files are served. These need no browser."""

import gzip
import re
import shutil

import pytest

from games.web import assets


def addresses_in_page(client):
    return re.findall(r'"(/client/[^"]+)"', client.get("/").text)


def test_the_page_allows_nothing_inline_or_from_elsewhere(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "require-trusted-types-for 'script'" in policy
    assert not re.search("unsafe|http|data:|[*]", policy)


@pytest.mark.thorough
def test_files_are_cached_for_good_and_any_change_moves_them_all(client, tmp_path, monkeypatch):
    before = addresses_in_page(client)
    for address in before:
        plain, packed = client.get(address), client.get(address, HTTP_ACCEPT_ENCODING="gzip")
        assert "immutable" in plain["Cache-Control"]
        assert gzip.decompress(packed.content) == plain.content

    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "copy"))
    assert addresses_in_page(client) == before
    (assets.FOLDER / "ui" / "words.mjs").write_text("// upgraded")
    after = addresses_in_page(client)
    assert before and not set(after) & set(before)
    assert [client.get(it[0]).status_code for it in (after, before)] == [200, 404]
    assert client.get("/")["Cache-Control"] == "no-cache"


def test_only_the_clients_files_are_served(client):
    folder = addresses_in_page(client)[0].rsplit("/", 1)[0]
    assert client.get("/favicon.ico").url == f"{folder}/icon.svg"
    assert client.get(f"{folder}/main.mjs").status_code == 200
    assert client.get(f"{folder}/../../web/views.py").status_code == 404


def test_the_service_worker_changes_with_any_file_and_is_never_cached(
    client, tmp_path, monkeypatch
):
    before = client.get("/service-worker.js")
    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "copy"))
    (assets.FOLDER / "ui" / "words.mjs").write_text("// upgraded")
    assert client.get("/service-worker.js").content != before.content
    assert before["Cache-Control"] == "no-cache"
