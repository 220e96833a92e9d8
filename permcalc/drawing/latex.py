"""LaTeX as text. Fragments need only amsmath, and whatever a user wrote stays text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import product

from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point
from permcalc.drawing import formulas
from permcalc.drawing.formulas import Fraction, Matrix, Node, Row, Scripted, Token
from permcalc.notation.syntax.latex import GREEK
from permcalc.notation.syntax.tokens import SUPERSCRIPTS
from permcalc.notation.write import key_name

_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_CAPITALS = ["Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega"]
_SYMBOLS = {letter: f"\\{name} " for name, letter in GREEK.items() if name.islower() or name in _CAPITALS} | {
    **{"→": r"\to ", "−": "-", "·": r"\cdot ", "×": r"\times ", "…": r"\dots ", "<": "<", ">": ">", "|": "|"},
    **{"{": r"\{", "}": r"\}", "\\": r"\backslash ", "~": r"\sim ", "⟨": r"\langle ", "⟩": r"\rangle ", "≅": r"\cong "},
    **{"∩": r"\cap ", "∈": r"\in ", "∉": r"\notin ", "≤": r"\le ", "⊲": r"\triangleleft ", "⊆": r"\subseteq "},
    **{"≠": r"\ne ", "⊕": r"\oplus ", "≡": r"\equiv ", "≥": r"\ge ", "∪": r"\cup ", "′": "'"},
    # \rtimes would need a package that a copied fragment cannot ask for.
    **{"↦": r"\mapsto ", "≀": r"\wr ", "⋊": r"\mathbin{\times\mkern-5mu\vrule height 1.1ex}"},
}
_TEXT = {char: f"\\{char}" for char in "#$%&_"} | {
    **{"^": r"\^{}", '"': "''", "“": "``", "”": "''", "’": "'", "‘": "`", "–": "--", "[": "{[}", "]": "{]}"},
    **{
        "ß": r"\ss{}",
        "ø": r"\o{}",
        "Ø": r"\O{}",
        "ł": r"\l{}",
        "Ł": r"\L{}",
        "æ": r"\ae{}",
        "Æ": r"\AE{}",
        "ı": r"\i{}",
    },
}
_COLUMNS, _ROWS = 16, 36
_UNBROKEN, _DIGITS = 36, 20  # characters of a formula, and of a number, that stay on one line
# A Cayley table must fit an article's page, in points. Each size has the width of a character, and its rows to a page.
_PAGE_WIDTH, _COLUMN_GAP = 330, 4
_SIZES = (("", 5.6, 40), ("\\small", 5.1, 44), ("\\scriptsize", 4.3, 60))


def text(words: str) -> str:
    """Escape anything. A character that pdflatex has no glyph for is given by its code."""
    pieces = re.split(f"({formulas.RAISED})", words)
    raised = (
        f"$^{{{each.translate(SUPERSCRIPTS)}}}$" if at % 2 else "".join(map(_character, each))
        for at, each in enumerate(pieces)
    )
    return "".join(raised)


def _character(char: str) -> str:
    if char in _TEXT or char in _SYMBOLS:
        return _TEXT.get(char) or f"${_SYMBOLS[char].strip()}$"
    if char.isspace() or (char.isascii() and char.isprintable()):
        return " " if char.isspace() else char
    base, *marks = list(unicodedata.normalize("NFD", char))
    if not (base.isascii() and base.isalpha() and marks and all(mark in _ACCENTS for mark in marks)):
        return f"{{[}}U+{ord(char):04X}]"
    for mark in marks:
        base = f"\\{_ACCENTS[mark]}{{{base}}}"
    return base


def maths(formula: str) -> str:
    r"""Set cycles, a word or an element's name for maths mode.

    >>> print(maths("(1 2)^-1 σ_1"), maths("r^2 s + p^q"))
    (1\;2)^{-1} \sigma_{1} r^{2}s + p^{q}
    """
    return _tidied(_row(formulas.read(formula)))


def _tidied(source: str) -> str:
    """Drop the space after a command where nothing needs it."""
    return re.sub(r"(\\[A-Za-z]+) (?=[^A-Za-z0-9(]|\Z)", r"\1", source)


def _row(row: Row) -> str:
    found = []
    for before, node, after in zip((formulas.NOTHING, *row), row, (*row[1:], formulas.NOTHING), strict=False):
        if formulas.is_space(node):
            # TeX spaces its signs, but the points of a cycle need a gap.
            found.append(r"\;" if _is_spelt(before) and _is_spelt(after) else " ")
        elif not isinstance(before, Scripted) or not isinstance(node, Token):
            found.append(_node(node))
        elif node.kind != "times":
            found.append("{}'" if node.shown == "′" else _node(node))
    return "".join(found)


def _is_spelt(node: Node) -> bool:
    base = node.base if isinstance(node, Scripted) else node
    return isinstance(base, Token) and base.kind != "sign" and bool(base.shown)


def _node(node: Node) -> str:
    match node:
        case Token(kind="times"):
            return " "
        case Token(kind="word") if node.shown:
            return f"\\mathrm{{{node.shown}}}"
        case Token():
            return "".join(map(_symbol, node.shown))
        case Scripted():
            base = _node(node.base)
            scripts = (f"{mark}{{{_row(each.row)}}}" for mark, each in (("_", node.lower), ("^", node.upper)) if each)
            return (base + "{}" if base in ("", "'") else base) + "".join(scripts)
        case Fraction():
            return f"\\frac{{{_row(node.top.row)}}}{{{_row(node.bottom.row)}}}"
        case Matrix():
            rows = "\\\\".join("&".join(map(_row, row)) for row in node.rows)
            return f"{{\\left(\\begin{{smallmatrix}}{rows}\\end{{smallmatrix}}\\right)}}"


def _symbol(char: str) -> str:
    if char.isascii() and (char.isalnum() or char in "()[], +-=/*'!:;"):
        return char
    return _SYMBOLS.get(char) or f"\\text{{{text(char)}}}"


def inline(formula: str) -> str:
    """Set a formula. A long one may break after a comma, between cycles, and inside a long cycle or number."""
    return _inline(formulas.read(formula))


def _inline(row: Row) -> str:
    formula, set_out = formulas.as_text(row), _tidied(_row(row))
    if len(formula) > _UNBROKEN or (formula.isdigit() and len(formula) > _DIGITS):
        set_out = set_out.replace(", ", ",\\allowbreak ")
        if max(map(len, formula.split(", "))) > _DIGITS:
            set_out = re.sub(rf"\\;|\)(?=\()|[0-9]{{{_DIGITS}}}(?=[0-9])", r"\g<0>\\allowbreak\n", set_out)
    return f"${set_out}$"


def mixed(words: str) -> str:
    r"""Set a sentence in which formulas stand among English words.

    >>> print(mixed("Is <r^2> normal in D4?"))
    Is $\langle r^{2}\rangle$ normal in $D_{4}$?
    """
    return "".join(text(each) if isinstance(each, str) else _inline(each) for each in formulas.sentence(words))


def two_line(value: Permutation, points: Sequence[Point]) -> str:
    """An array, since amsmath's matrices stop at 10 columns. A long one runs on to further lines."""
    blocks = []
    for start in range(0, len(points), _COLUMNS):
        chunk = points[start : start + _COLUMNS]
        rows = (" & ".join(maths(str(point)) for point in row) for row in (chunk, map(value, chunk)))
        left, right = "(" if not start else ".", ")" if start + _COLUMNS >= len(points) else "."
        array = f"\\begin{{array}}{{*{{{len(chunk)}}}{{c}}}}\n" + " \\\\\n".join(rows) + "\n\\end{array}"
        blocks.append(f"\\[\\left{left}{array}\\right{right}\\]")
    return "\n".join(blocks)


def two_line_in_text(form: Matrix) -> str:
    """Each column stands alone, so that a line can break between them."""
    columns = (f"\\genfrac{{}}{{}}{{0pt}}{{0}}{{{_row(x)}}}{{{_row(y)}}}" for x, y in zip(*form.rows, strict=True))
    return "$\\biggl(" + "\\;\\allowbreak".join(columns) + "\\biggr)$"


def tabular(columns: str, header: Sequence[str], rows: Sequence[Sequence[str]], per_block: int = _ROWS) -> str:
    """The cells are LaTeX already. A long table comes in blocks that fit on a page."""
    blocks = []
    for start in range(0, len(rows), per_block):
        lines = "".join(" & ".join(row) + " \\\\\n" for row in rows[start : start + per_block])
        blocks.append(f"\\begin{{tabular}}{{{columns}}}\n{' & '.join(header)} \\\\ \\hline\n{lines}\\end{{tabular}}")
    return "\n\n".join(blocks)


def cayley_table(labels: Sequence[str], rows: Sequence[Sequence[int]], operation: str) -> str:
    """Long names give way to a key, and a table that is still too large comes in blocks."""
    count, key = len(labels), ""
    widest = max(len(re.sub(r"[ ^]", "", label)) + label.count("+") for label in labels)
    if _columns(widest, _SIZES[-1][1]) < count and widest > len(key_name(count)):
        key = "\n\nHere " + ",\n".join(inline(f"{key_name(at)} = {each}") for at, each in enumerate(labels)) + "."
        labels, widest = list(map(key_name, range(count))), len(key_name(count))
    size, width, tall = next((each for each in _SIZES if _columns(widest, each[1]) >= count), _SIZES[-1])
    wide, cells, blocks = _columns(widest, width), list(map(maths, labels)), []
    for top, left in product(range(0, count, tall), range(0, count, wide)):
        header = cells[left : left + wide]
        lines = [" & ".join([operation, *header]) + " \\\\ \\hline"]
        for at in range(top, min(top + tall, count)):
            # After \\, a bracket would be read as a length.
            first = f"{{{cells[at]}}}" if cells[at].startswith("[") else cells[at]
            lines.append(" & ".join([first, *(cells[each] for each in rows[at][left : left + wide])]) + " \\\\")
        array = f"\\begin{{array}}{{c|*{{{len(header)}}}{{c}}}}\n" + "\n".join(lines) + "\n\\end{array}"
        blocks.append(f"{{{size}\\setlength{{\\arraycolsep}}{{{_COLUMN_GAP // 2}pt}}\n\\[{array}\\]}}")
    return "\n\n".join(blocks) + (f"\n\n\\begin{{flushleft}}{key[1:]}\n\\end{{flushleft}}" if key else "")


def _columns(characters: int, width: float) -> int:
    """Return how many columns of a table fit beside its first."""
    return int(_PAGE_WIDTH / (characters * width + _COLUMN_GAP)) - 1


def listed(title: str, items: Iterable[str]) -> str:
    """The title and the items are LaTeX already."""
    lines = "".join(f"\\item {item}\n" for item in items)
    return f"{title}:\n\\begin{{itemize}}\\raggedright\n{lines}\\end{{itemize}}"


def document(body: str) -> str:
    """Each table is shrunk where it is wider than the page."""
    fitted = body.replace("\\begin{tabular}", "\\fit{\\begin{tabular}").replace("\\end{tabular}", "\\end{tabular}}")
    # An editor looks for this line at the top.
    engine = "".join(re.findall(r"(?m)^% !TeX program = \w+\n", body)[:1])
    return engine + (
        "\\documentclass[a4paper]{article}\n\\usepackage{amsmath,graphicx}\n\\usepackage[margin=2cm]{geometry}\n"
        "\\newcommand{\\fit}[1]{\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{#1}}\n"
        "\\setlength{\\parindent}{0pt}\\setlength{\\parskip}{6pt}\\raggedright\n"
        f"\\begin{{document}}\n{fitted}\n\\end{{document}}\n"
    )
