"""Products, powers, inverses and conjugates."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from permcalc import limits, permutecalc
from permcalc.algebra.permutation import Permutation, product
from permcalc.algebra.points import Point
from permcalc.features.fields import Fields
from permcalc.features.models import (
    ComposedAnswer,
    ComposedQuery,
    FormValues,
    Listing,
    OnePoint,
    given,
    listing,
    point_fits,
    text,
    validate,
)
from permcalc.features.routes import Page, Question
from permcalc.notation.fast.multiply import as_plain

_LISTS = {"powers_a": "powersA", "powers_b": "powersB", "powers_ab": "powersAB", "powers_ba": "powersBA"}


class OneQuery(ComposedQuery):
    a: Annotated[str, text("A permutation, in any accepted notation.", "(1236)(45)")]


class PairQuery(OneQuery):
    b: Annotated[str, text("A second permutation. It may use the name a.", "(123)(457)")]


class ApplyQuery(OneQuery):
    point: OnePoint


class PermutationAnswer(ComposedAnswer):
    result: str = Field(examples=["(1326)(57)"])


class PointAnswer(ComposedAnswer):
    result: Point = Field(examples=[2])


class ListingAnswer(ComposedAnswer):
    result: Listing


class Calculation(ComposedAnswer):
    a: str = Field(examples=["(1236)(45)"])
    b: str = Field(examples=["(123)(457)"])
    ab: str = Field(examples=["(1326)(57)"])
    ba: str = Field(examples=["(1362)(47)"])
    powers_a: Listing
    powers_b: Listing
    powers_ab: Listing
    powers_ba: Listing
    inverse_a: str
    inverse_b: str
    conjugate_b_by_a: str = Field(description="a b a⁻¹")
    conjugate_a_by_b: str = Field(description="b a b⁻¹")


def _powers(value: Permutation) -> Listing:
    written = permutecalc.PowerString(value, limit=limits.LISTING_ITEMS, characters=limits.LISTING_BYTES)
    items = written.splitlines()
    if written.endswith("I") and 4 * len(written) < limits.LISTING_BYTES:  # whole, and it fits with its quotes
        return Listing(count=str(len(items)), items=items, truncated=False)
    return listing(value.order(), items)


def calculate(query: PairQuery) -> Calculation:
    """Everything on the calculator page: both products, powers, inverses and conjugates."""
    compose = query.compose
    fields = Fields(compose, a=query.a, b=query.b)
    a, b = fields["a"], fields["b"]
    return Calculation(
        notes=fields.notes,
        compose=compose,
        a=str(a),
        b=str(b),
        ab=permutecalc.Multiply(a, b, compose=compose),
        ba=permutecalc.Multiply(b, a, compose=compose),
        powers_a=_powers(a),
        powers_b=_powers(b),
        powers_ab=_powers(product((a, b), compose)),
        powers_ba=_powers(product((b, a), compose)),
        inverse_a=permutecalc.Inverse(a),
        inverse_b=permutecalc.Inverse(b),
        conjugate_b_by_a=permutecalc.Conjugate(a, b, compose=compose),
        conjugate_a_by_b=permutecalc.Conjugate(b, a, compose=compose),
    )


def multiply(query: PairQuery) -> PermutationAnswer:
    """The product a*b."""
    if (a := as_plain(query.a)) and (b := as_plain(query.b)):
        return PermutationAnswer(
            notes=[], compose=query.compose, result=permutecalc.Multiply(a, b, compose=query.compose)
        )
    fields = Fields(query.compose, a=query.a, b=query.b)
    result = permutecalc.Multiply(fields["a"], fields["b"], compose=query.compose)
    return PermutationAnswer(notes=fields.notes, compose=query.compose, result=result)


def conjugate(query: PairQuery) -> PermutationAnswer:
    """The product a b a⁻¹."""
    fields = Fields(query.compose, a=query.a, b=query.b)
    result = permutecalc.Conjugate(fields["a"], fields["b"], compose=query.compose)
    return PermutationAnswer(notes=fields.notes, compose=query.compose, result=result)


def inverse(query: OneQuery) -> PermutationAnswer:
    """The permutation that undoes a."""
    fields = Fields(query.compose, a=query.a)
    return PermutationAnswer(notes=fields.notes, compose=query.compose, result=permutecalc.Inverse(fields["a"]))


def powers(query: OneQuery) -> ListingAnswer:
    """The powers from a to I. Their count is the order of a."""
    fields = Fields(query.compose, a=query.a)
    return ListingAnswer(notes=fields.notes, compose=query.compose, result=_powers(fields["a"]))


def apply(query: ApplyQuery) -> PointAnswer:
    """The image of a point under a."""
    fields = Fields(query.compose, a=query.a)
    with point_fits():
        image = permutecalc.Apply(fields["a"], query.point)
    return PointAnswer(notes=fields.notes, compose=query.compose, result=int(image) if image.isdigit() else image)


@dataclass(slots=True)
class View:
    answer: Calculation
    asked: FormValues
    numbers: dict[str, str]  # beside each list of powers, by its id


@lru_cache(maxsize=64)
def _numbers(count: int) -> str:
    return "\n".join(map(str, range(1, count + 1)))


def page(values: FormValues) -> View:
    asked = given(PairQuery, values)
    answer = calculate(validate(PairQuery, asked))
    return View(answer, asked, {id: _numbers(len(getattr(answer, name).items)) for name, id in _LISTS.items()})


ROUTES = [
    Page("/", "calculator", "calculator.html", page, [PairQuery], {"aText": "a", "bText": "b"}, cheap=True),
    Question("/api/multiply", multiply, "Calculator", cheap=True),
    Question("/api/calculate", calculate, "Calculator", cheap=True),
    Question("/api/apply", apply, "Calculator", cheap=True),
    Question("/api/powers", powers, "Calculator", cheap=True),
    Question("/api/inverse", inverse, "Calculator", cheap=True),
    Question("/api/conjugate", conjugate, "Calculator", cheap=True),
]
