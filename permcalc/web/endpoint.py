"""The one path from a request to a response, for every route."""

from __future__ import annotations

import hashlib
import re
import secrets
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.features.routes import Page, Question, Visitor
from permcalc.settings import Settings
from permcalc.web import jobs
from permcalc.web.pool import Pool
from permcalc.web.submission import Reply, Submission

_RETRY_SECONDS = "5"
_COOKIE = "permcalc_seat"
_COOKIE_SECONDS = 7 * 24 * 3600
_TOKEN = re.compile("[A-Za-z0-9_-]{43}")


def endpoint(route: Page | Question, pool: Pool, settings: Settings) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        submission = Submission(request.scope.get("root_path", ""), request.scope["query_string"])
        posted = request.scope["method"] == "POST"
        if posted:
            try:
                if route.stateful:
                    _require_same_site(request)
                await _add_body(submission, request)
            except PermcalcError as error:
                return respond(jobs.refuse(route, submission, error))
        if route.stateful:
            token = _token(request)
            submission.visitor = Visitor(hashlib.sha256(token.encode()).hexdigest(), posted, settings)
        response = respond(await pool.run(route, submission))
        if route.random or route.stateful:
            response.headers["Cache-Control"] = "no-store"
        if route.stateful and posted and response.status_code < 400:
            is_https, path = request.scope["scheme"] == "https", submission.root + "/"
            response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, path=path, secure=is_https, httponly=True)
        return response

    return serve


def respond(reply: Reply) -> Response:
    response = Response(reply.body, reply.status, reply.headers, reply.content_type)
    if reply.status == 503:
        response.headers["Retry-After"] = _RETRY_SECONDS
    return response


def _token(request: Request) -> str:
    token = request.cookies.get(_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else secrets.token_urlsafe(32)


def _require_same_site(request: Request) -> None:
    """Another site's form comes without the cookie, so answering it would replace the visitor's own."""
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise PermcalcError("forbidden", "This form works only from its own page, not from another site.")


async def _add_body(submission: Submission, request: Request) -> None:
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
