"""What follows from an order alone, as by Lagrange's and Sylow's theorems."""

from __future__ import annotations

from dataclasses import replace

from permcalc import limits
from permcalc.algebra.primes import divisors, is_prime, p_part
from permcalc.algebra.structure.partitions import least_points
from permcalc.algebra.structure.sylow import possible_sylow_counts
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Listing, Number, OfOrder, Word, numbers
from permcalc.asking.operations.table import operation, wrong_kinds
from permcalc.errors import PermcalcError


def _order(number: int) -> int:
    if not 1 <= number <= limits.LISTED_ORDER:
        raise PermcalcError("bad_parameter", f"An order goes from 1 to the limit of {limits.LISTED_ORDER:,}.")
    return number


def prime(word: str) -> int:
    if int(word) > limits.LISTED_ORDER or not is_prime(int(word)):
        raise PermcalcError("bad_parameter", f"A Sylow p-subgroup needs a prime p, up to {limits.LISTED_ORDER:,}.")
    return int(word)


def _require(part: str, of: OfOrder) -> None:
    if of.part != part:
        raise wrong_kinds("order", [of], "the group itself")


@operation("possible", "possible orders of subgroups of {0}")
def allowed_orders(scope: Scope, of: OfOrder, _: Word) -> Listing:
    _require("subgroups", of)
    return numbers(divisors(_order(of.order)), is_set=True)


@operation("order cardinality", "")
def sylow_order(scope: Scope, of: OfOrder) -> Number:
    _require("sylow", of)
    return Number(p_part(_order(of.order), prime(of.prime)), label=f"order of a Sylow {of.prime}-subgroup of {of}")


@operation("count", "")
def allowed_counts(scope: Scope, of: OfOrder) -> Listing:
    _require("sylow", of)
    rest = _order(of.order) // p_part(of.order, prime(of.prime))
    found = numbers(possible_sylow_counts(rest, int(of.prime)) if rest < of.order else [1], is_set=True)
    return replace(found, label=f"possible number of Sylow {of.prime}-subgroups of {of}")


@operation("least_degree", "least n such that {1}n has an element of order {0}")
def least_degree(scope: Scope, order: Word, family: Word) -> Number:
    return Number(least_points(_order(int(order.word)), is_even=family.word in "aA"))
