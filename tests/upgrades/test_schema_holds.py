"""A client written against a stored schema keeps working. Add one at each release; edit none."""

import copy
import json
from pathlib import Path

import pytest

from tests.support.openapi import schema

STORED = sorted(Path(__file__).parent.glob("openapi-*.json"))


def newly_stated(path):
    """Bounds that the release enforced but its schema left out. Stating them breaks nobody."""
    name = path.stem.replace("openapi", "newly-stated-since")
    return set(path.with_name(f"{name}.txt").read_text().splitlines())


def breaks(old, new):
    def resolved(node, document):
        while "$ref" in node or "allOf" in node:
            rest = {name: value for name, value in node.items() if name not in ("$ref", "allOf")}
            name = node.get("$ref", "").rpartition("/")[2]
            node = {
                **(document["components"]["schemas"][name] if name else node["allOf"][0]),
                **rest,
            }
        return node

    def compare(was, now, where, sent):
        """A client may send all that it could, and gets all that it was promised."""
        was, now = resolved(was, old), resolved(now, new)
        wide, narrow = (now, was) if sent else (was, now)
        if (was.get("type"), was.get("format")) != (now.get("type"), now.get("format")):
            yield f"{where} has another type"
        if narrow.get("nullable") and not wide.get("nullable"):
            yield f"{where} changed in whether it may be null"
        for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
            yield f"{where}.{name} changed in whether it is required"
        if sent:
            for limit in ("maximum", "maxLength", "maxItems"):
                if now.get(limit, float("inf")) < was.get(limit, float("inf")):
                    yield f"{where} has a lower {limit}"
            for limit in ("minimum", "minLength", "minItems"):
                if now.get(limit, float("-inf")) > was.get(limit, float("-inf")):
                    yield f"{where} has a higher {limit}"
            if now.get("pattern") not in (None, was.get("pattern")):
                yield f"{where} has another pattern"
            if "enum" in now and not set(was.get("enum", [None])) <= set(now["enum"]):
                yield f"{where} takes fewer values"
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from compare(field, now["properties"][name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name} is gone"
        if "items" in was and "items" in now:
            yield from compare(was["items"], now["items"], f"{where}[]", sent)

    def parts(operation):
        """Its parameters and bodies, each as a schema that is sent or received."""
        parameters = operation.get("parameters", ())
        required = [it["name"] for it in parameters if it.get("required")]
        found = {
            "parameters": (
                {
                    "properties": {it["name"]: it["schema"] for it in parameters},
                    "required": required,
                },
                True,
            )
        }
        for status, body in {
            "body": operation.get("requestBody", {}),
            **operation["responses"],
        }.items():
            for media_type, content in body.get("content", {}).items():
                found[f"{status} {media_type}"] = content["schema"], status == "body"
        return found

    for path, operations in old["paths"].items():
        for method, was in operations.items():
            now, name = new["paths"].get(path, {}).get(method), was["operationId"]
            if not now or now["operationId"] != name or now.get("security") != was.get("security"):
                yield f"{name} is gone, or needs another sign-in"
                continue
            for part, (node, sent) in parts(was).items():
                if part in parts(now):
                    yield from compare(node, parts(now)[part][0], f"{name} {part}", sent)
                # A client loses nothing by a refusal that is no longer given.
                elif not part.startswith("4"):
                    yield f"{name} {part} is gone"


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_nothing_breaks_a_stored_schema(path):
    found = breaks(json.loads(path.read_text()), schema())
    assert {it.replace(" body application/json", "") for it in found} == newly_stated(path)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "change",
    [
        lambda paths, shapes: paths.pop("/api/v1/lobby"),
        lambda paths, shapes: paths["/api/v1/lobby"]["get"]["parameters"].pop(),
        lambda paths, shapes: shapes["Me"]["properties"].pop("hand"),
        lambda paths, shapes: shapes["Game"]["required"].remove("seq"),
        lambda paths, shapes: shapes["Seat"]["properties"]["score"].update(nullable=True),
        lambda paths, shapes: shapes["Event"]["properties"]["seq"].update(type="string"),
        lambda paths, shapes: shapes["NewGame"]["required"].append("rules"),
        lambda paths, shapes: shapes["NewGame"]["properties"]["seats"].update(maximum=8),
    ],
)
def test_a_breaking_change_is_noticed(change):
    changed = copy.deepcopy(schema())
    change(changed["paths"], changed["components"]["schemas"])
    assert STORED and list(breaks(schema(), changed))
