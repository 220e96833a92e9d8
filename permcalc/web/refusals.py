"""The status and the JSON of a refusal."""

from permcalc.errors import PermcalcError
from permcalc.features.models import refused
from permcalc.web.submission import Reply

JSON = "application/json"

# Every other code is a 422.
_STATUSES = {
    "bad_request": 400,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "address_too_long": 413,
    "body_too_large": 413,
    "internal_error": 500,
    "busy": 503,
    "unavailable": 503,
    "worker_stopped": 503,
}


def status_of(error: PermcalcError) -> int:
    return _STATUSES.get(error.code, 422)


def json_refusal(error: PermcalcError) -> Reply:
    return Reply(status_of(error), refused(error).model_dump_json().encode(), JSON)
