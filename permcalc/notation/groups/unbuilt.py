"""Ways of giving a group that are not read, or not inside a longer text. A refusal names each by its shape."""

from __future__ import annotations

import re

from permcalc.errors import PermcalcError

# These patterns are for a text without spaces and in lower case, with * for each sign of a direct product.
_NAME = r"(?:[a-z]\(?[0-9]+(?:,[0-9]+)?\)?|\)|cube)(?:\^[0-9]+)?\)*"
_THEN_GROUP = r"\(*(?:[a-z]{1,12}\(?[0-9]|[a-z]$|cube|[a-z]\()"
_LETTERS = r"[^\W\d]\w*+(?:,\w++)*+"
_ANYWHERE = {
    rf"^(?:group)?(?:<|\\langle){_LETTERS}(?:\||\\mid|\\vert|:(?!=)(?![(\[][0-9]))|freegroup\(": "a presentation",
    r"^\\?\{[^{}:|]*(?:\\in|∈).*(?::|\||\\mid)": "a set that a condition picks out",
    r"semidirectproduct\(": "a semidirect product",
    r"wreathproduct\(": "a wreath product",
    r"^\\?(?:aut|inn|out|automorphismgroup)\(": "a group of automorphisms",
    r"^(?:small|transitive|primitive)group\(": "a group from another program's library",
    r"^(?:<|\\langle)\[\[.*mod[0-9]+\)?$": "a group that matrices generate",
}
_AFTER_A_NAME = {
    rf"{_NAME}(?:⋊|⋉|\\[lr]times|><\||x\||:(?!=))(?:[0-9]+|\{{?\\?\w+?\}}?)??{_THEN_GROUP}": "a semidirect product",
    rf"{_NAME}(?:\\?wr|≀){_THEN_GROUP}": "a wreath product",
}
_QUOTIENT = re.compile(rf"{_NAME}/")
# These are for the text as it stands, since z and r may be names of permutations.
_TABLE = re.compile(r"\s*+[*+] *+[,|]? *+\w++(?:[ ,|]++\w++)++ *\n")
_INFINITE = re.compile(
    r"[\s$(<]*+[ZQR](?:\^\S++|\*)? *+(?:[$;.\s]*+\Z|(?:[x*⊕]|\\times|\\oplus) *+[(ZCS]|, *[+*])"
    r"|[\s$]*+[A-Z]_?\{?(?:∞|\\infty)|[\s$]*+P?[GS]L(?:\([0-9]+,|_?[0-9]+\() *[ZQRC] *\)"
    r"|[^;\n]*[0-9] *[x*⊕] *Z[\s$]*+\Z"
)
_INSTEAD = "Give it alone, as in <a, b | a^3, b^2, abab>, C7 ⋊ C3, S3 wr S2 or Aut(D4); or give permutations."


def infinite() -> PermcalcError:
    return PermcalcError(
        "unknown_name", "This group is infinite. Of those, only Z is read, with its products, subgroups and quotients."
    )


def refuse_unbuilt(text: str, squeezed: str, starts_with_name: bool) -> None:
    """`squeezed` is the text as the reader of names has it."""
    shapes = _ANYWHERE | _AFTER_A_NAME if starts_with_name else _ANYWHERE
    what = next((what for pattern, what in shapes.items() if re.search(pattern, squeezed)), None)
    if what or _TABLE.match(text):
        message = f"This is {what or 'the table of an operation'}, which is not read here in this form."
        raise PermcalcError("unknown_name", message, hint=_INSTEAD)
    if starts_with_name and _QUOTIENT.search(squeezed):
        hint = "Give it alone, as in S4/V4 or Z12/<4>."
        raise PermcalcError("unknown_name", "This is a quotient, which is not read here in this form.", hint=hint)
    if _INFINITE.match(text):
        raise infinite()
