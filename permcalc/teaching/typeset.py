"""The working and sheets as LaTeX."""

from __future__ import annotations

from collections.abc import Sequence

from permcalc.algebra.compose import Compose, first_side
from permcalc.drawing import latex
from permcalc.notation import read
from permcalc.teaching.practice import Exercise, Solution
from permcalc.teaching.steps import Step


def steps(found: Sequence[Step]) -> str:
    paragraphs = []
    for step in found:
        paragraphs.append(f"{latex.inline(f'{step.expression} = {step.result}')}. {latex.text(step.reason)}")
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
            paragraphs += map(latex.text, step.lines)
    return "\n\n".join(paragraphs)


def sheet(
    title: str, student: str, exercises: Sequence[Exercise], compose: Compose, key: Sequence[Solution] | None
) -> str:
    lines = [f"\\section*{{{latex.text(title)}}}"]
    lines.append(f"Name: {latex.text(student)}" if student else "" if key else "Name: \\rule{6cm}{0.4pt}")
    lines += [f"In a product, the {first_side(compose)} factor acts first.", "\\begin{enumerate}"]
    for at, each in enumerate(exercises):
        before, after = map(latex.text, each.around)
        lines.append(f"\\item {before}{latex.inline(each.expr)}{after}")
        if not key:
            lines.append("\\vspace{1.2cm}")
            continue
        answer = latex.text(key[at].answer) if each.ask == "sign" else latex.inline(key[at].answer)
        if each.ask == "two_line":
            answer = latex.two_line(read(each.expr, compose), range(1, each.n + 1))
        lines += [f"\\textbf{{Answer:}} {answer}", steps(key[at].steps), latex.text(key[at].reason)]
    return "\n\n".join(filter(None, [*lines, "\\end{enumerate}"]))
