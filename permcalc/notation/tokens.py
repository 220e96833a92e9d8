"""Step 2: cut cleaned text into tokens that keep their place and the spacing before them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from permcalc.errors import PermcalcError, Span, shorten
from permcalc.notation import latex

# What stands between a token and the one before. WRAP is a lone backslash-space: a LaTeX space,
# or GAP's line wrap after a one-line field has flattened it.
TOUCHING, WRAP, SPACE, LINE = range(4)

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789", "_{}")

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ωЀ-џ"
_SUBSCRIPT = r"[₀-₉]+|_[0-9]+|_\{[0-9]+\}"

# The first pattern that matches wins. Each becomes a token of its own name, unless `tokenise` says otherwise.
_PATTERNS = {
    "decimal": r"[0-9]++\.[0-9]+",
    "number": r"[0-9]+",
    "cut_short": r"\[ *\.\.\. *\]",
    "style": r"\{ *\\(?:displaystyle|textstyle|rm)\b|\\(?:" + "|".join(latex.STYLES) + r") *\{",
    "prompt": r"(?<![^\n ])(?:gap>|sage:|>>>|In\[[0-9]+\]:=|Out\[[0-9]+\] ?[=:])|(?<=\n)> ",
    "space": r" +|\$|\{\}(?=\^)|\\(?:left|right)\.|\\hspace\{[^{}]{0,20}\}",
    "line": r"\n",
    "tilde": r"~",
    "arrow": r"\|?--?>|=>|[→↦⟶⟼]",
    "braced_comma": r"\{,\}",
    "row": r"\\\\\[[0-9.]+[a-z]{2}\]",
    "membership": r"∈|\\in\b",
    "power": r"\*\*",
    "define": r":=",
    "ellipsis": r"\.\.+|[…⋯]",
    "symbol": r'[][(){}<>,;*^=&+/."-]',
    "superscript": r"[⁻⁺]?[⁰¹²³⁴-⁹]+|[⁻⁺]",
    "word": rf"[{_LETTER}][{_LETTER}0-9]*(?:{_SUBSCRIPT})?",
    "begin": r"\\begin *\{array\} *\{[lcr| *{}0-9]*?\}(?![{}lcr|])|\\begin *\{[A-Za-z*]*\}",
    "end": r"\\end *\{[A-Za-z*]*\}",
    "command": rf"\\(?:[A-Za-z]+(?:{_SUBSCRIPT})?|.)",
    "unknown": r".",
}
_SCANNER = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()), re.DOTALL)
_SUBSCRIPTED = re.compile(rf"(.*?)({_SUBSCRIPT})?", re.DOTALL)
_SYNONYMS = {"power": "^", "define": "=", "braced_comma": ","}
_INVERTED_BY_TILDE = re.compile(rf" *(?:Permutation|Cycle)\b|[({_LETTER}]")

# Text that is never notation: the code, the message about {0}, and a hint.
_REFUSALS = {
    "decimal": ("not_whole", "{0} is not a whole number.", "Separate points with spaces or commas."),
    "cut_short": (
        "cut_short",
        "GAP cut this output short at [...], so part of it is missing.",
        "In GAP, Print(p); writes the whole permutation.",
    ),
    "ellipsis": ("cut_short", "The dots leave points out.", "Write every point."),
    "membership": ("not_notation", "“{0}” is not part of a permutation.", "Leave out the group that it lies in."),
    "tilde": ("tilde", "Here ~ could be SymPy's inverse or a LaTeX space.", "For an inverse, write ^-1."),
    "command": ("unknown_command", "{0} is an unknown LaTeX command here.", "Write cycles such as (1 2 3)."),
    "unknown": ("not_notation", "“{0}” is not permutation notation.", "Write cycles such as (1 2 3)(4 5)."),
}


@dataclass(slots=True)
class Token:
    kind: str  # a name from the patterns, or the symbol itself
    text: str
    start: int
    end: int
    gap: int

    @property
    def span(self) -> Span:
        return self.start, self.end


def tokenise(text: str) -> list[Token]:
    r"""Return the tokens that carry meaning.

    >>> [token.kind for token in tokenise(r"\sigma \circ (1\,2)⁻¹")]
    ['word', '*', '(', 'number', 'number', ')', 'superscript']
    """
    tokens: list[Token] = []
    braces: list[Span | None] = []  # the open braces: a span where the brace only styles
    gap = TOUCHING
    for match in _SCANNER.finditer(text):
        kind, found = match.lastgroup or "", match[0]
        if kind == "symbol":
            kind = found
            if kind == "{":
                braces.append(None)
            elif kind == "}" and braces and braces.pop():
                kind = "space"
        elif kind == "style":
            if "displaystyle" in found and tokens and tokens[-1].kind in (")", "number") and gap != TOUCHING:
                message = "The formula seems to start again here: Wikipedia copies it as text, then as LaTeX."
                raise PermcalcError("several_permutations", message, match.span(), "Keep one of the two copies.")
            braces.append(match.span())
            kind = "space"
        elif kind not in ("number", "space"):
            kind, found = _classify(match, tokens[-1] if tokens else None)

        if kind == "space":
            gap = max(gap, WRAP if found == "\\ " and gap == TOUCHING else SPACE)
        elif kind == "line":
            gap = LINE
        else:
            tokens.append(Token(kind, found, match.start(), match.end(), gap))
            gap = TOUCHING
    if unclosed := next(filter(None, braces), None):
        raise PermcalcError("unclosed_bracket", "This brace is never closed.", unclosed, "Add } after it.")
    return tokens


def _classify(match: re.Match[str], previous: Token | None) -> tuple[str, str]:
    """Return the kind and plain text of one of the rarer tokens, or refuse it."""
    kind, found = match.lastgroup or "", match[0]
    if kind == "word":
        return kind, "".join(_split_subscript(found))
    if kind == "superscript":
        return kind, found.translate(SUPERSCRIPTS)
    if kind == "prompt" or (kind == "tilde" and not _could_invert(match, previous)):
        return "space", found
    if kind in ("begin", "end"):
        name = found.split("{")[1].split("}")[0]
        kind, found = (kind, name) if name in latex.MATRICES else ("command", found)
    elif kind == "command":
        name, subscript = _split_subscript(found[1:])
        if name in latex.GREEK:
            return "word", latex.GREEK[name] + subscript
        if found[1:] in latex.SPACING:
            return "space", found
        kind = latex.SYMBOLS.get(found[1:], kind)
    if kind in _REFUSALS:
        code, message, hint = _REFUSALS[kind]
        raise PermcalcError(code, message.format(shorten(found)), match.span(), hint)
    return _SYNONYMS.get(kind, kind), found


def _split_subscript(word: str) -> tuple[str, str]:
    """Spell σ₁, σ_1 and σ_{1} alike."""
    match = _SUBSCRIPTED.fullmatch(word)
    if match and match[2]:
        return match[1], "_" + match[2].translate(SUBSCRIPTS)
    return word, ""


def _could_invert(tilde: re.Match[str], previous: Token | None) -> bool:
    operand = _INVERTED_BY_TILDE.match(tilde.string, tilde.end())
    if not operand:
        return False
    return len(operand[0]) > 1 or previous is None or previous.text in ("*", "(", "[", ";")
