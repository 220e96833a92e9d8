"""The job of a page: keep what was typed, build the result, and put each refusal beside its field."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from permcalc.answers.models import unknown_parameter
from permcalc.errors import PermcalcError
from permcalc.teaching.geometry import Picture
from permcalc.web.jobs import status_of
from permcalc.web.submission import Reply, Submission
from permcalc.web.templating import folder, render

HTML = "text/html; charset=utf-8"
Typed = dict[str, str]


@dataclass(slots=True)
class Form:
    """What a template knows of the request."""

    root: str
    typed: Typed
    errors: dict[str, PermcalcError]  # by field; "" for one that has no field on the page

    @property
    def compose(self) -> str:
        return "ltr" if self.typed.get("compose") == "ltr" else "rtl"


def _nothing(typed: Typed) -> None:
    return None


@dataclass(frozen=True)
class Page:
    """`build` gives what the template calls `view`, None for an empty form, or a Reply to download."""

    template: str
    fields: tuple[str, ...] = ()
    build: Callable[[Typed], Any] = _nothing
    options: tuple[str, ...] = ()  # parameters with no field of their own to show a refusal beside
    aliases: Mapping[str, str] = field(default_factory=dict)

    def read(self, submission: Submission) -> Typed:
        parameters = submission.parameters()
        typed = self._typed(parameters)
        if len(typed) < sum(value is not None for value in parameters.values()):
            for name in parameters:
                if name not in self.fields + self.options and name not in self.aliases:
                    raise unknown_parameter(name, self.fields + self.options)
            name = next(self.aliases[alias] for alias in parameters if self.aliases.get(alias) in parameters)
            raise PermcalcError("repeated_parameter", f"{name} is given twice, under both its names.", field=name)
        return typed

    def answer(self, submission: Submission) -> Reply:
        typed = self.read(submission)
        view = self.build(typed)
        return view if isinstance(view, Reply) else self._show(200, Form(submission.root, typed, {}), view)

    def refuse(self, submission: Submission, error: PermcalcError, view: object = None) -> Reply:
        typed = {}
        with suppress(PermcalcError):
            typed = self._typed(dict(submission.pairs()))
        errors: dict[str, PermcalcError] = {}
        for each in (error, *error.others):
            errors.setdefault(each.field if each.field and each.field in self.fields else "", each)
        return self._show(status_of(error), Form(submission.root, typed, errors), view)

    def _typed(self, parameters: Mapping[str, object]) -> Typed:
        typed = {}
        for name, value in parameters.items():
            name = self.aliases.get(name, name)
            if value is not None and (name in self.fields or name in self.options):
                typed[name] = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
        return typed

    def _show(self, status: int, form: Form, view: object) -> Reply:
        return Reply(status, render(self.template, {"form": form, "view": view}), HTML)


def filled(typed: Typed, *names: str) -> Typed:
    """Return those of these fields that are not blank."""
    return {name: typed[name] for name in names if typed.get(name, "").strip()}


def svg_download(picture: Picture | str, filename: str) -> Reply:
    if isinstance(picture, str):
        raise PermcalcError("no_picture", picture)
    style = (folder("static") / "css" / "pictures.css").read_text(encoding="utf-8")
    return Reply(200, render("picture.svg", {"picture": picture, "style": style}), "image/svg+xml", filename)
