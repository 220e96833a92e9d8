"""Turns a submission to a route into a reply, in whichever process or thread. Refusals are caught here."""

from __future__ import annotations

from permcalc import effort, limits
from permcalc.errors import PermcalcError
from permcalc.features.models import validate
from permcalc.features.routes import Page, Question
from permcalc.web import page
from permcalc.web.refusals import JSON, json_refusal
from permcalc.web.submission import Reply, Submission


def run(route: Page | Question, submission: Submission) -> Reply:
    try:
        with effort.reserve(limits.OPTIONAL_STEPS):
            reply = page.answer(route, submission) if isinstance(route, Page) else _answer(route, submission)
        if len(reply.body) > limits.REPLY_BYTES:
            message = f"The answer would be larger than the limit of {limits.REPLY_BYTES >> 20} MiB."
            raise PermcalcError("limit_exceeded", message, hint="Ask for less at once.")
        return reply
    except PermcalcError as error:
        return refuse(route, submission, error)


def refuse(route: Page | Question, submission: Submission, error: PermcalcError) -> Reply:
    return page.refuse(route, submission, error) if isinstance(route, Page) else json_refusal(error)


def _answer(question: Question, submission: Submission) -> Reply:
    query = validate(question.query, submission.parameters(question.files))
    try:
        if question.stateful:
            answer = question.function(query, submission.visitor)
        else:
            answer = question.function(query, question.read(query)) if question.read else question.function(query)
    except PermcalcError as error:
        if error.choices:
            text = getattr(query, error.field or "", "")
            error.offer_for(text if isinstance(text, str) else "")
        raise
    return Reply(200, answer.__pydantic_serializer__.to_json(answer), JSON)
