"""The cookie that gives a browser its tokens back."""

import pytest


def restored(user):
    return [(it["account"]["id"], it["token"]) for it in user.post("/sessions")["results"]]


def test_the_cookie_restores_the_tokens_that_still_work_and_none_is_fresh(nobody, ada, bob, cat):
    assert restored(nobody) == []
    ada.post("/me/recovery-code")
    tokens = [it.token for it in (bob, cat, ada)]
    nobody.ok("PUT", "/sessions", {"tokens": tokens})
    cat.ok("DELETE", "/me")

    assert restored(nobody) == [(bob.id, bob.token), (ada.id, ada.token)]
    assert ada.call("DELETE", "/me").refusal == (403, "proof_needed")
    assert nobody.call("GET", "/me").status == 401
    nobody.ok("PUT", "/sessions", {"tokens": []})
    assert restored(nobody) == []
    assert nobody.call("PUT", "/sessions", {"tokens": ["a; Domain=example.org"]}).status == 400


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_no_script_and_no_other_path_gets_the_cookie(client, ada, scheme):
    body, origin = {"tokens": [ada.token]}, {"Origin": f"{scheme}://testserver"}
    (cookie,) = client.put(
        "/api/v1/sessions", body, "application/json", headers=origin
    ).cookies.values()
    said = [cookie[it] for it in ("httponly", "samesite", "path", "max-age")]
    assert said == [True, "Strict", "/api/v1/sessions", 400 * 86400]
    assert bool(cookie["secure"]) == (scheme == "https")


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://testserver"},
        {"Origin": "http://testserver:8080"},
        {"Origin": "null"},
    ],
)
def test_no_other_site_can_set_or_use_it(nobody, ada, bob, headers):
    nobody.ok("PUT", "/sessions", {"tokens": [ada.token]})
    for method, body in (("POST", {}), ("PUT", {"tokens": [bob.token]})):
        assert nobody.call(method, "/sessions", body, headers=headers).status == 403
    assert restored(nobody) == [(ada.id, ada.token)]
