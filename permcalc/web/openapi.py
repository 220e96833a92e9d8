"""Describes a question in OpenAPI, from its function's annotations and docstring."""

from __future__ import annotations

from functools import cache
from typing import Any, get_type_hints

import anyio
import anyio.to_thread
from fastapi import FastAPI, Request, Response
from pydantic_core import to_json
from starlette.routing import Route

from permcalc.features.models import Refused
from permcalc.features.routes import Question
from permcalc.web.refusals import JSON

_REFUSALS = {
    413: "The body or the URL is too large.",
    422: "Bad input, or work past a limit.",
    503: "The server is busy. See `Retry-After`.",
}


def operation(question: Question, method: str) -> dict[str, Any]:
    """Return FastAPI's arguments for one method of a question."""
    schema = question.query.model_json_schema()
    required = schema.get("required", ())
    example = {name: schema["properties"][name]["examples"][0] for name in required} | schema.get("x-example", {})
    # Forms are taken too, but generated clients fail on a body with two content types.
    content = {"schema": {"$ref": f"#/components/schemas/{schema['title']}"}, "example": example}
    body = {"required": bool(required), "content": {"application/json": content}}
    refusals = {**_REFUSALS, **question.refusals}
    return {
        "tags": [question.tag],
        "summary": question.function.__doc__,
        "operation_id": method.lower() + question.name.removeprefix("api"),
        "responses": {
            200: {"model": get_type_hints(question.function)["return"], "description": "The answer."},
            **{status: {"model": Refused, "description": cause} for status, cause in refusals.items()},
        },
        "openapi_extra": {"parameters": _query_parameters(schema, example)}
        if method == "GET"
        else {"requestBody": body},
    }


def _query_parameters(schema: dict[str, Any], example: dict[str, Any]) -> list[dict[str, Any]]:
    parameters = []
    for name, field in schema["properties"].items():
        # A query string has neither null nor lists, so only the first alternative applies.
        plain = {key: value for key, value in field.items() if key != "anyOf" and value is not None}
        required = name in schema.get("required", ())
        parameter = {"name": name, "in": "query", "required": required, "description": plain.pop("description", "")}
        if name in example:
            parameter["example"] = example[name]
        parameters.append({**parameter, "schema": {**plain, **field.get("anyOf", [{}])[0]}})
    return parameters


def serve(app: FastAPI, questions: list[Question]) -> None:
    """Serve the document, which takes too long to write for each request, or on the event loop."""
    describe, writing = app.openapi, anyio.Lock()
    written: dict[str, bytes] = {}

    @cache
    def with_queries() -> dict[str, Any]:
        """Describe each query once among the components, where the bodies refer to it."""
        document = describe()
        for question in questions:
            if "POST" in question.methods:
                schema = document["components"]["schemas"][question.query.__name__] = question.query.model_json_schema()
                schema.pop("x-example", None)
        return document

    def write(root: str) -> bytes:
        return to_json(with_queries() | ({"servers": [{"url": root}]} if root else {}))

    async def endpoint(request: Request) -> Response:
        root = request.scope.get("root_path", "").rstrip("/")
        async with writing:
            if root not in written:
                written[root] = await anyio.to_thread.run_sync(write, root)
        return Response(written[root], media_type=JSON)

    app.openapi = with_queries  # type: ignore[method-assign]
    app.router.routes.insert(0, Route("/openapi.json", endpoint, include_in_schema=False))  # before FastAPI's own
