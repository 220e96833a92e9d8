"""The working as LaTeX."""

from __future__ import annotations

from collections.abc import Sequence

from permcalc.asking.meaning.values import Drawing, Table
from permcalc.drawing import formulas, latex
from permcalc.teaching.working.steps import OF_GROUPS, Step


def _heading(step: Step) -> str:
    formula = step.expression + step.sign + step.result
    return latex.mixed(formula) if step.kind in OF_GROUPS else latex.inline(formula)


def steps(found: Sequence[Step]) -> str:
    paragraphs = []
    for step in found:
        words = latex.mixed if step.kind in OF_GROUPS else latex.text
        paragraphs.append(f"{_heading(step)}. {words(step.reason)}")
        rows = [
            [f"${latex.maths(str(path[0]))}$", *(f"$\\to {latex.maths(str(point))}$" for point in path[1:]), ""]
            for closed in step.cycles
            for path in closed.traces
        ]
        at = -1
        for closed in step.cycles:
            at += len(closed.traces)
            rows[at][-1] = f"closes ${latex.maths(closed.cycle)}$" if closed.traces[1:] else "is fixed"
        if rows:
            header = ["start", *(f"${latex.maths(label)}$" for label in step.factors), ""]
            paragraphs.append(latex.tabular("l" * len(header), header, rows))
        else:
            paragraphs += map(words, step.lines)
    return "\n\n".join(paragraphs)


def solution(heading: str, question: str, answer: str | Table | Drawing, working: Sequence[Step]) -> str:
    """Return one part of a solution sheet."""
    label = f"\\textbf{{{latex.text(heading)}}}" if heading else ""
    start = f"\\bigskip\\noindent{label}"
    if not question:
        return start + latex.text(str(answer))
    shown = _in_rows(answer) if isinstance(answer, str) else f"\n\n{displayed(answer)}"
    return f"{start}{latex.mixed(question)}\n\n\\textbf{{Answer.}} {shown}\n\n{steps(working)}"


def _in_rows(answer: str) -> str:
    """Only a two-line form has more than one."""
    top, _, bottom = answer.partition("\n")
    return latex.two_line_in_text(formulas.two_line(top.split(), bottom.split())) if bottom else latex.mixed(answer)


def displayed(found: Table | Drawing) -> str:
    if isinstance(found, Table):
        return latex.cayley_table(found.labels, found.rows, found.sign)
    return "The picture is on the page, which offers it as SVG."
