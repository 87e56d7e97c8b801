"""The strict schema: the default one's operations, in OpenAPI 3.1, with the narrowest types."""

from copy import deepcopy
from typing import Any

from unoserver.reading import Json
from unoserver.rest.routes import ROUTES, Route
from unoserver.rest.schema import Opaque, ProblemJson, codes_of
from unoserver.rest.strict_components import Components

# No route declares these, though any request can meet them.
_OTHER_CODES = ("method_not_allowed", "server_error")


def made_strict(default: Json) -> Json:
    document, components = deepcopy(default), Components()
    routes = {route.name: route for methods in ROUTES.values() for route in methods.values()}
    operations = [
        (operation, routes[operation["operationId"]])
        for path in document["paths"].values()
        for operation in path.values()
    ]
    for operation, route in operations:
        _type_answers(operation["responses"], route, components)
    # Bodies come last, so that a shape that is also answered has no null that an answer lacks.
    for operation, route in operations:
        if "requestBody" in operation:
            _set_schema(operation["requestBody"], components.describe(route.body, sent=True))

    codes = {it for route in routes.values() for it in " ".join(codes_of(route).values()).split()}
    components.schemas["ErrorCode"] = {"type": "string", "enum": sorted({*codes, *_OTHER_CODES})}
    document["components"]["schemas"] = dict(sorted(components.schemas.items()))
    return {**document, "openapi": "3.1.0"}


def _type_answers(responses: Json, route: Route, components: Components) -> None:
    for key, answer in route.answers.items():
        kind = answer.strictly if isinstance(answer, Opaque) else answer
        if isinstance(kind, type):
            status = key[0] if isinstance(key, tuple) else key
            _set_schema(responses[str(status)], components.describe(kind))
    for status, codes in codes_of(route).items():
        code = {"type": "string", "enum": codes.split()}
        narrowed = {"type": "object", "properties": {"code": code}}
        _set_schema(responses[str(status)], {"allOf": [components.describe(ProblemJson), narrowed]})


def _set_schema(message: Any, schema: Json) -> None:
    for media in message["content"].values():
        media["schema"] = schema
