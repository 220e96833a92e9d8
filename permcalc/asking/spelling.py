"""Step 1: one spelling for each symbol and each group's name, whether it came from a book, LaTeX or a keyboard."""

from __future__ import annotations

import re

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
    r"\bZ ?/ ?(?:([0-9]+) ?Z\b|\(([0-9]+)\)|< ?([0-9]+) ?>)": r"Z\1\2\3",
    r"(?:\(Z([0-9]+)\)|\bZ([0-9]+))(?:\^\{?[*×x]\}?|[*×](?= ?(?:[,.;?)|]|\Z)| [a-z]{2}))": r"U(\1\2)",
    r"\bZ\^\{?[*×]\}?_?\{?([0-9]+)\}?": r"U(\1)",
    r"(?i:(?:\b(?:the|a) )?\bcyclic group of order ([0-9]+)\b)(?! generated)": r"Z\1",
    r"(?i:\b(?:the )?symmetric group (?:of degree|on) ([0-9]+)(?: letters| points| symbols)?)": r"S\1",
    r"(?i:\b(?:the )?alternating group (?:of degree|on) ([0-9]+)(?: letters| points| symbols)?)": r"A\1",
    r"(?i:\b(?:the )?dihedral group of order ([0-9]+)\b)": r"DihedralGroupOfOrder\1",
    r"(?i:\b(?:the )?klein(?:'s)?[ -]?(?:four|4)?[ -]group)(?: [VK]4?\b)?": "V4",
    r"(?i:\b(?:the )?(?:quaternion group|group of quaternions|quaternions))(?! Q?[0-9]| of)(?: Q\b)?": "Q8",
    r"(?i:\bwhat's\b)": "what is",
    # These say nothing more: a count is of what there is, and groups of one order are listed up to isomorphism.
    r"(?i:(\bhow many [^;]*?)(?: are there| exist| are(?= in ))\b)": r"\1",
    r"(?i:(?<=groups),? \(?up to isomorphism\)?,?|\Aup to isomorphism, (?=.*groups))": "",
    r"(?i:(groups of order [0-9]+),? \(?up to isomorphism\)?)": r"\1",
    r" {2,}": " ",
    r" ?\n[ \n]*": "\n",
}
_LATEX_RULES, _RULES = ([(re.compile(x), y) for x, y in table.items()] for table in (_LATEX, _SPELLINGS))
_COMMAND = re.compile(r"(?<!\\)\\([A-Za-z]+)")
_LOWERED = re.compile(rf"({_FAMILY})([₀-₉]+)")
_KEPT_CROSS = "⨯"  # Cleaning turns × into *, but here it makes a direct product.


def spelled(typed: str) -> Source:
    r"""Return the text in the symbols that the grammar knows.

    >>> spelled(r"$\langle 4 \rangle \lhd \mathbb{Z}_{12}$").text, spelled("ℤ₄ × (Z/9Z)^×").text
    ('< 4 > ⊲ Z12', 'Z4 × U(9)')
    """
    source = Source(typed)
    source.text = typed.replace("×", _KEPT_CROSS)
    make_plain(source)
    source.text = source.text.replace(_KEPT_CROSS, "×")
    if "\\" in source.text or "$" in source.text:
        _rewrite(source, _LATEX_RULES)
        source.replace(_COMMAND, lambda found: _COMMANDS.get(found[1], found[0]))
    source.replace(_LOWERED, lambda found: found[1] + found[2].translate(SUBSCRIPTS))
    _rewrite(source, _RULES)
    return source


def _rewrite(source: Source, rules: list[tuple[re.Pattern[str], str]]) -> None:
    for pattern, new in rules:
        if pattern.search(source.text):
            source.edit([(*found.span(), found.expand(new)) for found in pattern.finditer(source.text)])
