"""Refusing wording that is not known: mark the first unknown word, and offer the nearest form that is known."""

from __future__ import annotations

import difflib
import re

from permcalc.asking import phrases
from permcalc.asking.examples import EXAMPLES, FORMS
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.syntax.latex import GREEK

_WORD = re.compile(r"(?<![\\A-Za-z])(?:[A-Za-z][a-z]{2,}|by|of|or|on|to|at|it|as|be|if|so|do|no)(?![A-Za-z]*[0-9(])\b")
_MEMBER = re.compile("(?i)[rsex]+|[ab]+|[abc]{3}|[xy]+|[uv]+|[ijk]+|[gh]+|mod|id|begin|end|[pb]matrix")
_STOP_WORDS = {"the", "of", "in", "is", "a", "an", "and", "that", "to", "find", "what", "let", "for", "by", "or"}
_READING = {
    "not_notation",
    "unknown_name",
    "out_of_place",
    "empty_place",
    "wrong_kind",
    "missing_parameter",
    "bad_point",
    "bad_arrow",
    "not_a_member",
    "undefined_name",
    "mixed_points",
    "bad_exponent",
}


def _known() -> set[str]:
    """Return the words of every pattern, each with and without the parts that may be left out."""
    rows = (*phrases.LEADING, *phrases.CONDITIONS, *phrases.PREDICATES, *phrases.NOUNS)
    text = " ".join(
        [phrases.LET, phrases.WHERE, phrases.REQUEST, *(pattern for pattern, _ in rows), *phrases.CALLS, *GREEK]
    )
    return {
        *re.findall("[a-z]{2,}", re.sub(r"(?<=[a-z])\?|\[s(z)\]", lambda found: found[1] or "", text.lower())),
        *_ALSO.split(),
    }


# These are split by the patterns, or belong to the names of groups and to definitions.
_ALSO = (
    "centre center color coloring colouring colored coloured member generate contain commute exist relation "
    "pentagon hexagon heptagon octagon nonagon decagon dodecagon tetrahedron octahedron dodecahedron icosahedron "
    "noncyclic nonabelian nontrivial nonisomorphic preimage subgroup subset isomorphism automorphism defined given "
    "determined then define mapping function two be has have rubik pocket pauli klein four gon beads corners"
)
_KNOWN = _known() - {"prove"}  # It is known only in “prove or disprove”.


def _is_known(word: str) -> bool:
    word = word.lower().replace("is", "iz") if re.search("lis(?:er|ation)|nisation", word) else word.lower()
    return bool({word, word.removesuffix("s"), f"{word}s"} & _KNOWN or _MEMBER.fullmatch(word))


def unknown_wording(text: str, error: PermcalcError) -> PermcalcError | None:
    """Return a refusal of the wording, where that is the likely cause of an error."""
    if error.code not in _READING:
        return None
    words = list(_WORD.finditer(text))
    word = next((each for each in words if not _is_known(each[0])), None)
    why = "is not known here"
    if word is None and error.span and (error.code in ("not_notation", "undefined_name") or "wording" in error.message):
        # A known word that no phrase took ends up inside a member.
        is_from_member = re.search("notation|wording|not defined|is not a member|no name", error.message)
        word = next(
            (
                each
                for each in words
                if is_from_member and error.span[0] <= each.start() < error.span[1] and not _MEMBER.fullmatch(each[0])
            ),
            None,
        )
        why = "does not fit here"
    if word is None:
        return None
    message = f"This wording is not understood: “{shorten(word[0])}” {why}."
    return PermcalcError("not_notation", message, word.span(), f"The nearest form that is known: {nearest(text)}")


def nearest(text: str) -> str:
    """Return the example that shares the most with a text, allowing for misspelt words."""
    typed = set(re.findall("[a-z]{2,}", text.lower()[:300])) - _STOP_WORDS

    def likeness(example: str) -> float:
        words = set(re.findall("[a-z]{2,}", example.lower())) - _STOP_WORDS
        shared = [each for each in words if difflib.get_close_matches(each, typed, 1, 0.75)]
        return sum(map(len, shared)) - (len(words) - len(shared)) / 2 - len(example) / 1000 if shared else -len(example)

    return max([*(each for chapter in EXAMPLES.values() for each in chapter), *FORMS], key=likeness)
