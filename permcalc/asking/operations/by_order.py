"""What follows from an order alone, as by Lagrange's and Sylow's theorems."""

from __future__ import annotations

from permcalc import limits
from permcalc.algebra.primes import divisors, is_prime, p_part
from permcalc.algebra.structure.partitions import least_points
from permcalc.algebra.structure.sylow import possible_sylow_counts
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Listing, Number, Word, numbers
from permcalc.asking.operations.table import operation
from permcalc.errors import PermcalcError


def _order(word: Word) -> int:
    if not 1 <= int(word.word) <= limits.LISTED_ORDER:
        raise PermcalcError("bad_parameter", f"An order goes from 1 to the limit of {limits.LISTED_ORDER:,}.")
    return int(word.word)


def prime(word: str) -> int:
    if int(word) > limits.LISTED_ORDER or not is_prime(int(word)):
        raise PermcalcError("bad_parameter", f"A Sylow p-subgroup needs a prime p, up to {limits.LISTED_ORDER:,}.")
    return int(word)


@operation("allowed_orders", "orders that Lagrange's theorem allows in a group of order {0}")
def allowed_orders(scope: Scope, order: Word) -> Listing:
    return numbers(divisors(_order(order)), is_set=True)


@operation("sylow_order", "order of a Sylow {1}-subgroup of a group of order {0}")
def sylow_order(scope: Scope, order: Word, p: Word) -> Number:
    return Number(p_part(_order(order), prime(p.word)))


@operation("allowed_counts", "numbers of Sylow {1}-subgroups that Sylow's theorems allow in a group of order {0}")
def allowed_counts(scope: Scope, order: Word, p: Word) -> Listing:
    rest = _order(order) // p_part(_order(order), prime(p.word))
    return numbers(possible_sylow_counts(rest, int(p.word)), is_set=True)


@operation("least_degree", "least n such that {1}n has an element of order {0}")
def least_degree(scope: Scope, order: Word, family: Word) -> Number:
    return Number(least_points(_order(order), is_even=family.word in "aA"))
