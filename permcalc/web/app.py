"""The application: every route, and one refusal shape for whatever matches none."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from permcalc.errors import PermcalcError
from permcalc.features.routes import Page, Question
from permcalc.settings import Settings, from_environment
from permcalc.web import openapi, page
from permcalc.web.bodies import Bodies
from permcalc.web.endpoint import endpoint, respond
from permcalc.web.guard import STRICT, Guard
from permcalc.web.pool import Pool
from permcalc.web.refusals import json_refusal
from permcalc.web.site import ROUTES
from permcalc.web.submission import Reply, Submission
from permcalc.web.templating import folder

_HEADINGS = {
    "not_found": "No such page",
    "method_not_allowed": "Not that way",
    "internal_error": "Something went wrong",
}
_PAGES = {route.path for route in ROUTES.values() if isinstance(route, Page)}
_DESCRIPTION = """\
Products go right to left: `a*b` applies `b` first. `compose=ltr` gives the order of GAP, Sage and SymPy.

A route takes a GET query, a POST JSON body or a POST form. Orders and counts are decimal strings.
"""


class Health(BaseModel):
    status: Literal["ok"]


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or from_environment()
    pool, bodies = Pool(settings), Bodies()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        pool.start()
        yield
        pool.stop()

    # fastapi-offline supplies Swagger UI's files. The page is ours, since its own has an inline script.
    app = FastAPIOffline(
        docs_url=None,
        redoc_url=None,
        title="permcalc",
        version=version("permcalc"),
        description=_DESCRIPTION,
        lifespan=lifespan,
        redirect_slashes=False,
    )
    for route in ROUTES.values():
        serve = endpoint(route, pool, bodies, settings)
        if isinstance(route, Page):
            app.add_route(route.path, serve, list(route.methods), route.name, include_in_schema=False)
            continue
        for method in route.methods:
            app.router.add_api_route(
                route.path,
                serve,
                methods=[method],
                name=route.name,
                route_class_override=_DirectRoute,
                **openapi.operation(route, method),
            )

    @app.get("/healthz", tags=["Service"], summary="Whether this process is answering.")
    async def healthz() -> Health:
        return Health(status="ok")

    openapi.serve(app, [route for route in ROUTES.values() if isinstance(route, Question)])
    app.mount("/static", StaticFiles(directory=folder("static")))
    app.add_exception_handler(HTTPException, _refuse)
    app.add_exception_handler(Exception, _refuse)
    read_only = {route.path for route in ROUTES.values() if isinstance(route, Question) and not route.stateful}
    app.add_middleware(Guard, root_path=settings.root_path, open_paths={"/openapi.json", "/healthz", *read_only})
    return app


class _DirectRoute(APIRoute):
    """Our endpoints read their own request, so FastAPI's dependency solving would only cost time."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


async def _refuse(request: Request, failure: Exception) -> Response:
    # Inside a mount, root_path has grown, and app_root_path is the prefix.
    root = request.scope.get("app_root_path", request.scope.get("root_path", ""))
    path = request.scope["path"].removeprefix(root)
    if path.endswith("/") and path.rstrip("/") in _PAGES:
        query = request.scope["query_string"].decode("latin-1")
        return respond(Reply(308, b"", None, {"Location": f"{root}{path.rstrip('/')}?{query}".removesuffix("?")}))
    methods = next((route.methods for route in ROUTES.values() if route.path == path), ["GET"])
    allowed = ", ".join(methods).replace("GET", "GET, HEAD")
    if not isinstance(failure, HTTPException):
        error = PermcalcError("internal_error", "permcalc has a fault here. It is not your mistake.")
    elif failure.status_code == 405:
        error = PermcalcError("method_not_allowed", f"This URL takes only {allowed}.")
    else:
        error = PermcalcError("not_found", "There is nothing at this URL.", hint=f"{root}/docs lists the API.")
    as_page = "text/html" in request.headers.get("accept", "") and not path.startswith("/api/")
    refusal = Page("", "refusal", "refusal.html", constants={"heading": _HEADINGS[error.code]})
    response = respond(page.refuse(refusal, Submission(root), error) if as_page else json_refusal(error))
    if response.status_code == 500:
        # Starlette answers a fault from outside all middleware.
        response.raw_headers += STRICT
    if response.status_code == 405:
        response.headers["Allow"] = allowed
    return response
