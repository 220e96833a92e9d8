"""Serves a page: keeps what was typed, builds the view, and puts each refusal beside its field."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from permcalc import limits
from permcalc.errors import PermcalcError, shorten
from permcalc.features.links import query_string
from permcalc.features.models import FormValues
from permcalc.features.routes import CHOICES, Download, Page, Pinned, Redirect, Rejected, Unchanged
from permcalc.web.refusals import status_of
from permcalc.web.submission import Pairs, Reply, Submission, each_once
from permcalc.web.templating import render, urls

HTML = "text/html; charset=utf-8"
_INSTEAD = "instead."
_MOST_ESCAPES = 200_000


@dataclass(slots=True)
class Form:
    """What a template knows of the request."""

    values: FormValues
    notes: list[str] = field(default_factory=list)
    errors: dict[str, PermcalcError] = field(default_factory=dict)  # by field
    _placed: list[str] = field(default_factory=list)

    @property
    def compose(self) -> str:
        return "ltr" if self.values.get("compose") == "ltr" else "rtl"

    @property
    def dihedral(self) -> str:
        return "order" if self.values.get("dihedral") == "order" else "sides"

    def error_for(self, name: str) -> PermcalcError | None:
        """Return a field's refusal, for the caller to show."""
        if name in self.errors:
            self._placed.append(name)
        return self.errors.get(name)

    def blank(self) -> Form:
        return Form({})

    def is_first_wrong(self, name: str) -> bool:
        return self._placed[:1] == [name]

    def other_errors(self) -> list[PermcalcError]:
        """Return the refusals that no field has shown."""
        return [error for name, error in self.errors.items() if name not in self._placed]


def answer(page: Page, submission: Submission) -> Reply:
    form = _read(page, submission)
    reply = _answer(page, submission, form)
    if submission.posted and submission.from_browser:
        reply.chosen = {name: form.values[name] for name, values in CHOICES.items() if form.values.get(name) in values}
    return reply


def _answer(page: Page, submission: Submission, form: Form) -> Reply:
    values, view = form.values, None
    # A browser is sent on to the result's own link, so that Back and reload return the same thing.
    is_sent_on = submission.from_browser and not page.stateful and not form.notes
    if is_sent_on and submission.posted and page.links and (moved := _redirect(page, submission, _link(page, values))):
        return moved
    if page.build and page.stateful:
        view = page.build(values, submission.visitor)
    elif page.build and (not page.cacheable or values.keys() - CHOICES.keys()):
        view = page.build(values)
    if isinstance(view, Pinned):
        if is_sent_on and (moved := _redirect(page, submission, _link(page, values | view.values))):
            return moved
        view = view.view
    match view:
        case Download():
            disposition = {"Content-Disposition": f'attachment; filename="{view.filename}"'}
            return Reply(200, view.text.encode(errors="replace"), view.content_type, disposition)
        case Redirect():
            return _redirect(page, submission, view.parameters) or Reply(204, b"", None)
        case Rejected():
            return refuse(page, submission, view.error, view.view, view.values)
        case Unchanged():
            return Reply(204, b"", None)
    return _show(200, page, submission, form, view)


def _link(page: Page, values: FormValues) -> FormValues:
    """Leave out what the link would mean anyway."""
    kept = {
        name: value for name, value in values.items() if value.strip() or not page.cacheable or name in page.required
    }
    if kept.keys() - CHOICES.keys():
        return {name: value for name, value in kept.items() if name not in CHOICES or value != CHOICES[name][0]}
    return kept


def _redirect(page: Page, submission: Submission, parameters: Mapping[str, object]) -> Reply | None:
    if (query := query_string(parameters)) is None:
        return None
    return Reply(303, b"", None, {"Location": f"{submission.root}{page.path}?{query}".removesuffix("?")})


def refuse(
    page: Page, submission: Submission, error: PermcalcError, view: object = None, values: FormValues | None = None
) -> Reply:
    form = Form({})
    with suppress(PermcalcError):
        form = _form(page, submission, submission.pairs(without=page.files))
    form.values |= values or {}
    for name, value in form.values.items():
        if sum(map(value.count, "\"'&<>")) > _MOST_ESCAPES:
            form.values[name] = ""
            form.notes.append(f"The text of {name} is too long to show again. Back returns to it.")
    for each in (error, *error.others):
        each.offer_for(form.values.get(each.field or "", ""))
        form.errors.setdefault(each.field or "", each)
    return _show(status_of(error), page, submission, form, view)


def _read(page: Page, submission: Submission) -> Form:
    pairs = submission.pairs(page.files)
    each_once(
        [(page.aliases.get(name, name), value) for name, value in pairs if page.takes(name) and name not in page.lists]
    )
    return _form(page, submission, pairs)


def _form(page: Page, submission: Submission, pairs: Pairs) -> Form:
    """Links gain parameters such as utm_source on their way, so a page ignores those that it does not know."""
    form = Form({})
    for name, value in _with_choice_made(pairs):
        whole, _, key = name.partition(".")
        if key and whole in page.keyed:
            if line := " ".join(str(value or "").split()):
                form.values[whole] = f"{form.values.get(whole, '')}\n{key}={line}".strip()
        elif page.takes(name):
            if value is not None:
                text = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
                text = f"{form.values[name]},{text}" if name in page.lists and name in form.values else text
                form.values[page.aliases.get(name, name)] = text
        elif meant := _meant(name, page):
            form.notes.append(f"The link's parameter “{shorten(name)}” was ignored. Was {meant} meant?")
    # The cookie chooses only where nothing else is asked, so that a shared link shows everyone the same.
    if submission.remembered and (page.stateful or form.values.keys() <= CHOICES.keys()):
        form.values = submission.remembered | form.values
    return form


def _with_choice_made(pairs: Pairs) -> Pairs:
    """The button for one reading of a field sends `instead.<field>`, which takes the place of what was typed."""
    chosen = [(name.removeprefix(_INSTEAD), value) for name, value in pairs if name.startswith(_INSTEAD)][:1]
    return [each for each in pairs if not (chosen and each[0].removeprefix(_INSTEAD) == chosen[0][0])] + chosen


def _meant(name: str, page: Page) -> str | None:
    spellings = {known.lower(): known for known in (*page.parameters, *page.aliases)}
    close = get_close_matches(name[: limits.NAME_CHARACTERS].lower(), spellings, 1, cutoff=0.66)
    return spellings[close[0]] if close else None


def _show(status: int, page: Page, submission: Submission, form: Form, view: object) -> Reply:
    url = urls(submission.root, form.compose, form.dihedral, tuple(submission.remembered))
    context = {"form": form, "view": view, "url": url, "origin": submission.origin, **page.constants}
    # A form can set a cookie, after which Back would not find its result.
    return Reply(status, render(page.template, context), HTML, {} if submission.posted else {"Vary": "Cookie"})
