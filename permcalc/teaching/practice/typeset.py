"""A sheet or its key as LaTeX."""

from __future__ import annotations

from collections.abc import Sequence

from permcalc.algebra.compose import Compose, first_side
from permcalc.drawing import latex
from permcalc.notation import read
from permcalc.teaching.practice.sheets import Exercise, GroupExercise, Solution, conventions
from permcalc.teaching.working.typeset import steps


def sheet(
    title: str,
    student: str,
    exercises: Sequence[Exercise | GroupExercise],
    compose: Compose,
    key: Sequence[Solution] | None,
) -> str:
    lines = [f"\\section*{{{latex.text(title)}}}"]
    lines.append(f"Name: {latex.text(student)}" if student else "" if key else "Name: \\rule{6cm}{0.4pt}")
    lines += [
        f"In a product, the {first_side(compose)} factor acts first.",
        *map(latex.mixed, conventions(exercises)),
        "\\begin{enumerate}",
    ]
    for at, each in enumerate(exercises):
        before, after = map(latex.text, each.around)
        formula = latex.mixed if isinstance(each, GroupExercise) else latex.inline
        lines.append(f"\\item {before}{formula(each.expr)}{after}")
        if not key:
            lines.append("\\vspace{1.2cm}")
            continue
        answer = latex.text(key[at].answer) if each.ask == "sign" else formula(key[at].answer)
        if isinstance(each, Exercise) and each.ask == "two_line":
            answer = latex.two_line(read(each.expr, compose), range(1, each.n + 1))
        lines += [f"\\textbf{{Answer:}} {answer}", steps(key[at].steps), latex.text(key[at].reason)]
    return "\n\n".join(filter(None, [*lines, "\\end{enumerate}"]))
