"""The LaTeX vocabulary. A command that is in none of these tables is refused by name."""

import unicodedata

SPACING = {
    *(",", ";", ":", "!", " ", ">", "(", ")", "[", "]"),
    *("quad", "qquad", "enspace", "thinspace", "space", "displaystyle", "textstyle", "rm", "left", "right"),
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
}

# These only style their argument, so they and their braces carry no meaning.
STYLES = (
    *("mathrm", "mathit", "mathbf", "mathsf", "mathtt", "operatorname", "boldsymbol", "boxed"),
    *("text", "textrm", "textit", "textbf", "texttt", "mbox"),
)

# Notes often define these for themselves.
WORDS = {"id", "Id", "sgn", "sign", "ord", "Sym", "Alt", "lcm"}

SYMBOLS = {
    "\\": "row",
    **dict.fromkeys(("cr", "atop", "choose"), "row"),
    **dict.fromkeys(("vert", "lvert", "rvert", "mid"), "|"),
    **dict.fromkeys(("coloneqq", "coloneq"), "="),
    **dict.fromkeys(("circ", "cdot", "ast", "times"), "*"),
    **dict.fromkeys(("mapsto", "longmapsto", "to", "rightarrow", "longrightarrow"), "arrow"),
    **dict.fromkeys(("bar", "overline"), "bar"),
    **dict.fromkeys(("mod", "bmod", "pmod"), "mod"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "ellipsis"),
    **{"{": "{", "}": "}", "lbrack": "[", "rbrack": "]", "langle": "<", "rangle": ">"},
    **{"lbrace": "{", "rbrace": "}", **dict.fromkeys(("in", "le", "leq", "subseteq"), "in"), "prime": "'"},
}

_PLAIN = ("|", "=", "arrow", "ellipsis")
# What a command is in a text about groups, where × makes a direct product and ≤ is no ∈.
SIGNS = {
    **{"langle": "<", "rangle": ">", "lt": "<", "gt": ">", "lbrace": "{", "rbrace": "}", "lbrack": "[", "rbrack": "]"},
    **{"times": "×", "oplus": "⊕", "cap": "∩", "rtimes": "⋊", "ltimes": "⋉", "wr": "≀", "pm": "±", "prime": "'"},
    **dict.fromkeys(("cong", "simeq", "approx"), "≅"),
    **dict.fromkeys(("lhd", "unlhd", "triangleleft", "trianglelefteq", "vartriangleleft"), "⊲"),
    **dict.fromkeys(("rhd", "unrhd", "triangleright", "trianglerighteq"), "⊳"),
    **dict.fromkeys(("supset", "supseteq"), "⊇"),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **{"subset": "⊆", "subseteq": "⊆", "in": "∈", "notin": "∉", "ne": "≠", "neq": "≠", "ncong": "≇", "colon": ":"},
    **{name: {"arrow": "→", "ellipsis": "..."}.get(kind, kind) for name, kind in SYMBOLS.items() if kind in _PLAIN},
    **dict.fromkeys(("circ", "cdot", "ast"), "*"),
    **dict.fromkeys(("mod", "bmod", "pmod"), " mod "),
    **{name: f"{name} " for name in ("ker", "im")},
    **{name: name for name in (*WORDS, "Z", "Q", "R", "Aut", "Inn", "Hom", "GL", "SL")},
}

MATRICES = {"matrix", "pmatrix", "bmatrix", "Bmatrix", "smallmatrix", "psmallmatrix", "array"}

_LETTERS = {unicodedata.name(letter).split()[-1].lower(): letter for letter in "αβγδεζηθικμνξπρστυφχψω"} | {
    "lambda": "λ"
}
GREEK = (
    _LETTERS
    | {name.title(): letter.upper() for name, letter in _LETTERS.items()}
    | {"varepsilon": "ε", "varphi": "φ", "varrho": "ρ", "vartheta": "θ"}
)
