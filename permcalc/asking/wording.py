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
# These errors come from reading, and so may have the wording as their cause.
_READING = {"not_notation", "unknown_name", "out_of_place", "empty_place", "several_permutations", "missing_parameter"}
_READING |= {
    "wrong_kind",
    "bad_point",
    "letter_as_point",
    "bad_arrow",
    "bad_exponent",
    "not_a_member",
    "not_a_permutation",
}
_PLAINEST = "order of 8 in Z12"  # It is offered where no word is shared.
_ONE_THING = "Ask one thing at a time."
_SEVERAL = re.compile(r"\|, ?\||(?:of|following:) \S+, \S+")
_ELSEWHERE = {
    "table|lattice|diagram|graph|series|presentation": "The Groups page has tables, lattices, graphs and series.",
    "cycle index|inventory": "The Count page has the cycle index and the pattern inventory.",
    "root|solve": "The Solve page finds roots and conjugators.",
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
    if word is None and error.span and error.code not in ("wrong_kind", "several_permutations", "missing_parameter"):
        # A known word that no phrase took ends up inside a member.
        start, end = error.span
        word = next((each for each in words if start <= each.start() < end and not _MEMBER.fullmatch(each[0])), None)
        why = "does not fit here"
        if (
            error.hint
            and error.code == "not_notation"
            and "notation" not in error.message
            and "wording" not in error.message
        ):
            return None
    if word is None:
        if error.code in ("empty_place", "several_permutations") and _SEVERAL.search(text):
            error.hint = _ONE_THING
        return None
    elsewhere = next((hint for words, hint in _ELSEWHERE.items() if re.search(words, text, re.IGNORECASE)), None)
    is_several = word[0] in ("and", "both") or (word[0].lower() == "which" and _SEVERAL.search(text))
    hint = _ONE_THING if is_several else elsewhere or f"The nearest form that is known: {nearest(text)}"
    return PermcalcError(
        "not_notation", f"This wording is not understood: “{shorten(word[0])}” {why}.", word.span(), hint
    )


def nearest(text: str) -> str:
    """Return the example that shares the most with a text, allowing for misspelt words."""
    typed = set(re.findall("[a-z]{2,}", text.lower()[:300])) - _STOP_WORDS

    def likeness(example: str) -> float:
        words = set(re.findall("[a-z]{2,}", example.lower())) - _STOP_WORDS
        shared = [each for each in words if difflib.get_close_matches(each, typed, 1, 0.75)]
        return sum(map(len, shared)) - (len(words) - len(shared)) / 2 - len(example) / 1000 if shared else -1

    return max([_PLAINEST, *(each for chapter in EXAMPLES.values() for each in chapter), *FORMS], key=likeness)
