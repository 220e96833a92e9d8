"""The arithmetic of group orders."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count

from permcalc import effort, limits
from permcalc.errors import PermcalcError

PRIMES = frozenset(each for each in range(2, 257) if all(each % factor for factor in range(2, each)))
_IN_ORDER = sorted(PRIMES)
# Below this, Miller's test on the first 13 primes is a proof (Sorenson and Webster, Math. Comp. 86, 2017).
_PROVEN_BELOW = 3_317_044_064_679_887_385_961_981


def factorise(number: int, known: Collection[int] = ()) -> dict[int, int]:
    """Return each prime with its exponent. `known` are large primes to try first. A hard number is refused.

    >>> factorise(7920), factorise(999_985_999_949)
    ({2: 4, 3: 2, 5: 1, 11: 1}, {999983: 1, 1000003: 1})
    """
    factors: dict[int, int] = {}
    for prime in sorted(PRIMES.union(known)) if known else _IN_ORDER:
        if number <= 1:
            return factors
        while number % prime == 0:
            factors[prime] = factors.get(prime, 0) + 1
            number //= prime
    large, waiting = Counter(factors), [number] * (number > 1)
    while waiting:
        if is_prime(part := waiting.pop()):
            large[part] += 1
        else:
            waiting += [found := _a_factor(part), part // found]
    return dict(sorted(large.items()))


def _a_factor(number: int) -> int:
    """This is Pollard's rho method. Its steps are about the square root of the factor that it finds."""
    steps = limits.FACTOR_STEPS // max(1, number.bit_length() // 64) ** 2
    for shift in count(1):
        slow = fast = 2
        found = 1
        while found == 1 and (steps := steps - 1) > 0:
            effort.spend(8)
            slow = (slow * slow + shift) % number
            fast = ((fast * fast + shift) ** 2 + shift) % number
            found = math.gcd(slow - fast, number)
        if found < number:
            break
    if found == 1:
        raise _too_hard(number)
    return found


def _too_hard(number: int) -> PermcalcError:
    message = f"This needs the prime factors of a number of {number.bit_length()} bits, which is too hard."
    return PermcalcError("limit_exceeded", message)


def factorised(order: int, times: str = " * ", known: Collection[int] = ()) -> str:
    """Write a number as powers of primes.

    >>> factorised(360), factorised(1)
    ('2^3 * 3^2 * 5', '1')
    """
    powers = (f"{prime}^{power}" if power > 1 else str(prime) for prime, power in factorise(order, known).items())
    return times.join(powers) or "1"


def divisors(number: int, known: Collection[int] = ()) -> list[int]:
    """Return a number's divisors in order.

    >>> divisors(12)
    [1, 2, 3, 4, 6, 12]
    """
    primes = factorise(number, known)
    if math.prod(exponent + 1 for exponent in primes.values()) > limits.SUBGROUPS:
        raise PermcalcError("limit_exceeded", f"{number} has more divisors than the limit of {limits.SUBGROUPS:,}.")
    found = [1]
    for prime, exponent in primes.items():
        found = [each * prime**power for each in found for power in range(exponent + 1)]
    return sorted(found)


def divisor_count(number: int) -> int:
    return math.prod(exponent + 1 for exponent in factorise(number).values())


def totient(number: int) -> int:
    return math.prod((p - 1) * p ** (k - 1) for p, k in factorise(number).items())


def p_part(number: int, p: int) -> int:
    """Return the largest power of p that divides a number."""
    power = 1
    while number % (power * p) == 0:
        power *= p
    return power


def coprime_to(n: int) -> Iterator[int]:
    """Yield the numbers from 1 to n that share no factor with it.

    >>> list(coprime_to(12)), list(coprime_to(1))
    ([1, 5, 7, 11], [1])
    """
    return (each for each in range(1, n + 1) if math.gcd(each, n) == 1)


def is_prime(number: int) -> bool:
    """A number that passes the test, but is too large for that to be a proof, is refused."""
    if number < 257 or any(number % each == 0 for each in _IN_ORDER):
        return number in PRIMES
    twos = p_part(number - 1, 2)
    for base in _IN_ORDER[:13]:
        powers = [pow(base, (number - 1) // twos, number)]
        while len(powers) < twos.bit_length() - 1:
            powers.append(powers[-1] ** 2 % number)
        if powers[0] != 1 and number - 1 not in powers:
            return False
    if number >= _PROVEN_BELOW:
        raise _too_hard(number)
    return True
