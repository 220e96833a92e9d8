"""Serves a page: keeps what was typed, builds the view, and puts each refusal beside its field."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from permcalc.errors import PermcalcError
from permcalc.features.models import FormValues, unknown_parameter
from permcalc.features.routes import Download, Page, Redirect, Rejected, Unchanged
from permcalc.web.refusals import status_of
from permcalc.web.submission import Reply, Submission
from permcalc.web.templating import query_string, render, urls

HTML = "text/html; charset=utf-8"


@dataclass(slots=True)
class Form:
    """What a template knows of the request."""

    values: FormValues
    errors: dict[str, PermcalcError] = field(default_factory=dict)  # by field
    _placed: set[str] = field(default_factory=set)

    @property
    def compose(self) -> str:
        return "ltr" if self.values.get("compose") == "ltr" else "rtl"

    def error_for(self, name: str) -> PermcalcError | None:
        """Return a field's refusal, for the caller to show."""
        self._placed.add(name)
        return self.errors.get(name)

    def other_errors(self) -> list[PermcalcError]:
        """Return the refusals that no field has shown."""
        return [error for name, error in self.errors.items() if name not in self._placed]


def is_blank(page: Page, submission: Submission) -> bool:
    """Say whether a request asks only for the empty form, which takes no work."""
    return page.build is None or not (submission.query or submission.body or page.random or page.stateful)


def answer(page: Page, submission: Submission) -> Reply:
    values = _read(page, submission)
    view = None
    if page.build and page.stateful:
        view = page.build(values, submission.visitor)
    elif page.build and (page.random or values.keys() - {"compose"}):
        view = page.build(values)
    match view:
        case Download():
            disposition = {"Content-Disposition": f'attachment; filename="{view.filename}"'}
            return Reply(200, view.text.encode(), view.content_type, disposition)
        case Redirect():
            url = f"{submission.root}{page.path}?{query_string(view.parameters)}".removesuffix("?")
            return Reply(303, b"", None, {"Location": url})
        case Rejected():
            return refuse(page, submission, view.error, view.view)
        case Unchanged():
            return Reply(204, b"", None)
    return _show(200, page, submission, Form(values), view)


def refuse(page: Page, submission: Submission, error: PermcalcError, view: object = None) -> Reply:
    form = Form({})
    with suppress(PermcalcError):
        form.values = _values(page, dict(submission.pairs()))
    for each in (error, *error.others):
        form.errors.setdefault(each.field or "", each)
    return _show(status_of(error), page, submission, form, view)


def _read(page: Page, submission: Submission) -> FormValues:
    parameters = submission.parameters()
    values = _values(page, parameters)
    if len(values) < sum(value is not None for value in parameters.values()):
        for name in parameters:
            if name not in page.parameters and name not in page.aliases:
                raise unknown_parameter(name, page.parameters)
        name = next(page.aliases[alias] for alias in parameters if page.aliases.get(alias) in parameters)
        raise PermcalcError("repeated_parameter", f"{name} is given twice, under both its names.", field=name)
    return values


def _values(page: Page, parameters: Mapping[str, object]) -> FormValues:
    values = {}
    for name, value in parameters.items():
        name = page.aliases.get(name, name)
        if value is not None and name in page.parameters:
            values[name] = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
    return values


def _show(status: int, page: Page, submission: Submission, form: Form, view: object) -> Reply:
    context = {"form": form, "view": view, "url": urls(submission.root), **page.constants}
    return Reply(status, render(page.template, context), HTML)
