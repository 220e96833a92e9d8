"""The filters by which a template shows notation, so that the web layer need know none."""

import re

from markupsafe import Markup

from permcalc.algebra.naming import with_dihedral_names
from permcalc.drawing import formulas, mathml
from permcalc.notation.write import abridged, raised


def maths(text: str) -> Markup:
    """Set a formula, a sentence with formulas in it, or the two rows of a two-line form."""
    if "\n" in text:
        top, *rest = map(str.split, text.splitlines())
        if len(rest) == 1 and top and sorted(top) == sorted(rest[0]):
            return Markup(mathml.two_line(formulas.two_line(top, rest[0])))
    return Markup(mathml.mixed(text))


def with_subscripts(polynomial: str) -> str:
    """Elsewhere a2 could be anyone's name for a², so only a cycle index says that its x2 is x₂."""
    return re.sub("x([0-9]+)", r"x_\1", polynomial)


def order_of(size: str) -> Markup:
    """Put the word “order” on its proper side of a size, which may be in tags."""
    return Markup("{} order" if "infinite" in size else "order {}").format(size)


FILTERS = {each.__name__: each for each in (abridged, maths, order_of, raised, with_dihedral_names, with_subscripts)}
