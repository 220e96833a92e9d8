"""The table of accepted forms, which the help page shows."""

from typing import NamedTuple


class Example(NamedTuple):
    form: str
    text: str
    result: str  # right to left, or the value asked for
    noted: bool = False


EXAMPLES: dict[str, list[Example]] = {
    "Cycles": [
        Example("Digits 1 to 9, run together", "(14)(257)(68)", "(14)(257)(68)"),
        Example("Any points from 0, with spaces, commas or semicolons", "(1 10)(2,3)", "(1 10)(2 3)"),
        Example("Overlapping cycles are multiplied", "(1345)(234)", "(135)(24)"),
        Example("A run of digits beside separated cycles", "(12)(3 4)", "(12)(34)", True),
        Example("A run beside a point above 9, where n settles it", "(1 10)(23) in S10", "(1 10)(2 3)"),
        Example("Letters as points", "(ABCD)(AC)", "(AD)(BC)"),
        Example("Words as points", "(UF, UR, UB)", "(UB UF UR)"),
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
        Example("Images, one by one", "f(1) = 2, f(2) = 1", "(12)"),
        Example("A rearranged alphabet", "CADB", "(ACDB)", True),
        Example("A list of cycles", "[(1,4),(2,8,7),(3,)]", "(14)(287)"),
    ],
    "Pasted from elsewhere": [
        Example("GAP", "gap> (  1, 12,  3)^-1;", "(1 3 12)"),
        Example("SymPy: chained cycles go left first", "Permutation(1, 2)(2, 3)", "(132)"),
        Example("Sage", "Permutation('(1,2)(3,4,5)')", "(12)(345)"),
        Example("Mathematica", "Cycles[{{1, 4}, {2, 3}}]", "(14)(23)"),
        Example("Maple", "Perm([[1, 3], [2, 4, 5]])", "(13)(245)"),
        Example("Magma", "Sym(4)!(1, 2)(3, 4)", "(12)(34)"),
        Example("Oscar", "julia> @perm (1,2,3)", "(123)"),
        Example("GAP's quotient, commutator and inverse", "Inverse((1,2,3)) / (4,5)", "(132)(45)"),
        Example("HTML", "(1&nbsp;2&nbsp;3)<sup>2</sup>", "(132)"),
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
        Example("A prime is an inverse", "R = (1234); U = (345); R U R' U'", "(15)(34)", True),
        Example("Arithmetic in an exponent", "(12345)^(2^10 - 1)", "(14253)"),
    ],
    "Questions": [
        Example("An equation is checked step by step", "(1234)^2 = (13)(24) = (24)(13)", "(13)(24)"),
        Example("The order, also as ord(x)", "|(123)(45)|", "6"),
        Example("The sign", "sgn((1234))", "-1"),
        Example("The image of a point, also as 3^s", "s = (134); s(3)", "4"),
        Example("The n of Sₙ", "(12) ∈ S_5", "(12)"),
    ],
    "In words": [
        Example("Let, given or suppose; then find or compute", "Let σ = (123) and τ = (12). Compute στ.", "(13)"),
        Example("Definitions after where, if, for or when", "στ where σ = (12), τ = (23)", "(123)"),
        Example("The order, sign, parity or cycle type", "Find the order of (12)(345).", "6"),
        Example("The inverse, square or cube", "What is the inverse of σ = (1234)?", "(1432)"),
        Example("Even or odd", "Is (1234) even or odd?", "-1"),
        Example("Write or express in another form", "Write (1234) as a product of transpositions.", "(12)(23)(34)"),
    ],
}
FOLDED = "Pasted from elsewhere"
