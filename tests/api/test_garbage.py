"""A request is freed as it ends. The collector, which would free it later, holds up everyone."""

import gc
import weakref

import pytest
from django.urls import resolve

from tests.support.api import seat


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    ("method", "ending", "status"), [("GET", "", 200), ("POST", "/moves", 201)]
)
def test_a_request_is_freed_with_its_answer(rf, ada, bob, no_collector, method, ending, status):
    path = "/api/v1" + seat([ada, bob], ["red-1 red-2", "red-3"], draw="blue-9") + ending
    token, view = {"Authorization": f"Bearer {ada.token}"}, resolve(path)
    request = rf.generic(method, path, '{"type": "draw"}', "application/json", headers=token)
    response = view.func(request, **view.kwargs)
    assert response.status_code == status

    both = [weakref.ref(request), weakref.ref(response)]
    del request, response
    assert [it() for it in both] == [None, None]
