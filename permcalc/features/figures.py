"""Pictures on a page, and pictures and LaTeX as downloads."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from permcalc.drawing import latex
from permcalc.drawing.picture import Picture
from permcalc.errors import PermcalcError
from permcalc.features.routes import Download


@dataclass(frozen=True)
class Figure:
    picture: Picture | None
    why_not: str = ""


def figure(draw: Callable[[], Picture]) -> Figure:
    try:
        return Figure(draw())
    except PermcalcError as error:
        return Figure(None, error.message)


def svg_file(picture: Picture, filename: str) -> Download:
    return Download(picture.svg(), "image/svg+xml", filename)


def tex_file(fragment: str, filename: str) -> Download:
    return Download(latex.document(fragment), "application/x-tex", filename)
