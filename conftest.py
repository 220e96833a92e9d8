import pytest

from permcalc import Group


@pytest.fixture(autouse=True)
def _group_in_docstrings(doctest_namespace):
    """The modules that `Group` is built from show their examples with it."""
    doctest_namespace["Group"] = Group
