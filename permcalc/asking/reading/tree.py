"""The tree that the grammar makes of a sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from permcalc.errors import Span


@dataclass(frozen=True, slots=True)
class Node:
    """A branch has a label from the grammar. A leaf is labelled with its terminal, and its `text` is its meaning.

    Trees that differ only in their places are equal, so that one reading is never worked out twice.
    """

    label: str
    children: tuple[Node, ...] = ()
    text: str = ""
    span: Span = field(default=(0, 0), compare=False)
    is_plural: bool = False
    height: int = field(default=0, compare=False)

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def find(self, *labels: str) -> Node | None:
        return next((each for each in self.children if each.label in labels), None)

    def words(self, label: str) -> list[str]:
        return [each.text for each in self.children if each.label == label]

    def having(self, *children: Node) -> Node:
        return Node(self.label, children, self.text, self.span, self.is_plural)


def branch(label: str, *children: Node) -> Node:
    spans = [each.span for each in children if each.span != (0, 0)] or [(0, 0)]
    return Node(label, children, span=(min(start for start, _ in spans), max(end for _, end in spans)))
