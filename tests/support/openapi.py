"""Checks an answer against both OpenAPI schemas, more strictly than a client would."""

import json
import re
from functools import cache
from urllib.parse import urlsplit

from drf_spectacular.generators import SchemaGenerator
from jsonschema_rs import Draft7Validator, Draft202012Validator

from unoserver.rest.strict_schema import made_strict


@cache
def schema():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))


@cache
def strict_schema():
    return json.loads(json.dumps(made_strict(schema())))


def strict_faults(shape, value):
    """List how a value departs from a part of the strict schema, or from a component by name."""
    shape = {"$ref": f"#/components/schemas/{shape}"} if isinstance(shape, str) else shape
    return _faults(_strict_validator(json.dumps(shape)), value)


@cache
def _strict_validator(shape):
    document = {"components": strict_schema()["components"], **json.loads(shape)}
    return Draft202012Validator(document, validate_formats=False)


def _faults(validator, value):
    if validator.is_valid(value):
        return []
    return [f"{it.instance_path}: {it.message}" for it in validator.iter_errors(value)]


def closed(node):
    """OpenAPI 3.0 as JSON Schema, with no undeclared fields and with times to the second."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {name: closed(value) for name, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        node["additionalProperties"] = False
    if node.get("format") == "date-time":
        node["pattern"] = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"
    return {"anyOf": [{"type": "null"}, node]} if node.get("nullable") is True else node


@cache
def _validator(shape):
    """It is the validator in Rust, since every answer in every test goes through it."""
    document = {"components": _closed_components(), **closed(json.loads(shape))}
    return Draft7Validator(document, validate_formats=False)


@cache
def _closed_components():
    return closed(schema()["components"])


@cache
def _paths():
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), operations)
        for template, operations in schema()["paths"].items()
    ]


def operation_for(method, url):
    path = urlsplit(url).path.rstrip("/")
    for pattern, operations in _paths():
        if pattern.fullmatch(path):
            return operations.get(method.lower())
    return None


def check_answer(method, url, status, media_type, body):
    if operation := operation_for(method, url):
        assert str(status) in operation["responses"], f"{method} {url}: undeclared {status} {body}"
        declared = operation["responses"][str(status)]
    else:
        assert status in (401, 404, 405), f"{method} {url} is not in the schema"
        problem = {"schema": {"$ref": "#/components/schemas/Problem"}}
        declared = {"content": {"application/problem+json": problem}}
    if "content" not in declared:
        assert not body
        return
    validator = _validator(json.dumps(declared["content"][media_type]["schema"]))
    # A refusal may quote half of a surrogate pair, which Rust's strings cannot hold.
    body = json.loads(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
    assert not (faults := _faults(validator, body)), f"{method} {url}: {faults}"
    shape = "Problem"
    if operation:
        strictly = _strict_operations()[operation["operationId"]]["responses"][str(status)]
        shape = strictly["content"][media_type]["schema"]
    for document in _documents(media_type, body):
        assert not (faults := strict_faults(shape, document)), f"{method} {url}, strictly: {faults}"


@cache
def _strict_operations():
    paths = strict_schema()["paths"].values()
    return {it["operationId"]: it for path in paths for it in path.values()}


def _documents(media_type, body):
    """Split an answer into what the strict schema types: messages, lines or the whole."""
    if media_type == "text/event-stream":
        return map(json.loads, re.findall(r"(?m)^data: (.*)", body))
    if media_type in ("application/x-ndjson", "application/octet-stream"):
        return map(json.loads, filter(None, body.split("\n")))
    return [body]
