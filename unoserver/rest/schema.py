"""Describing a route in the OpenAPI schema, with every error that it can give."""

import re
from typing import Annotated, Any, NotRequired, TypedDict, is_typeddict

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from unoserver.reading import Refined, Shape, Strictly, Time
from unoserver.rest.components import serializer_of
from unoserver.rest.problems import PROBLEM_JSON
from unoserver.rest.routes import ROUTES, Route
from unoserver.rest.strict_components import reference

_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A new random value, such as a UUID, for each thing that you mean to do. "
    "Sent again with the same request, it gets the first answer and changes nothing.",
)


ERROR_CODE = Strictly(reference("ErrorCode"))


class Opaque(OpenApiResponse):
    """An answer that generated clients should leave unread, so only the strict schema types it.

    Of a stream or of lines, `strictly` is the type of one message or line.
    """

    def __init__(self, loosely: Any, about: str, strictly: type) -> None:
        super().__init__(loosely, about)
        self.strictly = strictly


class ProblemJson(TypedDict):
    """An error (RFC 9457). With a 4xx, the request changed nothing."""

    title: str
    status: int
    code: Annotated[str, "Stable, for programs. More codes may be added.", ERROR_CODE]
    detail: Annotated[str, "A sentence that a player could be shown."]
    seq: NotRequired[Annotated[int, "With `stale_state`: the current one."]]
    until: NotRequired[Annotated[Time, "With `banned`: when it ends."]]
    reason: NotRequired[
        Annotated[
            str,
            "With `banned`: why. With `not_found`, for a game that I could once see: `started`, "
            "`cancelled`, `removed`, `withdrawn`, `declined`, `left` or `blocked`.",
        ]
    ]
    ways: NotRequired[
        Annotated[list[str], "With `proof_needed`: the account's ways in, as `getProof` has them."]
    ]
    errors: NotRequired[
        Annotated[
            dict[str, list[str]],
            "With `invalid_request`: causes by field, such as `rules.hand_size`.",
        ]
    ]


def described(route: Route) -> Any:
    """Make the decorator that tells drf-spectacular of a route."""
    in_path = re.findall(r"<\w+:(\w+)>", route.path)
    answers = {
        key: serializer_of(it) if is_typeddict(it) else it for key, it in route.answers.items()
    }
    body = route.body.first if isinstance(route.body, Refined) else route.body
    # With no token needed, one may still be taken.
    open_to_all: Any = [{"bearerToken": []}, {}] if route.authentication else []
    return extend_schema(
        operation_id=route.name,
        summary=route.summary.removesuffix("."),
        description=route.description,
        tags=[route.tag],
        auth=None if route.signed_in else open_to_all,
        request=serializer_of(body) if isinstance(body, Shape) else None,
        parameters=[
            *(OpenApiParameter(name, str, OpenApiParameter.PATH) for name in in_path),
            *filter(None, [route.query]),
            *route.headers,
            *[_IDEMPOTENCY_KEY] * (route.method == "POST"),
        ],
        responses={**answers, **_problems(codes_of(route))},
        extensions={"x-scope": route.scope} if route.signed_in else None,
    )


def codes_of(route: Route) -> dict[int, str]:
    """List the codes with which a route can be refused, by status."""
    codes = {400: "invalid_request", 429: "rate_limited", 503: "unavailable", **route.refusals}
    if "<" in route.path:
        codes[404] = "not_found"
    if route.signed_in:
        codes[401] = "not_authenticated"
        by_scope = ["not_allowed"] * (route.scope != "read")
        own = f"{codes.get(403, '')} {route.guard.codes if route.guard else ''}".split()
        by_ban = ["banned"] * (not route.despite_ban)
        codes[403] = " ".join(dict.fromkeys([*own, *by_scope, *by_ban]))
    if route.body or route.method == "POST":
        codes[408], codes[413] = "request_timeout", "too_large"
    if route.method == "POST":
        codes[422] = "idempotency_key_reused"
    return codes


def _problems(codes: dict[int, str]) -> dict[tuple[int, str], OpenApiResponse]:
    return {
        (status, PROBLEM_JSON): OpenApiResponse(
            serializer_of(ProblemJson), ", ".join(f"`{code}`" for code in codes[status].split())
        )
        for status in sorted(codes)
    }


def describe_strict_bodies(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Add to the schema what holds for every body: null is absent, and no other field is taken.

    A shape that is also answered is left as it is, since answers may gain fields.
    """
    shapes = result["components"]["schemas"]
    operations = [it for path in result["paths"].values() for it in path.values()]

    def reached(start: object) -> set[str]:
        names = set(re.findall(r"#/components/schemas/(\w+)", str(start)))
        return names.union(*(reached(shapes[name]) for name in names))

    answered = reached([it["responses"] for it in operations])
    for name in reached([it.get("requestBody") for it in operations]) - answered:
        shape = shapes[name]
        shape["additionalProperties"] = False
        for field in shape.get("properties", {}).keys() - set(shape.get("required", ())):
            was = shape["properties"][field]
            shape["properties"][field] = {
                **({"allOf": [was]} if "$ref" in was else was),
                "nullable": True,
            }
    return result


def add_examples(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Give each body its examples. Without one, `/docs` makes up a body of every field at once."""
    routes = {route.name: route for methods in ROUTES.values() for route in methods.values()}
    for operation in (it for path in result["paths"].values() for it in path.values()):
        bodies = routes[operation["operationId"]].examples or {"With no fields": {}}
        for media in operation.get("requestBody", {}).get("content", {}).values():
            media["examples"] = {
                f"example{place}": {"summary": title, "value": body}
                for place, (title, body) in enumerate(bodies.items(), start=1)
            }
    return result
