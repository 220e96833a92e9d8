"""Products, powers, inverses and conjugates."""

from typing import Annotated

from pydantic import Field

from permcalc.algebra.permutation import Compose, Permutation
from permcalc.answers.fields import Fields
from permcalc.answers.models import ComposedAnswer, ComposedQuery, Listing, Point, listing, text
from permcalc.notation.powers import compact_powers


class OneQuery(ComposedQuery):
    a: Annotated[str, text("A permutation, in any accepted notation.", "(1236)(45)")]


class PairQuery(OneQuery):
    b: Annotated[str, text("A second permutation. It may use the name a.", "(123)(457)")]


class ApplyQuery(OneQuery):
    point: Point


class PermutationAnswer(ComposedAnswer):
    result: str = Field(examples=["(1326)(57)"])


class PointAnswer(ComposedAnswer):
    result: int = Field(examples=[2])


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


def _times(x: Permutation, y: Permutation, compose: Compose) -> Permutation:
    return x * y if compose == "rtl" else y * x


def _sandwich(x: Permutation, y: Permutation, compose: Compose) -> Permutation:
    """Return the product x y x⁻¹."""
    return y.conjugate(x if compose == "rtl" else x.inverse())


def _powers(value: Permutation, written: str) -> Listing:
    if not value.is_compact():
        return listing(value.order(), value.powers(), len(value.moved()))
    items = compact_powers(written)
    return Listing(count=str(len(items)), items=items, truncated=False)


def calculate(query: PairQuery) -> Calculation:
    """Everything on the calculator page: both products, powers, inverses and conjugates."""
    compose = query.compose
    fields = Fields(compose, a=query.a, b=query.b)
    a, b = fields["a"], fields["b"]
    ab, ba = _times(a, b, compose), _times(b, a, compose)
    a_text, b_text, ab_text, ba_text = map(str, (a, b, ab, ba))
    return Calculation(
        notes=fields.notes,
        compose=compose,
        a=a_text,
        b=b_text,
        ab=ab_text,
        ba=ba_text,
        powers_a=_powers(a, a_text),
        powers_b=_powers(b, b_text),
        powers_ab=_powers(ab, ab_text),
        powers_ba=_powers(ba, ba_text),
        inverse_a=str(a.inverse()),
        inverse_b=str(b.inverse()),
        conjugate_b_by_a=str(_sandwich(a, b, compose)),
        conjugate_a_by_b=str(_sandwich(b, a, compose)),
    )


def multiply(query: PairQuery) -> PermutationAnswer:
    """The product a*b."""
    fields = Fields(query.compose, a=query.a, b=query.b)
    result = _times(fields["a"], fields["b"], query.compose)
    return PermutationAnswer(notes=fields.notes, compose=query.compose, result=str(result))


def conjugate(query: PairQuery) -> PermutationAnswer:
    """The product a b a⁻¹."""
    fields = Fields(query.compose, a=query.a, b=query.b)
    result = _sandwich(fields["a"], fields["b"], query.compose)
    return PermutationAnswer(notes=fields.notes, compose=query.compose, result=str(result))


def inverse(query: OneQuery) -> PermutationAnswer:
    """The permutation that undoes a."""
    fields = Fields(query.compose, a=query.a)
    return PermutationAnswer(notes=fields.notes, compose=query.compose, result=str(fields["a"].inverse()))


def powers(query: OneQuery) -> ListingAnswer:
    """The powers from a to I. Their count is the order of a."""
    fields = Fields(query.compose, a=query.a)
    return ListingAnswer(notes=fields.notes, compose=query.compose, result=_powers(fields["a"], str(fields["a"])))


def apply(query: ApplyQuery) -> PointAnswer:
    """The image of a point under a."""
    fields = Fields(query.compose, a=query.a)
    return PointAnswer(notes=fields.notes, compose=query.compose, result=fields["a"](query.point))
