"""How `bot` repeats a request, against a server that is played by the test."""

import asyncio

import httpx
import pytest

from games.commands.bot import api
from games.commands.bot.command import run_bot
from unoserver.failure import Failure

URL = "http://127.0.0.1:1"


@pytest.fixture
def answering(monkeypatch):
    """Gives an `Api` that gets these answers in turn, with its requests and its pauses."""
    requests, pauses, client = [], [], httpx.AsyncClient

    async def sleep(seconds):
        pauses.append(seconds)

    def make(*answers, url=URL):
        def answer(request):
            requests.append(request)
            if isinstance(given := answers[len(requests) - 1], Exception):
                raise given
            return given

        transport = httpx.MockTransport(answer)
        monkeypatch.setattr(httpx, "AsyncClient", lambda **it: client(**it, transport=transport))
        return api.Api(url, "token"), requests, pauses

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return make


def test_a_post_keeps_its_key_until_it_is_answered(answering):
    done = httpx.Response(201, json={"done": True})
    server, requests, pauses = answering(
        *(done, httpx.ReadError("lost"), httpx.Response(502, text="<html>")),
        *(httpx.Response(404, text="no route"), httpx.Response(429, headers={"Retry-After": "30"})),
        httpx.Response(408, json={"code": "request_timeout", "detail": "Too slow."}),
        done,
    )
    assert [asyncio.run(server.post("/x", {})) for _ in range(2)] == [{"done": True}] * 2
    first, *second = (request.headers["Idempotency-Key"] for request in requests)
    assert len(second) == 6 and len(set(second)) == 1 and first not in second
    assert pauses[-2] == 30


def test_a_stream_resumes_after_its_last_whole_message(answering):
    def stream(text):
        return httpx.Response(200, text=text, headers={"Content-Type": "text/event-stream"})

    async def two():
        messages = server.stream("/me/stream")
        return [await anext(messages), await anext(messages)]

    server, requests, _ = answering(
        stream(':\n\nid: a\ndata: {"n": 1}\n\nid: b\ndata: {"n'),
        httpx.ConnectError("refused"),
        stream('id: b\ndata: {"n": 2}\n\n'),
    )
    assert asyncio.run(two()) == [{"n": 1}, {"n": 2}]
    assert [it.headers.get("Last-Event-ID") for it in requests] == [None, "a", "a"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.ConnectError("refused"), r"No server answers at .* \(refused\)"),
        (httpx.Response(200, text="<html>"), "does not answer as a UNO server"),
        (httpx.Response(308, headers={"Location": "https://127.0.0.1"}), "to https://127.0.0.1"),
    ],
)
def test_at_the_start_a_wrong_address_is_not_waited_for(answering, monkeypatch, answer, cause):
    monkeypatch.setattr(api, "_STARTING_SECONDS", -1)
    with pytest.raises(Failure, match=cause):
        asyncio.run(answering(answer)[0].get("/me"))


@pytest.mark.parametrize("typed", [" 127.0.0.1:1/ ", f"{URL}/api/v1/", f"{URL}/#/friends"])
def test_an_address_is_read_as_it_is_pasted(typed):
    assert api.Api(typed, "token").url == URL


@pytest.mark.parametrize(
    ("function", "url", "token", "cause"),
    [
        ("hard", URL, "uno_x", "names no function"),
        ("operator:add", URL, " ", "Set UNO_TOKEN"),
        ("operator:add", URL, "uno_é", "Set UNO_TOKEN"),
        ("operator:add", "ftp://127.0.0.1", "uno_x", "--url takes"),
        ("operator:add", "127.0.0.1:99999", "uno_x", "--url takes"),
    ],
)
def test_bad_input_is_refused_before_any_request(monkeypatch, function, url, token, cause):
    monkeypatch.setenv("UNO_TOKEN", token)
    with pytest.raises(Failure, match=cause):
        run_bot(function, url)
