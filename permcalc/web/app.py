"""The application: every route, and one refusal shape for whatever matches none."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Literal

import anyio
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from permcalc.answers import calculator, explain, expressions, groups, solve
from permcalc.errors import PermcalcError
from permcalc.settings import Settings, from_environment
from permcalc.web.cards.routes import add_cards
from permcalc.web.guard import Guard
from permcalc.web.jobs import json_refusal
from permcalc.web.page import Page
from permcalc.web.pages import calculator as calculator_page
from permcalc.web.pages import explain as explain_page
from permcalc.web.pages import group as group_page
from permcalc.web.pages import help as help_page
from permcalc.web.pages import solve as solve_page
from permcalc.web.pool import Pool
from permcalc.web.routes import Routes, respond
from permcalc.web.submission import Submission
from permcalc.web.templating import folder

_DESCRIPTION = """\
Products go right to left: `a*b` applies `b` first. `compose=ltr` gives the order of GAP, Sage and SymPy.

A route takes a GET query, a POST JSON body or a POST form. Orders and counts are decimal strings.
"""


class Health(BaseModel):
    status: Literal["ok"]


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or from_environment()
    pool = Pool(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(pool.warm_up)
            yield
            tasks.cancel_scope.cancel()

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
    routes = Routes(app, pool)
    _add_calculator(routes)
    _add_groups(routes)
    add_cards(routes, settings)

    @app.get("/healthz", tags=["Service"], summary="Whether this process is answering.")
    async def healthz() -> Health:
        return Health(status="ok")

    app.mount("/static", StaticFiles(directory=folder("static")))
    _add_refusals(routes)
    app.add_middleware(Guard, root_path=settings.root_path, open_paths=routes.open_paths)
    return app


def _add_calculator(routes: Routes) -> None:
    routes.page("/", calculator_page.PAGE)
    routes.question("/api/multiply", calculator.multiply, "Calculator")
    routes.question("/api/calculate", calculator.calculate, "Calculator")
    routes.question("/api/apply", calculator.apply, "Calculator")
    routes.question("/api/powers", calculator.powers, "Calculator")
    routes.question("/api/inverse", calculator.inverse, "Calculator")
    routes.question("/api/conjugate", calculator.conjugate, "Calculator")
    routes.question("/api/evaluate", expressions.evaluate, "Expressions")
    routes.question("/api/batch", expressions.batch, "Expressions", json_only=True)
    routes.question("/api/explain", explain.explain, "Expressions")
    routes.question("/api/check", explain.check, "Expressions")
    routes.question("/api/roots", solve.roots, "Equations")
    routes.question("/api/conjugators", solve.conjugators, "Equations")
    routes.page("/explain", explain_page.PAGE)
    routes.page("/explain/cycles.svg", explain_page.CYCLES)
    routes.page("/explain/strands.svg", explain_page.STRANDS)
    routes.page("/solve", solve_page.PAGE)
    routes.page("/help", help_page.PAGE)
    routes.page("/docs", Page("docs.html"))


def _add_groups(routes: Routes) -> None:
    routes.page("/group", group_page.PAGE)
    routes.page("/group/cayley.svg", group_page.GRAPH)
    routes.question("/api/group", groups.group, "Groups")
    for function in (groups.order, groups.contains, groups.stabilizer, groups.cosets, groups.table):
        routes.question(f"/api/group/{function.__name__}", function, "Groups")


def _add_refusals(routes: Routes) -> None:
    async def refuse(request: Request, failure: Exception) -> Response:
        # Inside a mount, root_path has grown, and app_root_path is the prefix.
        root = request.scope.get("app_root_path", request.scope.get("root_path", ""))
        path = request.scope["path"].removeprefix(root)
        allowed = ", ".join(routes.methods.get(path, ["GET"])).replace("GET", "GET, HEAD")
        if not isinstance(failure, HTTPException):
            error = PermcalcError("internal_error", "permcalc has a fault here. It is not your mistake.")
        elif failure.status_code == 405:
            error = PermcalcError("method_not_allowed", f"This address takes only {allowed}.")
        else:
            error = PermcalcError("not_found", "There is nothing at this address.", hint=f"{root}/docs lists the API.")
        as_page = "text/html" in request.headers.get("accept", "") and not path.startswith("/api/")
        response = respond(Page("refusal.html").refuse(Submission(root), error) if as_page else json_refusal(error))
        if response.status_code == 405:
            response.headers["Allow"] = allowed
        return response

    routes.app.add_exception_handler(HTTPException, refuse)
    routes.app.add_exception_handler(Exception, refuse)
