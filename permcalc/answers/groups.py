"""Questions about the group that some permutations generate."""

from permcalc.answers import group_models as models
from permcalc.answers.group_study import GroupStudy


def group(query: models.GroupQuery) -> models.Description:
    """A group's order, name, orbits and properties; for a small one, its elements, centre and classes."""
    return GroupStudy(query).describe()


def order(query: models.GroupQuery) -> models.Order:
    """A group's exact order."""
    return GroupStudy(query).order()


def contains(query: models.ContainsQuery) -> models.Membership:
    """Whether a is in the group; for a small one, a shortest word for it."""
    return GroupStudy(query).contains(query.a)


def stabilizer(query: models.StabilizerQuery) -> models.Stabilizer:
    """The subgroup that fixes a point."""
    return GroupStudy(query).stabilizer(query.point)


def cosets(query: models.CosetsQuery) -> models.Cosets:
    """A subgroup's index and whether it is normal; for a small group, its left and right cosets."""
    return GroupStudy(query).cosets(query.subgroup)


def table(query: models.GroupQuery) -> models.Table:
    """The Cayley table."""
    return GroupStudy(query).table()
