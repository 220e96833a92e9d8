"""The working that a teacher writes on the board, one step for each operation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple, get_args

from permcalc import limits
from permcalc.algebra.compose import Compose, as_applied, first_side
from permcalc.algebra.permutation import Permutation, cycle_product, product
from permcalc.algebra.points import Point, can_run_together, in_order
from permcalc.asking.meaning.values import is_worded
from permcalc.errors import shorten
from permcalc.notation import Expression, parse
from permcalc.notation.evaluate import Evaluator
from permcalc.notation.tree import (
    Asked,
    Commutator,
    Constant,
    Cycles,
    Equation,
    Name,
    Node,
    Product,
    Raised,
    has_table,
    inner,
)
from permcalc.notation.write import arrows, cycle_text, describe
from permcalc.teaching.working import properties

_LABEL_LENGTH = 60
_ASKED = {"order": "|{}|", "sign": "sgn({})", "cycle_type": "the cycle type of {}", "transpositions": "{}"}
GroupKind = Literal["number", "truth", "element", "set", "group", "structure", "map", "list", "table", "picture"]
Kind = Literal["product", "power", "inverse", "conjugate", "definition", "summary", "property", "image", GroupKind]
OF_GROUPS = get_args(GroupKind)
_SIGNS = {"truth": ": ", "list": ": ", "map": ": ", "table": ": ", "picture": ": ", "structure": " ≅ "}


class Factor(NamedTuple):
    label: str
    value: Permutation


@dataclass(frozen=True)
class ClosedCycle:
    """Each trace follows one point through the factors, and starts where the last one ended."""

    traces: list[list[Point]]
    cycle: str


@dataclass(frozen=True)
class Step:
    kind: Kind
    expression: str
    result: str
    reason: str
    lines: list[str] = field(default_factory=list)
    factors: list[str] = field(default_factory=list)  # in the order applied
    cycles: list[ClosedCycle] = field(default_factory=list)

    @property
    def sign(self) -> str:
        """What stands between the expression and its result. After “of order 6”, “= 240” would look false."""
        return _SIGNS.get(self.kind, ": " if self.kind in OF_GROUPS and is_worded(self.expression) else " = ")


def as_html(steps: Sequence[Step]) -> str:
    items = (
        f"<li><b>{escape(step.expression + step.sign + step.result)}</b>. {escape(step.reason)}"
        f"<pre>{escape(chr(10).join(step.lines))}</pre></li>"
        for step in steps
    )
    return f"<ol>{''.join(items)}</ol>"


def moved_points(factors: Sequence[Factor]) -> list[Point]:
    return in_order(set[Point]().union(*(factor.value.moved() for factor in factors)))


def trace(point: Point, factors: Sequence[Factor]) -> list[Point]:
    path = [point]
    for factor in factors:
        path.append(factor.value(path[-1]))
    return path


class Working(Evaluator):
    """Evaluates an expression, and writes down each operation while there is room."""

    def __init__(self, expression: Expression, compose: Compose, names: Mapping[str, Permutation]) -> None:
        super().__init__(compose, names)
        self.steps: list[Step] = []
        self._left_out = False
        self._main = inner(expression.tree)
        self._main_factors: list[Factor] = []
        self._last_steps: list[Step] = []  # from a permutation to what is asked of it
        points = expression.points().union(*(value.moved() for value in names.values()))
        self._compact = can_run_together(points)
        self._fits = expression.length <= limits.WORKING_CHARACTERS

        self.result = expression.evaluate_with(self)
        tree = self._main
        label = self._label(tree) if self._fits else "the expression"
        # The outermost product's factors, in the order applied.
        self.factors = self._main_factors or [Factor(label, self.result)]
        if self._left_out or not self._fits:
            reason = (
                f"The working is too long to show in full: the limits are {limits.WORKING_STEPS} steps "
                f"and an expression of {limits.WORKING_CHARACTERS:,} characters."
            )
            self.steps.append(Step("summary", label, self._show(self.result), reason))
        elif isinstance(tree, Constant) and tree.form in ("one_line", "two_line") and self.result.moved():
            images = shorten(f"[{', '.join(f'{x} → {self.result(x)}' for x in in_order(self.result.moved()))}]", 400)
            self._note_product(images, [Factor("the images", self.result)], self.result)
        elif not self.steps or (is_disjoint_cycles(tree) and not isinstance(expression.tree, Equation)):
            self._note_product(label, self.factors, self.result)
        self.steps += self._last_steps

    def __repr__(self) -> str:
        return "\n".join(f"{step.expression} = {step.result}" for step in self.steps)

    def _repr_html_(self) -> str:
        return as_html(self.steps)

    def factors_as_given(self) -> list[Factor]:
        """Return `factors` under labels that do not turn a table of images into cycles, which is the student's job."""
        if not has_table(self._main):
            return self.factors
        if len(self.factors) == 1:
            return [Factor("the permutation", self.result)]
        numbers = as_applied(range(1, len(self.factors) + 1), self.compose)
        return [Factor(f"factor {number}", each.value) for number, each in zip(numbers, self.factors, strict=True)]

    def _label(self, node: Node) -> str:
        return shorten(describe(node, self._compact), _LABEL_LENGTH)

    def _show(self, value: Permutation) -> str:
        return shorten(value.written("" if self._compact else " "), 400)

    def _has_room(self) -> bool:
        self._left_out |= len(self.steps) >= limits.WORKING_STEPS
        return not self._left_out

    def value(self, node: Node) -> Permutation:
        if not self._fits:
            return super().value(node)
        match node:
            case Cycles() if len(node.cycles) > 1:
                factors = [Factor(self._label(Cycles([each])), cycle_product([each])) for each in node.cycles]
            case Product():
                factors = [Factor(self._label(each), self.value(each)) for each in node.factors]
            case Commutator():
                factors = [Factor(self._label(each), self.value(each)) for each in (node.x, node.y)]
                factors += [
                    Factor(self._label(Raised(each, [-1])), factor.value.inverse())
                    for each, factor in zip((node.x, node.y), factors, strict=True)
                ]
            case Raised():
                return self._raise(node)
            case _:
                return super().value(node)
        result = self._multiply([factor.value for factor in factors])
        factors = list(as_applied(factors, self.compose))
        if node is self._main:
            self._main_factors = factors
        if not is_disjoint_cycles(node) and self._has_room():
            self._note_product(self._label(node), factors, result)
        return result

    def define(self, name: str, tree: Node) -> None:
        super().define(name, tree)
        if name and self._fits and self._has_room():
            self.steps.append(Step("definition", shorten(name), self._show(self.names[name]), "By its definition."))

    def _ask(self, node: Asked) -> Permutation:
        value = super()._ask(node)
        if self._fits and self._has_room() and len(self._last_steps) < limits.WORKING_STEPS:
            if node.point is not None:
                self._last_steps.append(self._image_step(node, node.point, value))
            elif reason := properties.reasons(value, None).get(node.kind):
                asked = _ASKED[node.kind].format(self._label(node.operand))
                self._last_steps.append(Step("property", asked, shorten(self.answer or "", 400), reason))
        return value

    def _image_step(self, node: Asked, point: Point, last: Permutation) -> Step:
        plain = Evaluator(self.compose, self.names, checks=False)
        values = [*map(plain.value, node.before), last]
        asked, lines = str(point), []
        for each, value in zip([*node.before, node.operand], values, strict=True):
            label = self._label(each)
            lines.append(f"{label} sends {point} to {value(point)}")
            asked, point = f"{label if isinstance(each, Name) else f'[{label}]'}({asked})", value(point)
        reason = "Work from the inside out." if node.before else "Find the point in its cycle, and take the next."
        return Step("image", shorten(asked, 400), str(point), reason, lines)

    def _note_product(self, label: str, factors: list[Factor], result: Permutation) -> None:
        points = moved_points(factors)
        if len(points) > limits.TRACE_POINTS or len(factors) > limits.TRACE_FACTORS:
            reason = (
                f"With {len(points):,} points and {len(factors):,} factors, this is too large to trace: "
                f"a trace shows up to {limits.TRACE_POINTS} points and {limits.TRACE_FACTORS} factors."
            )
            self.steps.append(Step("summary", label, self._show(result), reason))
            return
        cycles = [*result.cycles(), *((point,) for point in points if result(point) == point)]
        cycles.sort(key=lambda cycle: points.index(cycle[0]))
        closed = [
            ClosedCycle([trace(point, factors) for point in cycle], cycle_text(cycle, self._compact))
            for cycle in cycles
        ]
        reason = f"The {first_side(self.compose)} factor acts first. " if len(factors) > 1 else ""
        reason += "Follow each point until its cycle closes." if points else "No point moves."
        lines = [arrows(path) for cycle in closed for path in cycle.traces]
        labels = [factor.label for factor in factors]
        self.steps.append(Step("product", label, self._show(result), reason, lines, labels, closed))

    def _raise(self, node: Raised) -> Permutation:
        value = self.value(node.base)
        for count, exponent in enumerate(node.exponents, 1):
            by = exponent if isinstance(exponent, int) else self.value(exponent)
            before, value = value, self._apply_exponent(value, by)
            if self._has_room():
                label = self._label(Raised(node.base, node.exponents[:count]))
                kind, reason, lines = self._explain_exponent(before, by)
                self.steps.append(Step(kind, label, self._show(value), reason, lines))
        return value

    def _explain_exponent(self, base: Permutation, by: int | Permutation) -> tuple[Kind, str, list[str]]:
        if len(base.moved()) > limits.TRACE_POINTS:
            return "summary", f"This moves more than the {limits.TRACE_POINTS} points that a step shows.", []
        cycles = [(cycle, cycle_text(cycle, self._compact)) for cycle in base.cycles()]
        if isinstance(by, Permutation):
            reason = f"Keep the cycles, and replace each point by its image under {self._show(by)}."
            return "conjugate", reason, relabelling(base, by, self._compact)
        if by == -1:
            lines = [f"{text} backwards is {cycle_text(cycle[::-1], self._compact)}" for cycle, text in cycles]
            return "inverse", "Write each cycle backwards, then start it at its smallest point.", lines
        lines = [
            f"{text}: {shorten(str(by), 20)} mod {len(cycle)} = {by % len(cycle)}, so each point moves on "
            f"{by % len(cycle)}, giving {self._show(Permutation.cycle(*cycle) ** by)}"
            for cycle, text in cycles
        ]
        return (
            "power",
            "Raise each disjoint cycle by itself. Only the exponent modulo its length matters.",
            lines,
        )

    def shortcut(self) -> Step | None:
        """Where the whole is g h g⁻¹, return the quicker way to see it."""
        if len(self.factors) != 3:
            return None
        first, middle, last = self.factors
        if not first.value.moved() or product([first.value, last.value]).moved():
            return None
        if len(middle.value.moved()) > limits.TRACE_POINTS or first.label == last.label == middle.label:
            return None
        label = " ".join(factor.label for factor in as_applied(self.factors, self.compose))
        reason = (
            f"A quicker way: this is a conjugate. Keep the cycles of {middle.label}, "
            f"and replace each point by its image under {last.label}."
        )
        return Step(
            "conjugate",
            label,
            self._show(self.result),
            reason,
            relabelling(middle.value, last.value, self._compact),
        )


def relabelling(base: Permutation, by: Permutation, compact: bool) -> list[str]:
    return [
        f"{cycle_text(cycle, compact)} becomes {cycle_text([by(point) for point in cycle], compact)}"
        for cycle in base.cycles()
    ]


def written_cycles(node: Node) -> list[list[Point]] | None:
    """Return the cycles of a plain product as they are written, or None for anything else."""
    parts = node.factors if isinstance(node, Product) else [node]
    cycles = [cycle for part in parts if isinstance(part, Cycles) for cycle in part.cycles]
    return cycles if all(isinstance(part, Cycles) for part in parts) else None


def is_disjoint_cycles(node: Node) -> bool:
    cycles = written_cycles(node)
    return cycles is not None and len({point for cycle in cycles for point in cycle}) == sum(map(len, cycles))


def working(text: str, compose: Compose = "rtl") -> Working:
    """Return an expression's value with its steps. It shows itself in a notebook.

    >>> working("(12)(23)").steps[0].lines
    ['1 → 1 → 2', '2 → 3 → 3', '3 → 2 → 1']
    """
    return Working(parse(text), compose, {})
