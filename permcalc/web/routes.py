"""Joins jobs to FastAPI: reads a bounded request, sends the reply, and describes both in OpenAPI."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from permcalc import limits
from permcalc.answers.models import Answer, Refused
from permcalc.errors import PermcalcError
from permcalc.web.jobs import Job, Question
from permcalc.web.page import Page
from permcalc.web.pool import Pool
from permcalc.web.submission import Reply, Submission

Endpoint = Callable[[Request], Awaitable[Response]]

_RETRY_SECONDS = "5"
REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refused, "description": "The body or the address is too large."},
    422: {"model": Refused, "description": "Bad input, or work past a limit."},
    503: {"model": Refused, "description": "Every worker is busy. See `Retry-After`."},
}


def bare_submission(request: Request) -> Submission:
    return Submission(request.scope.get("root_path", ""), request.scope["query_string"])


async def add_body(submission: Submission, request: Request) -> None:
    """Read the body, and stop at the limit whether or not its length was declared."""
    declared = request.headers.get("content-length", "")
    size = int(declared) if declared.isascii() and declared.isdigit() and len(declared) < 30 else 0
    chunks = []
    if size <= limits.BODY_BYTES:
        size = 0
        try:
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                if size > limits.BODY_BYTES:
                    break
        except ClientDisconnect:
            raise PermcalcError("bad_body", "The request was cut off.") from None
    if size > limits.BODY_BYTES:
        message = (
            f"The request is larger than the limit of {limits.BODY_BYTES >> 20} MiB ({limits.BODY_BYTES:,} bytes)."
        )
        raise PermcalcError(
            "body_too_large", message, hint="Send less at once. In a browser, Back returns to your text."
        )
    submission.body = b"".join(chunks)
    submission.content_type = request.headers.get("content-type", "")


def respond(reply: Reply) -> Response:
    response = Response(reply.body, reply.status, media_type=reply.content_type)
    if reply.status == 503:
        response.headers["Retry-After"] = _RETRY_SECONDS
    if reply.filename:
        response.headers["Content-Disposition"] = f'attachment; filename="{reply.filename}"'
    return response


class _DirectRoute(APIRoute):
    """Our endpoints read their own request, so FastAPI's dependency solving would only cost time."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


class Routes:
    """Adds routes to an app, and remembers what the middleware and the 405 answer need."""

    def __init__(self, app: FastAPI, pool: Pool) -> None:
        self.app = app
        self.pool = pool
        self.open_paths = {"/openapi.json", "/healthz"}
        self.methods: dict[str, tuple[str, ...]] = {}

    def _endpoint(self, job: Job, random: bool) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            submission = bare_submission(request)
            if request.scope["method"] == "POST":
                try:
                    await add_body(submission, request)
                except PermcalcError as error:
                    return respond(job.refuse(submission, error))
            response = respond(await self.pool.run(job, submission))
            if random:
                response.headers["Cache-Control"] = "no-store"
            return response

        return endpoint

    def page(self, path: str, page: Page, random: bool = False) -> None:
        self.plain(path, self._endpoint(page, random), "GET", "POST")

    def plain(self, path: str, endpoint: Endpoint, *methods: str) -> None:
        """Add a route that OpenAPI leaves out."""
        self.app.add_route(path, endpoint, list(methods), include_in_schema=False)
        self.methods[path] = methods

    def question(
        self, path: str, function: Callable[[Any], Answer], tag: str, json_only: bool = False, random: bool = False
    ) -> None:
        """Serve a read-only function of `answers` as JSON, to any origin."""
        endpoint = self._endpoint(Question(function, get_type_hints(function)["query"]), random)
        self.open_paths.add(path)
        self.documented(path, endpoint, function, tag, ("POST",) if json_only else ("GET", "POST"), json_only=json_only)

    def documented(
        self,
        path: str,
        endpoint: Endpoint,
        function: Callable[..., Answer],
        tag: str,
        methods: tuple[str, ...],
        more_refusals: dict[int | str, dict[str, Any]] | None = None,
        json_only: bool = False,
    ) -> None:
        """Add a route whose OpenAPI entry comes from a function's annotations and docstring."""
        hints = get_type_hints(function)
        schema = hints["query"].model_json_schema()
        kinds = ["application/json"] + ["application/x-www-form-urlencoded"] * (not json_only)
        body = {"required": "required" in schema, "content": {kind: {"schema": schema} for kind in kinds}}
        answer = {"model": hints["return"], "description": "The answer."}
        self.methods[path] = methods
        for method in methods:
            self.app.router.add_api_route(
                path,
                endpoint,
                methods=[method],
                route_class_override=_DirectRoute,
                tags=[tag],
                summary=function.__doc__,
                operation_id=method.lower() + re.sub("[/-]", "_", path.removeprefix("/api")),
                responses={200: answer, **REFUSALS, **(more_refusals or {})},
                openapi_extra={"parameters": query_parameters(schema)} if method == "GET" else {"requestBody": body},
            )


def query_parameters(schema: dict[str, Any]) -> list[dict[str, Any]]:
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
