"""How far from random a riffled deck is, by the formula of Bayer and Diaconis (1992)."""

from math import comb, factorial

RIFFLES = range(1, 13)


def distances(cards: int) -> list[float]:
    """Return the total variation distance after each of RIFFLES, worked in exact integers.

    After m riffles, an order with r rising sequences has chance C(2ᵐ + n - r, n) / 2ᵐⁿ.

    >>> round(distances(52)[6], 3)
    0.334
    """
    orders = _eulerian(cards)
    total = factorial(cards)
    found = []
    for riffles in RIFFLES:
        outcomes = 2 ** (riffles * cards)
        gaps = (abs(comb(2**riffles + cards - rising, cards) * total - outcomes) for rising in range(1, cards + 1))
        found.append(sum(count * gap for count, gap in zip(orders, gaps, strict=True)) / (2 * total * outcomes))
    return found


def _eulerian(cards: int) -> list[int]:
    """Return how many orders have 1, 2, ... rising sequences."""
    row = [1]
    for size in range(2, cards + 1):
        padded = [0, *row, 0]
        row = [(index + 1) * padded[index + 1] + (size - index) * padded[index] for index in range(size)]
    return row
