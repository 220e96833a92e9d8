"""Books' longer ways of saying what a phrase says. Each is rewritten to that phrase, whatever its case."""

from __future__ import annotations

import re

from permcalc.algebra.primes import is_prime
from permcalc.notation.syntax.tokens import SUPERSCRIPTS

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COLOURED = "(?:colou?red|painted)"
_COUNTING = "|".join(", ?".join(map(str, range(1, last + 1))) for last in range(1, 13))
_ONE_TO_N = rf"\{{ ?(?=(?:{_COUNTING})(?:,? ?(?:\.\.\.|…),? ?[0-9]+)? ?\}})[^{{}}]*?([0-9]+) ?\}}"
_DIFFERENT = "(?:(?:different|distinct|distinguishable|inequivalent|essentially different) )?"
_END = r"(?=[.?]?\Z)"
_X_IN = r"\b(?:elements(?: [gx])?|[gx]) (?:in|of|∈)"
_SUCH_THAT = "(?:such that|for which|with|satisfying|(?:that |which )?satisfy)(?: the equation)?"
_OPENING = r"(?:\A|(?<=[.;:,)] )|(?<=that )|(?<=whether )|(?<=or not )|(?<=if )|(?<=then ))"
_PLURAL_VERBS = {"has": "have", "satisfies": "satisfy", "contains": "contain", "is": "are"}


def _of_order_dividing(found: re.Match[str]) -> str:
    """A bare “satisfy” stays a verb, since it may make a claim about all of the elements."""
    if re.search("(?<!that)(?<!which) satisfy ", found[0], re.IGNORECASE):
        return f"elements of {found[1]} have order dividing {found['k']}"
    return f"elements of order dividing {found['k']} in {found[1]}"


_IDIOMS = {
    # The working is always given, so a request for it adds nothing.
    r"(?<=[.?)]) (?:why(?: or why not)?\?|(?:explain|justify)(?: why| your answers?)?|show (?:all )?your work(?:ing)?"
    r"|give (?:a )?reasons?(?: for your answers?)?|prove your answer|\(yes(?:/| or )no\))\.?\s*\Z": "",
    r"\bwhat's\b": "what is",
    rf"\b({'|'.join(_NUMBERS)})(?= (?:different |\w+ )?(?:colou?rs|beads))": lambda found: str(
        _NUMBERS.index(found[1].lower()) + 2
    ),
    # Groups
    r"(?:\b(?:the|a) )?\bcyclic group (?:of|having|with) order ([0-9]+)\b(?! generated)": r"Z\1",
    r"\b(?:the )?symmetric group (?:of degree|on) ([0-9]+)(?: letters| points| symbols)?": r"S\1",
    r"\b(?:the )?alternating group (?:of degree|on) ([0-9]+)(?: letters| points| symbols)?": r"A\1",
    # A book that says “the dihedral group of order 8” may go on to call it D8.
    r"\A(?=.*\bdihedral group (?:D[0-9]+ )?of order ([0-9]+)\b).*": lambda found: re.sub(
        rf"(?<!group )\bD{found[1]}\b(?! ?=| be )", f"DihedralGroupOfOrder{found[1]}", found[0]
    ),
    r"\b(?:the )?dihedral group (?:D[0-9]+ )?of order ([0-9]+)\b": r"DihedralGroupOfOrder\1",
    r"\b(?:the )?klein(?:'s)?[ -]?(?:four|4)?[ -]group(?:,? [VK]4?\b)?": "V4",
    r"\b(?:the )?(?:quaternion group|group of quaternions|quaternions)(?:,? Q8?\b|(?!,? Q?[0-9]| of))": "Q8",
    r"\b(?:the )?multiplicative group (?:of )?(?:(?:the )?integers )?(?:Z|mod(?:ulo)? )([0-9]+)\b": r"U(\1)",
    r"\b(?:the )?(?:multiplicative )?group of (?:the )?non-?zero (?:elements|residues) "
    r"(?:of Z|mod(?:ulo)? )([0-9]{1,9})\b": (lambda found: f"U({found[1]})" if is_prime(int(found[1])) else found[0]),
    r"\bprimitive (root|element)(s?) (?:mod(?:ulo)? |of |in Z)([0-9]+)\b": r"generator\2 of U(\3)",
    r"\b(?:the )?(?:(?:additive )?group of )?(?:the )?integers mod(?:ulo)? ([0-9]+)(?: under addition)?": r"Z\1",
    r"\b(?:the )?(?:(?:multiplicative )?group of )?(?:the )?units (?:mod(?:ulo)? |(?:of|in) Z)([0-9]+)": r"U(\1)",
    r"\bmultiplicative (order|inverse) of (\S+) (?:mod(?:ulo)? |in Z)([0-9]+)\b": r"\1 of \2 in U(\3)",
    r"\bmultiplicative (?=(?:order|inverse) of \S+ in U\()|\badditive (?=(?:order|inverse) of \S+ in Z[0-9])": "",
    r"\b(?:let|suppose(?: that)?) (\w) (?:be|is) an element of a group"
    r"(?:,? and(?: let| suppose(?: that)?)?| with| such that|\. (?:let|if|suppose)) (?=\|\1\|)": "let ",
    r"\b(?:let|suppose(?: that)?) (\w) (?:be|is) an element of order ([0-9]+) in a group(?: G)?": r"let |\1| = \2",
    # A group that is known only by its order becomes one word, which its name then stands for.
    r"(?<!> be )(?<!> is )\b(?:a|any|every) group (?:G )?of order ([0-9]+)\b": r"GroupOfOrder\1",
    r"\A(?:let|suppose(?: that)?|if) (?:G (?:be|is) GroupOfOrder|\|G\| ?= ?)([0-9]+)[.,;](.*)": lambda found: re.sub(
        r"\bG\b", f"GroupOfOrder{found[1]}", re.sub(rf"(?<=subgroups){_END}", " of G", found[2])
    ),
    r"(?<=\}) (under \w+ mod(?:ulo)? [0-9]+) (is (?:not )?a group)": r" \2 \1",
    r"\A(?:the set )?(?:G ?= ?)?(\{[^{}]*\}) is a group (under \w+ mod(?:ulo)? [0-9]+)\.(.*)": lambda found: (
        f"G = {found[1]} {found[2]};{found[3].replace('this group', 'G')}"
    ),
    rf"\A(?:in|consider) (?:the group )?([^,.;=]+)[,.] (.*\b)(?:this|the) group\b{_END}": r"\2 \1",
    # Counts and lists
    r"(\bhow many [^;]*?)(?: are there| exist| are(?= in ))\b": r"\1",
    r"(?<=groups),? \(?up to isomorphism\)?,?|\Aup to isomorphism, (?=.*groups)": "",
    r"((?:groups of order [0-9]+|images of [^\s,]+)),? \(?up to isomorphism\)?": r"\1",
    r"\blargest order among the orders of (?:all )?(?:the )?cyclic subgroups\b": "largest order of an element",
    r"\bsmallest subgroup (of \S+ )?(?:containing|that contains)": r"subgroup \1generated by",
    r"\bhow many conjugates does (.+) have\b": r"number of conjugates of \1",
    rf"\bsmallest normal subgroup (?:of (\S+) )?(?:containing|that contains) (.+?){_END}": lambda found: (
        f"normal closure of {found[2]}{f' in {found[1]}' if found[1] else ''}"
    ),
    rf"\bsubgroups of (\S+) (?:that are )?conjugate to (.+?){_END}": r"conjugates of \2 in \1",
    r"\b((?:have|has|contains?) (?:an?|no) (?:normal )?subgroup) (?=isomorphic to)": r"\1 that is ",
    r"\b(?:(how many )|which )(elements (?:of|in) \S+) (?=commute with)": r"\1\2 that ",
    r"\A(which subgroups .* are) not (?=normal|cyclic|abelian)": r"\1 non",
    r"\bhow many ((?:rotational )?symmetries) does (.+) have\b": r"order of the \1 of \2",
    r"\b([gx])([⁰¹²³⁴-⁹]+)(?= ?= ?[e1]\b)": lambda found: f"{found[1]}^{found[2].translate(SUPERSCRIPTS)}",
    r"\bhow many solutions does (?:the equation )?([a-z]\^[0-9]+ ?= ?e) have\b": r"number of solutions of \1",
    r"\b(?:solutions (?:of|to)|solve) (?:the equation )?[gx]\^([0-9]+) ?= ?e\b": r"elements of order dividing \1",
    r"\b(?:that|which) are their own inverses?\b": "of order dividing 2",
    r"\b((?:which|how many) elements [^.;?]+) are their own inverses?\b": r"\1 of order dividing 2",
    rf"{_OPENING}(?:does )?(?:every|each) ((?:[a-z-]+ )?(?:element|subgroup))((?: (?:of|in) [^.;]+?)?)"
    r"(?<!that)(?<!which) (ha(?:s|ve)(?= order| index| cycle)|satisf(?:y|ies)|contains?"
    r"|is(?= (?:non-?)?(?:normal|cyclic|abelian)| isomorphic)) ": lambda found: (
        f"all {found[1]}s{found[2]} {_PLURAL_VERBS.get(found[3].lower(), found[3])} "
    ),
    rf"{_OPENING}do (?=all (?:[a-z-]+ )?(?:elements|subgroups) )": "",
    # In Zn, x² = 1 would be about the ring, so only a group that multiplies may write 1 for e.
    rf"{_X_IN} (([SADQU][0-9(])?[^,.;]*?) {_SUCH_THAT} [gx]\^(?P<k>[0-9]+) ?= ?(?(2)[e1]|e){_END}": (
        _of_order_dividing
    ),
    rf"{_X_IN} (Z[0-9]+(?: ?[x×⊕] ?Z[0-9]+)*) {_SUCH_THAT} (?P<k>[0-9]+)[gx] ?= ?0{_END}": _of_order_dividing,
    r"\b(?:permutations|elements) (?:in|of) (S[0-9]+) (?:(?:that |which )?have|with) "
    rf"the same cycle (?:structure|type) as (.+?){_END}": r"conjugates of \2 in \1",
    r"\belements in (?=the (?:left |right )?coset )": "elements of ",
    r"(abelian groups of order [0-9]+),? in invariant factor form": r"\1",
    rf"(?:\A|(?<=[.;] ))(?:is every|are all(?: the)?) (proper )?subgroups? of (.+) (normal|cyclic|abelian){_END}": (
        r"\2 has no \1non-\3 subgroups"
    ),
    rf"(?:(?:\A|(?<=[.;] ))(?:do|are)|(?<=whether)) ([^,.;]+|\(.+\)) and (.+?) (?:lie |are )?in the same "
    rf"((?:left |right )?coset of .+?)( in .+?)?{_END}": r" \1 is an element of the \3 containing \2\4",
    # In Sn and An, all cycles of one length have classes and centralisers of one size.
    r"\b((?:size|order) of the (?:conjugacy class|centrali[sz]er) of) an? ([2-9])-cycle(?= in [SA][0-9])": (
        lambda found: f"{found[1]} ({'123456789'[: int(found[2])]})"
    ),
    r" in the form r\^[a-z] ?s(?:\^[a-z]| or r\^[a-z])| in the form r\^[a-z] or r\^[a-z] ?s\b": "",
    # Maps
    r"\b(kernel) [KN] (?=of )": r"\1 ",
    r"\Adoes (?:the (?:map|rule|assignment) )?(\w+)( ?:.+) (?:extend to|define|give) (an? \w+morphism)\??\Z": (
        r"\1\2; is \1 \3"
    ),
    r"\A(?:is there|does there exist) (an? \w+morphism) (\w+)( ?:.+ (?:such that|with|satisfying) .+?)\??\Z": (
        r"\2\3; is \2 \1"
    ),
    # Actions
    r"\bis the action of (\S+)((?: on \{[^{}]*\})?) transitive": r"does \1 act transitively\2",
    rf"\borbits (?:in|of|on) {_ONE_TO_N} under (?:the action of )?([^.?]+)": r"orbits of (\2) in S\1",
    rf"\bdoes (\S+) act transitively(?: on {_ONE_TO_N})?": lambda found: (
        f"is {found[1]} transitive{f' in S{found[2]}' if found[2] else ''}"
    ),
    rf",? (?:acting )?on (?:the set )?{_ONE_TO_N}{_END}": r" in S\1",
    rf"\Alet ([SAD])([0-9]+) act (?:naturally )?on (?:the set )?{_ONE_TO_N}(?: in the (?:usual|natural) way)?\.": (
        lambda found: f"in {found[1]}{found[2]};" if found[2] == found[3] else found[0]
    ),
    rf"\b(?:permutations|elements) (?:in|of) (\S+) (?:(?:that|which) fix|fixing) (?:the point )?([0-9]+){_END}": (
        r"elements of Stab(\2) in \1"
    ),
    # Colourings
    r",? if rotations are (?:regarded as|considered(?: to be)?) (?:the same|equivalent|identical)": ", up to rotation",
    r",? if (?:they|the necklaces?) (?:can|may) be rotated (?:and|or) (?:flipped|turned) over": (
        ", up to rotation and reflection"
    ),
    r"(?:counted )?(up to rotations?) only\b|counted (?=up to )": r"\1",
    r"\Aup to (?:a )?(rotations?(?: and reflections?)?), (.*?)[.?]?\Z": r"\2, up to \1",
    rf"\b(?:(?:in )?how many|(?:the )?number of) {_DIFFERENT}ways (?:(?:in which|that|can|are there to|to|of) )?"
    rf"(?:(?:we|you|one) )?(?:(?:colou?r|paint)(?:ing)? )?the (?:(?:{'|'.join(_NUMBERS)}) )?"
    "(?=vertices|corners|edges|sides|faces)": "number of colourings of the ",
    rf"(?<=colourings of )(.+?) (?:can )?be {_COLOURED}\b": r"\1",
    r"(?<=colourings of )(.+?),? if ([0-9]+ (?:different )?colou?rs)(?: of paint)? are available": r"\1 with \2",
    r"(?<=beads),? if ([0-9]+ (?:different )?colou?rs)(?: of beads?)? are available": r" with \1",
    r",? and the same colou?r (?:may|can) be used on any number of \w+": "",
    r"\b(necklaces|bracelets) (?:that )?can be made\b": r"\1",
}
IDIOMS = [(re.compile(pattern, re.IGNORECASE), short) for pattern, short in _IDIOMS.items()]
