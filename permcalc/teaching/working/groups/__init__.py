"""The working for a question about groups, a module for each chapter. Importing one adds its reasons to the table."""

from permcalc.teaching.working.groups import (
    abelian,
    commuting,
    cosets,
    displays,
    maps,
    members,
    structure,
    subgroup_lists,
    subgroups,
)

__all__ = ["abelian", "commuting", "cosets", "displays", "maps", "members", "structure", "subgroup_lists", "subgroups"]
