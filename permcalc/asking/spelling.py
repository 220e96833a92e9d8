"""Step 1: one spelling for each symbol and each group's name, whether it came from a book, LaTeX or a keyboard."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

from permcalc.asking.idioms import IDIOMS
from permcalc.notation.paste.clean import Source, make_plain
from permcalc.notation.syntax.latex import GREEK
from permcalc.notation.syntax.tokens import SUBSCRIPTS

_FAMILY = r"(?:(?<![A-Za-z])(?:Dic|Dih|QD|SD|[PA]?[GS]L)|(?:(?<![A-Za-z])|(?<=[a-z]))[A-Z])"
_COMMANDS = {
    **{"langle": "<", "rangle": ">", "gt": ">"},
    **{"times": "×", "oplus": "⊕", "cap": "∩", "cong": "≅", "simeq": "≅", "approx": "≅"},
    **dict.fromkeys(("lhd", "unlhd", "triangleleft", "trianglelefteq", "vartriangleleft"), "⊲"),
    **{"le": "≤", "leq": "≤", "leqslant": "≤", "subset": "⊆", "subseteq": "⊆", "in": "∈", "notin": "∉", "lt": "<"},
    **{"ne": "≠", "neq": "≠", "to": "→", "rightarrow": "→", "longrightarrow": "→", "mapsto": "→", "colon": ":"},
    **{"mid": "|", "vert": "|", "lvert": "|", "rvert": "|", "cdot": "*", "circ": "*", "ast": "*", "prime": "'"},
    **{"left": "", "right": "", "quad": " ", "rtimes": "⋊", "ltimes": "⋉", "wr": "≀", "bmod": " mod ", "ker": "ker "},
    **{name: name for name in ("Z", "Q", "R", "Aut", "Inn", "Hom", "GL", "SL")},
    **GREEK,
}
_LATEX = {
    r"\\(?:bar|overline) ?(?:\{([0-9]+)\}|([0-9]))": r"[\1\2]",
    r"\{\\(?:mathbb|mathbf|bf|Bbb) ?([A-Z])\}|\\(?:mathbb|mathbf|Bbb) ?(?:\{([A-Z])\}|([A-Z]))": r"\1\2\3",
    r"\\(?:operatorname|mathrm|text|textrm|mathit)\{([A-Za-z ]+)\}": r"\1",
    r"(?<!\\)\\([{}])": r"\1",
    r"(?<!\\)\\[,;! ]": " ",
    r"\$|(?<!\\)\\[()]": "",
}
_SPELLINGS = {
    r"\|?-+>|[↦⟼⟶]": "→",
    r"~=|=~|[≈≃]": "≅",
    r"<\||[◁⊴◃]": "⊲",
    r"(?<!<)<=|[⩽≦]": "≤",
    "⊂": "⊆",
    "!=": "≠",
    ":=|==": "=",
    r"\(\+\)": "⊕",
    rf"({_FAMILY})_(?:\{{([0-9]+)\}}|([0-9]+))": r"\1\2\3",
    # These are the residues mod n, and then the units among them.
    r"\bZ ?/ ?(?:([0-9]+)(?: ?Z)?\b|\(([0-9]+)\)|< ?([0-9]+) ?>)": r"Z\1\2\3",
    r"(?<=[0-9)] )X(?= [A-Z(])": "x",
    r"\bU([0-9]+)\(([0-9]+)\)": r"Units(\1, \2)",  # Gallian's subgroup of the units that are 1 mod k
    r"(?:\(Z([0-9]+)\)|\bZ([0-9]+))(?:\^\{?[*×x]\}?|[*×](?= ?(?:[,.;?)|]|\Z)| [a-z]{2}))": r"U(\1\2)",
    r"\bZ(?:\^\{?[*×]\}?|\*)_?\{?([0-9]+)\}?": r"U(\1)",
    r" {2,}": " ",
    r" ?\n[ \n]*": "\n",
}
_LATEX_RULES, _RULES = ([(re.compile(x), y) for x, y in table.items()] for table in (_LATEX, _SPELLINGS))
_COMMAND = re.compile(r"(?<!\\)\\([A-Za-z]+)")
_LOWERED = re.compile(rf"({_FAMILY})([₀-₉]+)")
_SCRIPT_TAG = re.compile(r"<(su[bp])>([^<>]{1,20})</\1>")
_ENTITY = re.compile("&[a-z]{2,6};")
_ENGLISH = re.compile("[a-z]{2}")
_KEPT_CROSS = "⨯"  # Cleaning turns × into *, but here it makes a direct product.


def spelled(typed: str) -> Source:
    r"""Return the text in the symbols that the grammar knows.

    >>> spelled(r"$\langle 4 \rangle \lhd \mathbb{Z}_{12}$").text, spelled("ℤ₄ × (Z/9Z)^×").text
    ('< 4 > ⊲ Z12', 'Z4 × U(9)')
    """
    source = Source(typed)
    source.replace(_ENTITY, lambda found: html.unescape(found[0]))
    source.text = source.text.replace("×", _KEPT_CROSS)
    source.replace(_SCRIPT_TAG, lambda found: found[2] if found[1] == "sub" else f"^{{{found[2]}}}")
    make_plain(source)
    source.text = source.text.replace(_KEPT_CROSS, "×")
    if "\\" in source.text or "$" in source.text:
        _rewrite(source, _LATEX_RULES)
        source.replace(_COMMAND, lambda found: _COMMANDS.get(found[1], found[0]))
    source.replace(_LOWERED, lambda found: found[1] + found[2].translate(SUBSCRIPTS))
    _rewrite(source, _RULES)
    if _ENGLISH.search(source.text):
        _rewrite(source, IDIOMS)
    return source


def _rewrite(source: Source, rules: Sequence[tuple[re.Pattern[str], object]]) -> None:
    for pattern, new in rules:
        if found := list(pattern.finditer(source.text)):
            source.edit([(*each.span(), new(each) if callable(new) else each.expand(str(new))) for each in found])
