"""The benchmark of growth finds, for nearly every route, a request that the route takes."""

import pytest

from benchmarks.growth import requests, scene

# Each needs a mail server, a push service or a provider, and is timed as it refuses.
REFUSED = {
    *("POST me/identities", "DELETE me/identities", "GET sign-in-methods/*"),
    *("POST start-over-cancellations", "POST password-resets", "POST email-confirmations"),
    *("PUT me/mail", "PUT me/push", "GET me/push"),
}


@pytest.mark.thorough
def test_each_route_is_timed_doing_its_work(db):
    caller = scene.make().newcomer
    scene.add_the_rest(caller)
    asked = requests.for_every_route(caller)
    assert {it for it in asked if requests.send(caller, asked[it]).status >= 300} == REFUSED
