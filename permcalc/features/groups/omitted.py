"""Parts of an answer that are left out, each with a sentence that says why."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import Field

from permcalc import effort, limits
from permcalc.algebra.group import Group
from permcalc.errors import PermcalcError

NOT_SMALL = f"only for groups of up to {limits.SMALL_GROUP_ELEMENTS:,} elements."

TOO_LONG = f"they would fill more than the limit of {limits.WHOLE_LIST_CHARACTERS:,} characters."

Value = TypeVar("Value")

Omitted = Annotated[list[str], Field(description="A sentence for each part that is null because of a limit.")]


def optional(what: str, omitted: list[str], find: Callable[[], Value]) -> Value | None:
    """Return a part of an answer, or record that it took too many steps or met a limit."""
    try:
        with effort.optional():
            return find()
    except effort.OutOfSteps:
        omitted.append(f"Not known, because it takes too much work: {what}.")
    except PermcalcError as error:
        if error.code not in ("limit_exceeded", "infinite_group"):
            raise
        omitted.append(f"Not known: {what}. {error.message}")
    return None


def has_room_for(group: Group, elements: int, width: int = 0) -> bool:
    """Say whether so many elements can be written out. `width` is the length of each, if not that of its cycles."""
    if not group.names.has_points:
        width = width or sum(len(str(each)) for each in group.generators[:1])
    else:
        width = width or sum(len(str(point)) + 1 for point in group.points())
    return elements * width <= limits.WHOLE_LIST_CHARACTERS


def require_room_for_generators(group: Group, width: int = 0) -> None:
    """An answer may hold each generator three times: as cycles, by name, and as an image."""
    if not has_room_for(group, 3 * len(group.generators), width):
        raise PermcalcError("limit_exceeded", f"The generators are too many: {TOO_LONG}", field="generators")
