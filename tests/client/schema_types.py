"""Prints the client package's `schema.ts`, for `scripts/client-types`."""

import json
import subprocess
from pathlib import Path

import django

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "games/static/games/client"
_HEADING = "// Generated from the strict schema by scripts/client-types."


def typescript(strict):
    """Give a type for each component, and `Routes`, which has what each route takes and gives."""
    components = strict["components"]["schemas"]
    # These two are spelled out wherever they are used.
    played = components["PlayMove"]["properties"]
    words = {"CardName": played["card"]["enum"], "Color": played["color"]["enum"]}
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1')}": _route(operation)
        for path, operations in strict["paths"].items()
        for method, operation in operations.items()
    }
    # The generator declares only what this one leads to.
    whole = _object({name.lower(): {"$ref": f"#/$defs/{name}"} for name in ("Routes", "Problem")})
    definitions = {**components, "Routes": _object(routes)}
    document = _with_names({"title": "Api", **whole, "$defs": definitions}, words)
    document["$defs"] |= {name: {"enum": values} for name, values in words.items()}
    options = ["--maxItems=-1", f"--bannerComment={_HEADING}"]
    text = json.dumps(document).replace("#/components/schemas/", "#/$defs/")
    command = [ROOT / "node_modules/.bin/json2ts", *options]
    return subprocess.check_output(command, input=text, text=True)


def _object(properties, optional=()):
    required = [name for name in properties if name not in optional]
    closed = {"type": "object", "additionalProperties": False}
    return {**closed, "properties": properties, "required": required}


def _route(operation):
    parts, optional = {}, set()
    for place in ("path", "query"):
        if given := [it for it in operation.get("parameters", ()) if it["in"] == place]:
            absent = [it["name"] for it in given if not it.get("required")]
            parts[place] = _object({it["name"]: _described(it) for it in given}, absent)
            optional |= {place} if len(absent) == len(given) else set()
    if body := operation.get("requestBody"):
        parts["body"] = body["content"]["application/json"]["schema"]
        optional |= set() if body.get("required") else {"body"}
    success = next(it for status, it in operation["responses"].items() if status.startswith("2"))
    if "content" not in success:
        parts["answer"] = {"type": "null"}
    elif answer := success["content"].get("application/json"):
        parts["answer"] = answer["schema"]
    if not all(operation.get("security") or [{}]):
        parts["open"] = {"const": True}
    return {**_object(parts, optional), "description": operation["summary"]}


def _described(parameter):
    about = {"description": parameter["description"]} if "description" in parameter else {}
    return {**parameter["schema"], **about}


def _with_names(node, words):
    """Refer to the lists of words by name, and move each note off the reference that it is on."""
    if isinstance(node, list):
        return [_with_names(it, words) for it in node]
    if not isinstance(node, dict):
        return node
    node = {name: _with_names(it, words) for name, it in node.items()}
    named = [f"#/$defs/{name}" for name, values in words.items() if node.get("enum") == values]
    if reference := named[0] if named else node.get("$ref"):
        # The generator would declare the type again for each note.
        about = {"description": node["description"]} if "description" in node else {}
        return {"allOf": [{"$ref": reference}], **about}
    return node


if __name__ == "__main__":
    django.setup()
    from tests.support.openapi import strict_schema

    print(typescript(strict_schema()), end="")
