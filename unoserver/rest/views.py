"""Turning the routes that features have declared into Django's URL patterns and DRF's views."""

from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path, register_converter
from django.urls.converters import UUIDConverter
from rest_framework.response import Response
from rest_framework.views import APIView

from unoserver import features
from unoserver.database import readiness
from unoserver.rest import schema
from unoserver.rest.ignored import name_ignored_parameters
from unoserver.rest.requests import Request
from unoserver.rest.routes import ROUTES, Route


class AnyCaseUuid(UUIDConverter):
    # Swift prints a UUID in capitals.
    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


register_converter(AnyCaseUuid, "id")


class RoutesView(APIView):
    # The routes at one path. A docstring would end up in the schema.
    routes: dict[str, Route]

    @classmethod
    def route_for(cls, method: str | None) -> Route | None:
        return cls.routes.get("GET" if method == "HEAD" else str(method))

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Answer, and undo the cycles of references that DRF leaves behind.

        All that a request made would otherwise wait for the collector, which holds up everyone.
        """
        response = super().dispatch(request, *args, **kwargs)
        if isinstance(response, Response):
            response.render()
            del vars(response)["renderer_context"]
        self.request.parser_context.clear()
        vars(self).clear()
        return response

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        route = self.route_for(request.method)
        if route and route.authentication:
            authenticators = [route.authentication()]
        else:
            signed_in = (route or next(iter(self.routes.values()))).signed_in
            authenticators = self.get_authenticators() if signed_in else []
        made = Request(request, authenticators=authenticators)
        made.route, made.path_parts = route, kwargs
        return made

    def initial(self, request: Any, *args: Any, **kwargs: Any) -> None:
        readiness.require_version()
        super().initial(request, *args, **kwargs)

    def finalize_response(self, request: Any, response: Any, *args: Any, **kwargs: Any) -> Any:
        if route := self.route_for(request.method):
            name_ignored_parameters(request, response, route.query_names)
        return super().finalize_response(request, response, *args, **kwargs)


def _method_of(route: Route) -> Any:
    def answer(view: RoutesView, request: Request, **from_path: Any) -> HttpResponseBase:
        return route.answer(request, **from_path)

    return schema.described(route)(answer)


def url_patterns() -> list[URLPattern]:
    features.load("routes")
    # Paths are tried in order, and those of the play lane are nearly all of the traffic.
    paths = sorted(ROUTES, key=lambda it: all(one.lane != "play" for one in ROUTES[it].values()))
    patterns = []
    for address in paths:
        methods = {name.lower(): _method_of(route) for name, route in ROUTES[address].items()}
        view: Any = type("View", (RoutesView,), {"routes": ROUTES[address], **methods})
        patterns.append(path(address, view.as_view()))
    return patterns
