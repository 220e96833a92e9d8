"""What the serving process answers itself. Nothing can stop work there, so it keeps only the plainly cheap."""

from __future__ import annotations

from contextlib import suppress

from permcalc import effort
from permcalc.errors import PermcalcError
from permcalc.features.models import is_plain
from permcalc.features.routes import CHOICES, Page, Question
from permcalc.web import jobs
from permcalc.web.submission import Reply, Submission

_MOST_BYTES = 600
_MOST_PARAMETERS = 6
# Short cycles can still have many powers.
_MOST_STEPS = 2_000


def answer(route: Page | Question, submission: Submission) -> Reply | None:
    """Return None where the request must go elsewhere."""
    if _is_plainly_cheap(route, submission):
        with suppress(effort.OutOfSteps), effort.allow(_MOST_STEPS):
            return jobs.run(route, submission)
    return None


def _is_plainly_cheap(route: Page | Question, submission: Submission) -> bool:
    """Say whether a request holds only choices, or for a cheap route plain cycles too."""
    is_blank_cheap = isinstance(route, Page) and route.cacheable and not route.stateful
    if not (route.cheap or is_blank_cheap) or len(submission.query) + len(submission.body) > _MOST_BYTES:
        return False
    if "multipart" in submission.content_type.lower():
        return False  # Finding a file's encoding is work.
    try:
        pairs = submission.pairs()
    except PermcalcError:
        return False
    return len(pairs) <= _MOST_PARAMETERS and all(
        value in CHOICES.get(name, ()) or (route.cheap and route.takes(name) and is_plain(value))
        for name, value in pairs
    )
