"""The table of accepted forms. The help page shows it, and tests hold docs/notation.md to it."""

from typing import NamedTuple


class Example(NamedTuple):
    form: str
    text: str
    result: str  # right to left
    noted: bool = False


EXAMPLES: dict[str, list[Example]] = {
    "Cycles": [
        Example("Digits 1 to 9, run together", "(14)(257)(68)", "(14)(257)(68)"),
        Example("Any points from 0, with spaces, commas or semicolons", "(1 10)(2,3)", "(1 10)(2 3)"),
        Example("Overlapping cycles are multiplied", "(1345)(234)", "(135)(24)"),
        Example("A run of digits beside separated cycles", "(12)(3 4)", "(12)(34)", True),
        Example("A run beside a point above 9 is one point", "(1 10)(23)", "(1 10)", True),
        Example("The identity: I, i, e, id, Id, ι, ε, 1, () or (1)", "id", "I"),
    ],
    "Other forms": [
        Example("One-line: the images of 1..n", "[2, 3, 1]", "(123)"),
        Example("One-line from 0", "[1, 2, 0]", "(0 1 2)"),
        Example("One-line without brackets", "2 3 1 5 4", "(123)(45)"),
        Example("One-line as digits", "23154", "(123)(45)", True),
        Example("Two-line", "1 2 3 4\n3 1 2 4", "(132)"),
        Example("Two-line, flattened to one row", "(1 2 3 2 3 1)", "(123)", True),
        Example("Arrows", "1→3, 3→1", "(13)"),
        Example("A chain of arrows", "1 -> 2 -> 3 -> 1", "(123)"),
        Example("A list of cycles", "[(1,4),(2,8,7),(3,)]", "(14)(287)"),
    ],
    "Pasted from elsewhere": [
        Example("GAP", "gap> (  1, 12,  3)^-1;", "(1 3 12)"),
        Example("SymPy: chained cycles go left first", "Permutation(1, 2)(2, 3)", "(132)"),
        Example("Sage", "Permutation('(1,2)(3,4,5)')", "(12)(345)"),
        Example("Mathematica", "Cycles[{{1, 4}, {2, 3}}]", "(14)(23)"),
        Example("LaTeX cycles", r"$\sigma = (1\,2) \circ (2\,3)^{-1}$", "(123)"),
        Example("LaTeX matrix", r"\begin{pmatrix} 1 & 2 & 3 \\ 3 & 1 & 2 \end{pmatrix}", "(132)"),
        Example("A PDF's exercise label and lost caret", "(f) (1254)−1", "(1452)", True),
    ],
    "Expressions": [
        Example("Products: side by side, *, ∘ or ·", "(12) * (23)", "(123)"),
        Example("Powers: ^2, ^-1, ^(2), **2, ² or ⁻¹", "(12)(345)^2", "(12)(354)"),
        Example("Grouping with ( ) or [ ]", "[(12)(345)]^1000001", "(12)(354)"),
        Example("p^q is p with its points relabelled by q", "(1 3 4)^(1 2)", "(234)"),
        Example("The commutator x y x⁻¹ y⁻¹", "[(12), (23)]", "(132)", True),
        Example("Definitions in front", "s = (123); t = (12); s t s^-1", "(23)"),
    ],
}
