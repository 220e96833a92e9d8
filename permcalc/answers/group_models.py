"""The queries and answers about groups."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from permcalc.answers.models import ComposedAnswer, ComposedQuery, Count, Listing, Point, text


def _text_or_list(value: object) -> object:
    if not all(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        raise ValueError("must be text, or a list of texts")
    return value


Generators = Annotated[str | list[str], BeforeValidator(_text_or_list)]
Omitted = Annotated[list[str], Field(description="A sentence for each part that is null because of a limit.")]


class GroupQuery(ComposedQuery):
    generators: Annotated[
        Generators, text("A name such as S4, or permutations parted by commas. JSON also takes a list.", "(12), (1234)")
    ]


class ContainsQuery(GroupQuery):
    a: Annotated[str, text("The permutation to look for.", "(134)")]


class StabilizerQuery(GroupQuery):
    point: Point


class CosetsQuery(GroupQuery):
    subgroup: Annotated[Generators, text("The subgroup, written as `generators` is.", "(123)")]


class Order(ComposedAnswer):
    order: Count
    factorised: str = Field(examples=["2^3 * 3"])


class ConjugacyClass(BaseModel):
    representative: str
    size: Count
    order: Count
    elements: list[str] | None = Field(description="Null where the group's elements do not fit in one listing.")


class Description(Order):
    generators: list[str]
    name: str | None = Field(examples=["S4"])
    orbits: list[list[int]]
    transitive: bool
    primitive: bool | None
    abelian: bool | None
    cyclic: bool | None
    solvable: bool | None
    derived_order: Count | None
    elements: Listing | None
    element_orders: list[Count] | None = Field(description="The order of each item of `elements`.")
    centre: Listing | None
    classes: list[ConjugacyClass] | None
    omitted: Omitted


class Membership(ComposedAnswer):
    a: str
    result: bool
    word: str | None = Field(
        description="A shortest word in the generators and their inverses, as an expression that evaluates to a.",
        examples=["a = (12); b = (1234); b^-1 a"],
    )
    word_length: int | None
    omitted: Omitted


class Stabilizer(Order):
    point: int
    generators: list[str]
    orbit: list[int]


class Cosets(ComposedAnswer):
    subgroup: list[str]
    subgroup_order: Count
    index: Count
    normal: bool
    witness: str | None = Field(description="A conjugate g h g⁻¹ that leaves the subgroup, where it is not normal.")
    witness_g: str | None
    witness_h: str | None
    left: list[list[str]] | None = Field(description="The cosets gH.")
    right: list[list[str]] | None = Field(description="The cosets Hg.")
    omitted: Omitted


class Table(ComposedAnswer):
    elements: list[str]
    table: list[list[int]] = Field(description="Indices into `elements`: row times column.")
