"""The tree that the grammar makes of a question."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from permcalc.errors import Span


@dataclass
class Node:
    """A `leaf` is a member or a group's name, a `group` is a name or a construction, and a `word` is plain text."""

    operation: str
    span: Span
    operands: list[Node] = field(default_factory=list)
    text: str = ""

    def walk(self) -> Iterator[Node]:
        yield self
        for each in self.operands:
            yield from each.walk()
