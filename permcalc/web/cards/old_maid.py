"""Old Maid over HTTP. Unlike every other route these have state, a cookie, and no CORS."""

from __future__ import annotations

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, get_type_hints
from urllib.parse import quote_plus

from anyio import to_thread
from fastapi import Request, Response

from permcalc.answers.cards import old_maid as answers
from permcalc.answers.cards.old_maid import RoomView, Visitor
from permcalc.answers.models import Refused, validate
from permcalc.cards.old_maid.store import Store
from permcalc.errors import PermcalcError
from permcalc.settings import Settings
from permcalc.web import jobs
from permcalc.web.page import Page, Typed
from permcalc.web.routes import Endpoint, Routes, add_body, bare_submission, respond
from permcalc.web.submission import Reply, Submission

_PATH = "/cards/old-maid"
_COOKIE = "permcalc_seat"
_COOKIE_SECONDS = 7 * 24 * 3600
_TOKEN = re.compile("[A-Za-z0-9_-]{43}")

_LOBBY = Page("cards/old_maid_lobby.html", ("room", "name", "players"), options=("action", "version", "position"))
_ROOM = Page("cards/old_maid_room.html", ("name",), options=("room", "players", "action", "version", "position"))
_MORE_REFUSALS: dict[int | str, dict[str, Any]] = {
    403: {"model": Refused, "description": "You have no seat here."},
    404: {"model": Refused, "description": "There is no such room."},
    409: {"model": Refused, "description": "A full room, a taken name, or a stale or untimely move."},
}

Question = Callable[[Any, Visitor], RoomView]
# A submission, its method and who sent it, to a response. It blocks on SQLite, so it runs in a thread.
Handler = Callable[[Submission, str, Visitor], Response]


def _ask(question: Question, parameters: dict[str, Any], visitor: Visitor) -> RoomView:
    return question(validate(get_type_hints(question)["query"], parameters), visitor)


def _json(question: Question, submission: Submission, method: str, visitor: Visitor) -> Response:
    job = jobs.Question(lambda query: question(query, visitor), get_type_hints(question)["query"])
    return respond(jobs.run(job, submission))


def _page(submission: Submission, method: str, visitor: Visitor) -> Response:
    typed: Typed = {}
    try:
        typed = _LOBBY.read(submission)
        if method == "POST":
            return _redirect(submission.root, _act(typed, visitor))
        if "room" not in typed:
            visitor.store.sweep()
            return respond(_LOBBY.answer(submission))
        view = _ask(answers.look, {"room": typed["room"]}, visitor)
        # A poll names the version that it has.
        if typed.get("version") == str(view.version):
            return Response(status_code=204)
        return respond(replace(_ROOM, build=lambda _: view).answer(submission))
    except PermcalcError as error:
        # A refused move is shown above the table as it now stands. The lobby's own form has `players`.
        if method == "POST" and "players" not in typed:
            with suppress(PermcalcError):
                view = _ask(answers.look, {"room": typed.get("room", "")}, visitor)
                return respond(_ROOM.refuse(submission, error, view))
        return respond(_LOBBY.refuse(submission, error))


def _act(typed: Typed, visitor: Visitor) -> RoomView:
    question, names = {
        "create": (answers.create, ("room", "name", "players")),
        "enter": (answers.enter, ("room", "name", "players")),
        "join": (answers.join, ("room", "name")),
    }.get(typed.get("action", ""), (answers.move, ("room", "action", "version", "position")))
    return _ask(question, {name: typed[name] for name in names if name in typed}, visitor)


def _redirect(root: str, view: RoomView) -> Response:
    """After a POST, so that a reload does not repeat it."""
    room = "" if view.you is None else f"?room={quote_plus(view.room)}"
    return Response(status_code=303, headers={"Location": root + _PATH + room})


class OldMaid:
    def __init__(self, settings: Settings) -> None:
        self._store = Store(settings.database)
        self._idle_seconds = settings.idle_seconds

    def add_to(self, routes: Routes) -> None:
        routes.plain(_PATH, self._endpoint(_page, _LOBBY.refuse), "GET", "POST")
        questions: list[tuple[str, Question, str]] = [
            ("", answers.look, "GET"),
            ("/create", answers.create, "POST"),
            ("/join", answers.join, "POST"),
            ("/move", answers.move, "POST"),
        ]
        for path, question, method in questions:
            endpoint = self._endpoint(partial(_json, question), lambda _, error: jobs.json_refusal(error))
            routes.documented(f"/api{_PATH}{path}", endpoint, question, "Old Maid", (method,), _MORE_REFUSALS)

    def _endpoint(self, handler: Handler, refuse: Callable[[Submission, PermcalcError], Reply]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            submission = bare_submission(request)
            token = request.cookies.get(_COOKIE, "")
            if not _TOKEN.fullmatch(token):
                token = secrets.token_urlsafe(32)
            if request.method == "POST":
                try:
                    _require_same_site(request)
                    await add_body(submission, request)
                except PermcalcError as error:
                    return respond(refuse(submission, error))
            visitor = Visitor(self._store, self._idle_seconds, hashlib.sha256(token.encode()).hexdigest())
            response = await to_thread.run_sync(handler, submission, request.method, visitor)
            response.headers["Cache-Control"] = "no-store"
            if request.method == "POST" and response.status_code < 400:
                is_https = request.scope["scheme"] == "https"
                path = submission.root + "/"
                response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, path=path, secure=is_https, httponly=True)
            return response

        return endpoint


def _require_same_site(request: Request) -> None:
    """Another site's form comes without the cookie, so answering it would replace the visitor's seat."""
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise PermcalcError("forbidden", "Old Maid is played from its own pages, not from another site.")
