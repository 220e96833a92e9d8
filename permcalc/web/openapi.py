"""Describes a question in OpenAPI, from its function's annotations and docstring."""

from __future__ import annotations

from typing import Any, get_type_hints

from permcalc.features.models import Refused
from permcalc.features.routes import Question

_REFUSALS = {
    413: "The body or the URL is too large.",
    422: "Bad input, or work past a limit.",
    503: "Every worker is busy. See `Retry-After`.",
}


def operation(question: Question, method: str) -> dict[str, Any]:
    """Return FastAPI's arguments for one method of a question."""
    schema = question.query.model_json_schema()
    kinds = ["application/json"] + ["application/x-www-form-urlencoded"] * (not question.json_only)
    body = {"required": "required" in schema, "content": {kind: {"schema": schema} for kind in kinds}}
    refusals = {**_REFUSALS, **question.refusals}
    return {
        "tags": [question.tag],
        "summary": question.function.__doc__,
        "operation_id": method.lower() + question.name.removeprefix("api"),
        "responses": {
            200: {"model": get_type_hints(question.function)["return"], "description": "The answer."},
            **{status: {"model": Refused, "description": cause} for status, cause in refusals.items()},
        },
        "openapi_extra": {"parameters": _query_parameters(schema)} if method == "GET" else {"requestBody": body},
    }


def _query_parameters(schema: dict[str, Any]) -> list[dict[str, Any]]:
    parameters = []
    for name, field in schema["properties"].items():
        # A query string has neither null nor lists, so only the first alternative applies.
        plain = {key: value for key, value in field.items() if key != "anyOf" and value is not None}
        required = name in schema.get("required", ())
        parameter = {"name": name, "in": "query", "required": required, "description": plain.pop("description", "")}
        if required and "examples" in plain:
            parameter["example"] = plain["examples"][0]
        parameters.append({**parameter, "schema": {**plain, **field.get("anyOf", [{}])[0]}})
    return parameters
