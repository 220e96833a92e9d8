"""The Jinja environment, and the small helpers that templates use."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from permcalc import limits
from permcalc.errors import Span, around, shorten
from permcalc.features.filters import FILTERS
from permcalc.features.links import query_string
from permcalc.features.routes import CHOICES
from permcalc.web.site import ROUTES

_OTHER_PATHS = {"static": "/static", "swagger": "/static-offline-docs", "openapi": "/openapi.json"}
_CONTEXT = 30


def folder(name: str) -> Path:
    """Find templates/ or static/: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def _version() -> str:
    """Return a query that changes with the style sheets and scripts, so that new pages never get old ones."""
    files = sorted(path for path in folder("static").rglob("*") if path.is_file())
    return "?v=" + sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


VERSION = _version()


class Url(Markup):
    """A route's URL, escaped once rather than in every link. `keeps` is what a link to it carries along."""

    keeps: Mapping[str, str] = {}
    onward: Markup  # the link to the blank page


class Urls:
    def __init__(self, found: Mapping[str, Url]) -> None:
        vars(self).update(found)


@lru_cache(maxsize=32)
def urls(root: str, compose: str = "rtl", dihedral: str = "sides", remembered: tuple[str, ...] = ()) -> Urls:
    """Return each route's URL under its name. A default choice is stated too, where a cookie would overrule it."""
    both = {"compose": compose, "dihedral": dihedral}
    chosen = {name: value for name, value in both.items() if value != CHOICES[name][0] or name in remembered}
    found = {name: Url(escape(root + path)) for name, path in _OTHER_PATHS.items()}
    for name, route in ROUTES.items():
        url = found[name] = Url(escape(root + route.path))
        url.keeps = {choice: value for choice, value in chosen.items() if route.takes(choice)}
        url.onward = escape(f"{root}{route.path}?{query_string(url.keeps)}".removesuffix("?"))
    return Urls(found)


def excerpt(text: str, span: Span) -> tuple[str, str, str]:
    """Return the text before, at and after a mistake, cut down to a line or so."""
    before, after = around(text, span, _CONTEXT)
    return before, shorten(text[slice(*span)], 2 * _CONTEXT), after


def grouped(digits: str) -> str:
    return f"{Decimal(digits):,}" if len(digits) > 4 and digits.isdigit() else digits


@lru_cache(maxsize=256)
def fixed(name: str, *arguments: object) -> Markup:
    return Markup(getattr(ENVIRONMENT.get_template("macros/fixed.html").module, name)(*arguments))


ENVIRONMENT = Environment(
    loader=FileSystemLoader(folder("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
ENVIRONMENT.globals = {
    "limits": limits,
    "dict": dict,
    "range": range,
    "zip": zip,
    "fixed": fixed,
    "version": Markup(VERSION),
}
ENVIRONMENT.filters.update(
    query_string=query_string,
    excerpt=excerpt,
    grouped=grouped,
    shorten=shorten,
    **FILTERS,
)


def load_templates() -> None:
    for name in ENVIRONMENT.list_templates():
        ENVIRONMENT.get_template(name)


def render(template: str, context: Mapping[str, Any]) -> bytes:
    # JSON can carry a lone surrogate, which UTF-8 cannot.
    return ENVIRONMENT.get_template(template).render(context).encode(errors="replace")
