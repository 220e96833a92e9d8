"""What every query and answer is made of."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, TypeVar

from annotated_types import GroupedMetadata
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.compose import Compose
from permcalc.algebra.naming import Dihedral
from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError, shorten, together
from permcalc.notation.fast.cycles import looks_plain
from permcalc.notation.reader import read_point

FormValues = dict[str, str]

_SHORT_TEXT = 200  # characters
_PRINTABLE_BITS = 10_000  # about 3,000 digits
_INTEGER = re.compile(r"[-+]?[0-9]+")


def whole_number(low: int, high: int, optional: bool = False, range_text: str | None = None) -> BeforeValidator:
    """Accept a JSON integer or its digits, but not true or 1.5. An optional one may be blank."""

    def convert(value: object) -> int | None:
        if isinstance(value, str):
            text = value.strip().replace("−", "-")
            if len(text) <= limits.EXPONENT_DIGITS + 1 and _INTEGER.fullmatch(text):
                value = int(text)
            elif not text:
                value = None
        if value is None and optional:
            return None
        if type(value) is int and low <= value <= high:
            return value
        raise ValueError(f"must be a whole number {range_text or f'from {low:,} to {high:,}'}")

    return BeforeValidator(convert)


@dataclass(frozen=True)
class within(GroupedMetadata):
    """The annotation of a bounded whole number, which both checks it and documents it."""

    low: int
    high: int
    optional: bool = False

    def __iter__(self) -> Iterator[object]:
        schema = {"type": "integer", "minimum": self.low, "maximum": self.high}
        yield whole_number(self.low, self.high, self.optional)
        yield WithJsonSchema({"anyOf": [schema, {"type": "null"}]} if self.optional else schema)


def text(description: str, example: str) -> Any:
    """Describe a text parameter. Its length is checked by the reader."""
    return Field(description=description, examples=[example])


def short_text(value: object) -> str | None:
    """Accept a short text, or a number as its digits."""
    if value is not None and (
        type(value) not in (str, int) or len(digits(value) if isinstance(value, int) else str(value)) > _SHORT_TEXT
    ):
        raise ValueError(f"must be a number, or a text of up to {_SHORT_TEXT} characters")
    return None if value is None else str(value).strip() or None


def is_plain(value: object) -> bool:
    """Say whether a parameter is a short number, a blank, I, or bare cycles or images of numbers."""
    if isinstance(value, str):
        return looks_plain(value) or value in ("", "I") or (value.isdecimal() and len(value) < 10)
    return type(value) is int


def _flag(value: object) -> bool:
    if (word := str(value)[:10].strip().lower()) not in ("true", "1", "yes", "on", "false", "0", "no", "off", ""):
        raise ValueError("must be true or false")
    return word in ("true", "1", "yes", "on")


Flag = Annotated[bool, BeforeValidator(_flag)]


def example(**values: Any) -> ConfigDict:
    """Name optional parameters that a query's example in /docs needs."""
    return ConfigDict(json_schema_extra={"x-example": values})


def digits(number: int) -> str:
    """`str` refuses a number past 4,300 digits."""
    return str(number if number is INFINITE or number.bit_length() < _PRINTABLE_BITS else Decimal(number))


def as_text(value: object) -> object:
    """An answer may come as a JSON number, or as true or false."""
    if isinstance(value, bool):
        return str(value).lower()
    return digits(value) if type(value) is int else value


def _point(value: object) -> Point:
    try:
        return read_point(value.strip().removeprefix("+") if isinstance(value, str) else value)  # type: ignore[arg-type]
    except PermcalcError:
        raise ValueError(f"must be a whole number from 0 to {limits.LARGEST_POINT:,}, or a word") from None


@contextmanager
def point_fits() -> Iterator[None]:
    """Refuse a letter asked of numbers, or the reverse, as any other bad `point` is."""
    try:
        yield
    except PermcalcError as error:
        if error.code != "bad_point":
            raise
        raise PermcalcError("bad_parameter", error.message, field="point") from None


OnePoint = Annotated[
    Point, BeforeValidator(_point), Field(description="A whole number, a letter or a word.", examples=[1])
]
Degree = Annotated[
    int | None,
    within(1, limits.DEGREE, optional=True),
    Field(description="The n of Sₙ. By default, the largest point written."),
]
Count = Annotated[str, Field(description="A whole number in decimal, since it may outgrow JSON's numbers.")]


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class ComposedQuery(Query):
    compose: Annotated[
        Compose, Field(description="`rtl`: a*b applies b first. `ltr`: it applies a first, as in GAP.")
    ] = "rtl"


class NamingQuery(ComposedQuery):
    """For a route that reads or names a group."""

    dihedral: Annotated[
        Dihedral, Field(description="`sides`: D4 has order 8. `order`: D8 has order 8, as in GAP and Dummit and Foote.")
    ] = "sides"


class Answer(BaseModel):
    notes: list[str] = Field(description="How doubtful input was read.")


class ComposedAnswer(Answer):
    compose: Compose


class Listing(BaseModel):
    count: Count
    items: list[str]
    truncated: bool = Field(description="Whether `items` stops short of `count`.")


class Choice(BaseModel):
    text: str = Field(description="It replaces the whole field, and is answered.")
    means: str


class Refusal(BaseModel):
    code: str = Field(examples=["repeated_point"])
    message: str = Field(examples=["1 appears twice in this cycle."])
    field: str | None = Field(examples=["a"])
    start: int | None = Field(description="Where the mistake starts, in characters of the text as sent.")
    end: int | None = Field(description="One past its last character.")
    hint: str | None
    choices: list[Choice] | None = Field(
        description="The readings of an ambiguous text, or the text without what was not understood."
    )


class Refused(BaseModel):
    error: Refusal


def refused(error: PermcalcError) -> Refused:
    return Refused(error=Refusal(**error.details()))


def listing(count: int, values: Iterable[object]) -> Listing:
    """List values until either limit is reached."""
    items: list[str] = []
    size = 1
    for value in values:
        item = str(value)
        size += len(item) + 3  # with its quotes and comma
        if size > limits.LISTING_BYTES or len(items) == limits.LISTING_ITEMS:
            break
        items.append(item)
    return Listing(count=str(count), items=items, truncated=len(items) < count)


Model = TypeVar("Model", bound=Query)


def validate(model: type[Model], parameters: Mapping[str, object]) -> Model:
    """Build a query, or raise our own error for each bad parameter, misspelt ones first."""
    try:
        return model.model_validate(parameters)
    except ValidationError as failure:
        problems = failure.errors(include_url=False, include_input=False)
    problems.sort(key=lambda problem: problem["type"] != "extra_forbidden")
    raise together([_explain(problem, model) for problem in problems[: limits.NOTES]])


def given(model: type[Query], values: FormValues) -> FormValues:
    """Return a form's values for one query. A blank optional field is left out; a missing required one is blank."""
    return {
        name: values.get(name, "")
        for name, is_required in _requirements(model)
        if is_required or values.get(name, "").strip()
    }


@cache
def _requirements(model: type[Query]) -> list[tuple[str, bool]]:
    return [(name, field.is_required()) for name, field in model.model_fields.items()]


def from_form(model: type[Model], values: FormValues) -> Model:
    return validate(model, given(model, values))


def unknown_parameter(name: str, known: Iterable[str]) -> PermcalcError:
    shown = shorten(name)
    hint = f"The parameters here are {', '.join(known) or 'none'}."
    return PermcalcError("unknown_parameter", f"There is no parameter called “{shown}”.", hint=hint, field=shown)


def _explain(problem: ErrorDetails, model: type[Query]) -> PermcalcError:
    name = str(problem["loc"][0]) if problem["loc"] else ""
    match problem["type"]:
        case _ if not name:
            return PermcalcError("unknown_parameter", "A parameter's name is not valid Unicode.")
        case _ if name not in model.model_fields:
            return unknown_parameter(name, model.model_fields)
        case "missing":
            return PermcalcError("missing_parameter", f"The parameter {name} is missing.", field=name)
        case "value_error":
            complaint = str(problem["ctx"]["error"])
        case "literal_error":
            complaint = f"must be {problem['ctx']['expected']}"
        case "list_type":
            complaint = "must be a JSON list"
        case _:
            complaint = "must be text"
    return PermcalcError("bad_parameter", f"{name} {complaint}.", field=name)
