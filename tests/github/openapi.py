"""GitHub's own description of its API, which every request and reply of the rehearsal is held to."""

import os
import re
from functools import cache

import msgspec
import pytest
from openapi_schema_validator import OAS30Validator

from tests.support.installing import ROOT

FILE = ROOT / ".openapi" / "api.github.com.json"
_PLAIN = {"string": "x", "integer": 1, "number": 1, "boolean": False}


def require(found, hint):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(hint)


@cache
def description():
    return msgspec.json.decode(FILE.read_bytes())


def resolved(part):
    while "$ref" in part:
        _, _, kind, name = part["$ref"].split("/")
        part = description()["components"][kind][name]
    return part


@cache
def _patterns():
    """Those with the fewest blanks first, so that `secrets/public-key` is not taken for a secret's name."""
    paths = sorted(description()["paths"], key=lambda path: path.count("{"))
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path)
        for path in paths
        if path.startswith(("/repos/", "/user", "/orgs/{org}/repos")) or path == "/"
    ]


def operation(method, path):
    found = (
        description()["paths"][name].get(method.lower()) for pattern, name in _patterns() if pattern.fullmatch(path)
    )
    described = next(filter(None, found), None)
    assert described, f"GitHub has no {method} {path}"
    return described


def _validate(value, schema):
    OAS30Validator({**schema, "components": description()["components"]}).validate(value)


def check_request(described, query, body):
    parameters = {one["name"]: one for one in map(resolved, described.get("parameters", ())) if one["in"] == "query"}
    for name, value in query.items():
        assert name in parameters, f"{described['operationId']} takes no {name}"
        _validate(int(value) if name in ("page", "per_page") else value, parameters[name]["schema"])
    if body is not None or described.get("requestBody", {}).get("required"):
        schema = described["requestBody"]["content"]["application/json"]["schema"]
        _validate(body, schema)
        assert body.keys() <= resolved(schema)["properties"].keys(), f"{described['operationId']} does not take {body}"


def reply(described, facts):
    """The status and a whole body: the mock's facts, in all else that the description says must be there."""
    status = min(
        code
        for code in described["responses"]
        if code.startswith("2") and (facts is not None) == ("content" in resolved(described["responses"][code]))
    )
    if facts is None:
        return int(status), None
    schema = resolved(described["responses"][status])["content"]["application/json"]["schema"]
    body = _filled(schema, facts)
    _validate(body[:3] if isinstance(body, list) else body, resolved(schema).get("oneOf", [schema])[0])
    return int(status), body


def _filled(schema, facts=...):
    schema = resolved(schema)
    if choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf"):
        schema = resolved(choices[0]) | {"nullable": schema.get("nullable")}
    if facts is ... and schema.get("nullable") and "enum" not in schema:
        return None
    if schema.get("type") == "array":
        return [] if facts is ... else [_filled(schema["items"], one) for one in facts]
    if schema.get("type", "object") == "object" and (facts is ... or isinstance(facts, dict)):
        given, properties = {} if facts is ... else facts, schema.get("properties", {})
        assert given.keys() <= properties.keys(), f"GitHub does not say {given.keys() - properties.keys()}"
        return {name: _filled(properties[name], given.get(name, ...)) for name in (*schema.get("required", ()), *given)}
    return schema.get("enum", [_PLAIN.get(schema.get("type"))])[0] if facts is ... else facts
