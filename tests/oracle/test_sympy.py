import random

import pytest
import sympy
from sympy.combinatorics import Cycle
from sympy.combinatorics import Permutation as Theirs

from permcalc import parse
from permcalc.notation.write import formats
from tests.support.samples import from_images

CHANCE = random.Random(8)
IMAGES = [CHANCE.sample(range(size), size) for size in [1, 2, 3, 5, 9, 10, 14, 60] * 4]
PRINTERS = {
    "str": str,
    "repr": repr,
    "srepr": sympy.srepr,
    "latex": sympy.latex,
    "pretty": sympy.pretty,
    "array srepr": lambda p: sympy.srepr(p, perm_cyclic=False),
    "array str": lambda p: sympy.sstr(p, perm_cyclic=False),
    "matrix latex": lambda p: sympy.latex(p, perm_cyclic=False),
    "matrix pretty": lambda p: sympy.pretty(p, perm_cyclic=False, use_unicode=True, wrap_line=False),
    "array_form": lambda p: str(p.array_form),
    "cyclic_form": lambda p: str(p.cyclic_form),
    "full_cyclic_form": lambda p: str(p.full_cyclic_form),
    "Cycle": lambda p: repr(Cycle(p)),
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_whatever_sympy_prints_is_read(printer):
    for images in IMAGES:
        text = PRINTERS[printer](Theirs(images))
        assert parse(text).value() == from_images(images, first=0), text


def test_the_sympy_format_runs_in_sympy():
    for images in IMAGES:
        value = from_images(images, first=0)
        theirs = eval(formats(value, None)["sympy"], {"Permutation": Theirs})
        assert from_images(theirs.array_form, first=0) == value


def test_chained_cycles_mean_what_they_mean_there():
    for text in ("Permutation(1, 2)(2, 3)(0, 3, 4)", "Permutation([[0, 1], [1, 2]])", "Permutation([1, 2, 0])(0, 3)"):
        assert parse(text).value() == from_images(eval(text, {"Permutation": Theirs}).array_form, first=0)
