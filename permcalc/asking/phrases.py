"""The wording of questions about groups. Each phrase stands for an operation, and any other word is refused.

In a pattern, X and Y stand for any question, G for the group in which the rest is read, and N and M for numbers.
Where an X may be left out, it is that group. The first row that fits wins, so the loosest phrases come first.
The words that request, define and join are those of the calculator, in `notation/syntax/phrases.py`.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from permcalc.notation.syntax.phrases import PHRASES


def _shared(*roles: str) -> str:
    patterns = (pattern for pattern, role, _ in PHRASES if role in roles)
    # In a question about groups, “is” and a cycle decomposition are more than a request.
    return "|".join(patterns).replace("|is|", "|").replace("|(?:disjoint )?cycle decomposition of", "")


LET = _shared("let")
WHERE = f"{_shared('where')}|with|such that|so that|satisfying|(?:defined|given|determined) by"
ASKS_WHETHER = (
    "(?:determine|decide|check|state) (?:whether or not|whether|if)|(?:show|verify|check) that"
    "|(?:prove or disprove|true or false)(?: that|:|,)?|is it true that"
)
REQUEST = (
    f"{ASKS_WHETHER}|what are|list out|describe|exhibit|identify|{_shared('request')}"
    "|multiply(?: out)?(?! .+ (?:and|by) )"
)

_A = "(?:an? |the )?"
_OF = "(?:of|in|for)"
_MEMBER = "(?:element|member|permutation)"
_CENTRE = "cent(?:re|er)"
_COLOUR = "colou?r"
_QUOTIENT = "(?:factor|quotient)"
_ADJECTIVE = "(?:maximal|proper|distinct|(?:non-?)?(?:normal|cyclic|abelian|trivial))"
_ADJECTIVES = f"(?P<w>(?:{_ADJECTIVE},? )*)"
_PROPERTY = "(?:non-?)?(?:cyclic|abelian|commutative|simple|solvable|soluble|nilpotent|perfect|transitive|trivial)"
_OF_A_MAP = "one-to-one|one to one|1-1|injective|onto|surjective|bijective|well[ -]defined"
_SHAPE = (
    "(?:regular |equilateral )?(?:(?P<w>triangle|square|(?:pent|hex|hept|oct|non|dec|dodec)agon|cube"
    "|(?:tetra|octa|dodeca|icosa)hedron)|N-gon)"
)
_BY_THE_THEOREM = (
    "(?:according to|using) the fundamental theorem of (?:finite|finitely generated) abelian groups"
    "|as an? (?:external )?(?:direct )?(?:product|sum) of cyclic groups(?: of the form z_?[nₙ])?"
)
_UP_TO = "(?:,? up to (?P<u>rotations?(?: (?:and|or) (?:reflection|flip)s?)?|symmetry))?"
_COLOURS = f"(?:with|using|in|from) (?:at most |up to )?(?P<v>exactly |all )?N (?:different )?{_COLOUR}s{_UP_TO}"
_PARTS = "(?P<w>vertices|corners|edges|sides|faces|points|pairs|diagonals)"
_UNKNOWN = "groupoforderN"  # as idioms.py leaves it
_SYLOW = "sylow M[ -]subgroup"
_DIFFERENT = f"{_A}(?:distinct |different |distinguishable )?"
_BEADS = "(?P<w>necklace|bracelet)s?"


def _is(predicate: str, needs_verb: bool = True) -> str:
    """Ask it as “is X cyclic”, or state it as “X is not cyclic”. Some predicates are plain without the verb."""
    verb = "(?=(?:.+ )?is )" if needs_verb else ""
    return f"{verb}(?:is )?X(?: is)?(?P<not> not)? {predicate}"


# Before any “in G” is taken off.
LEADING = [
    (f"(?:the )?possible orders (?:of|for) (?:the |an? )?(?:subgroup|{_MEMBER})s? {_OF} {_UNKNOWN}", "allowed_orders"),
    (f"(?:the )?order of (?:an?|the|each) {_SYLOW}s? {_OF} {_UNKNOWN}", "sylow_order"),
    (f"(?:how many|(?:the )?(?:possibilities for the|possible) numbers? of) {_SYLOW}s (?:can|could|might|{_OF}) "
     f"{_UNKNOWN}(?: have)?", "allowed_counts"),
    ("(?:the )?(?:smallest|least) (?:(?:positive )?integer |value of )?n (?:for which|such that) "
     f"(?P<w>[sa])_?n (?:has|contains) an? {_MEMBER} of order N", "least_degree"),
    ("(?:how many|(?:the )?number of) X (?:does|do) G (?:have|contain)", "count"),
    ("(?:how many(?: of(?= the))?|(?:the )?number of|count) X", "count"),
    ("(does )?X(?<!that)(?<!which) (?(1)have|has) order N(?: in G)?", "has_order"),
    ("(?:does |(?=.+ (?:has|contains) ))G(?<!that)(?<!which) (?:have|has|contains?) (?P<not>no )?X", "has"),
    ("(?:is there|are there|there is|there are|(?:does )?there exists?) (?:any )?X", "exists"),
    (f"{_DIFFERENT}{_BEADS} (?:with|of|from|using) M beads,? (?:and |of )?(?:with |using |in )?"
     f"(?P<v>exactly |all )?N (?:different )?{_COLOUR}s{_UP_TO}", "beads"),
    (f"{_DIFFERENT}{_BEADS} (?:with|of|from|using) (?P<v>(?:[0-9]{{1,4}} [a-z]+(?: beads?)?(?:,? and |, ))+"
     f"[0-9]{{1,4}} [a-z]+ beads?){_UP_TO}", "counted_beads"),
    (f"{_DIFFERENT}{_COLOUR}ings of (?:the )?(?:{_PARTS} of )?{_A}X {_COLOURS}", "colorings"),
    (f"(?:classify )?X,? (?:{_BY_THE_THEOREM})(?P<w> of prime[ -]power orders?)?", "cyclic_factors"),
    ("(?:classify )?X,? up to isomorphism", "structure"),
    ("classify X", "structure"),
    ("(?:to )?(?:what|which)(?: familiar| known)?(?: group)? is X isomorphic(?: to)?", "structure"),
    ("X is isomorphic to (?:what|which)(?: group)?", "structure"),
    ("X isomorphic to", "structure"),
    ("(?:the )?(?:isomorphism (?:type|class)|structure) of X", "structure"),
    ("(?:which|what) group is X", "structure"),
    ("is X isomorphic to Y or (?:to )?(?P<z>.+)", "which"),
    ("X,? under (?P<w>addition|multiplication|composition)(?: mod(?:ulo)? N)?", "under"),
    (f"(?:all )?(?:the )?{_MEMBER}s(?: {_OF} G)? (?:that|which) commute with (?!.* in )X", "centralizer"),
    ("(?:the )?(?:(?P<w>left|right) )?coset of X in G (?:containing|that contains) Y", "coset_of"),
]  # fmt: skip

# These narrow the nearest list before them.
CONDITIONS = [
    ("X (?:of|with|having|(?:that |which )?(?:have|has)) (?P<w>order(?: dividing)?|index) N"
     "(?: of (?!.* (?:in|that|which|are) )(?P<of>.+))?", "having"),
    ("X (?:of|with|having|(?:that |which )?have) cycle (?P<w>type|structure) (?P<v>[^a-z]+)(?: in G)?", "having"),
    ("(?!does |.*coset of )X (?P<w>containing|(?:that|which) contains?|contain) Y", "having"),
    ("X (?:(?:that|which) (?:are|is) |are )(?P<w>isomorphic to) Y", "having"),
    (f"X (?:(?:that|which) (?:are|is)|are) (?P<w>{_ADJECTIVE})", "having"),
]  # fmt: skip

PREDICATES = [
    ("(?:is )?X (?:is )?(?:an? )?(?:even or odd|odd or even)(?: permutation)?", "sign"),
    (_is(f"isomorphic (?:to|with) {_A}subgroup of Y"), "embeds"),
    (_is(f"(?P<w>{_PROPERTY})", needs_verb=False), "property"),
    (_is(f"an? (?P<w>{_PROPERTY}) group"), "property"),
    (_is(f"{_A}(?P<w>even|odd)(?: permutation)?"), "parity"),
    (_is(f"(?P<w>{_OF_A_MAP})"), "map_property"),
    (_is(f"{_A}(?:group )?(?P<w>homomorphism|isomorphism|automorphism)"), "map_property"),
    (_is("normal", needs_verb=False), "normal"),
    (_is("a normal subgroup(?: of G)?"), "normal"),
    (_is("a (?:subgroup(?: of G)?|group)"), "subgroup"),
    (_is(f"an? (?P<w>{_ADJECTIVE}|sylow [0-9]{{1,30}})[ -]subgroup(?: of G)?"), "such_subgroup"),
    (_is(f"{_A}(?:internal )?direct product of Y and (?P<z>.+)"), "internal_product"),
    (_is("isomorphic (?:to|with) Y", needs_verb=False), "isomorphic"),
    (_is("conjugate to Y"), "conjugate"),
    (_is("(?:equal to|the same as) Y"), "equal"),
    (_is(f"{_A}{_MEMBER} of Y"), "member"),
    (_is(f"(?:contained in|{_A}subset of) Y"), "subset"),
    (_is("a generator(?: (?:of|for) G)?"), "generates"),
    ("(?:does|do) X generate G", "generates"),
    ("X generates? G", "generates"),
    ("(?=is |.+ is generated)(?!.*group of)(?:is )?G (?:is )?(?<!group )generated by X", "generates"),
    ("(?:are )?X and Y(?: are)?(?P<not> not)? isomorphic", "isomorphic"),
    ("(?:are )?X and Y(?: are)?(?P<not> not)? conjugates?", "conjugate"),
    ("(?:are )?X and Y(?: are)?(?P<not> not)? (?:equal|the same)", "equal"),
    ("(?:do )?X and Y commute", "commute"),
    ("(?:does )?X commutes? with Y", "commute"),
    ("does X (?:belong to|lie in) Y", "member"),
    ("does X equal Y", "equal"),
    ("(?:is|are|does) X(?: hold| true)?", "is"),
    ("X (?:is|lies)", "is"),
]

RELATIONS = [
    ("X ?(?:=|(?P<not>≠)) ?Y", "equal"),
    ("X ?(?:≅|(?P<not>[≇≉])) ?Y", "isomorphic"),
    ("X ?(?:∈|(?P<not>∉)) ?Y", "member"),
    ("X ?⊲ ?G", "normal"),
    ("X ?≤ ?G", "subgroup"),
    ("X < G", "below"),
    ("X ?⊆ ?Y", "subset"),
]

NOUNS = [
    ("(?:the|all(?: of)?|each of|which(?: of)?|following|please|possible(?! orders))(?: the)? X", "same"),
    ("X (?:as|in|into) (?:a )?(?:product of )?(?:disjoint )?cycles?(?: notation| form)?", "as_cycles"),
    (f"orders? of (?:(?:each|every|all)(?: of)?(?: the)? {_MEMBER}s?|(?:the )?{_MEMBER}s)(?: of X)?", "each_order"),
    (f"possible orders (?:of|for) (?:the )?{_MEMBER}s(?: of X)?", "orders"),
    (f"(?:largest|maximum|maximal|greatest)(?: possible)? order(?: (?:of|for) (?:any|an|some) {_MEMBER})?(?: of X)?",
     "largest_order"),
    ("(?:possible )?(?:orders|sizes) (?:of|for) X", "sizes"),
    ("order of (?=(?:the |all )*(?:conjugates|automorphisms) of )X", "sizes"),
    ("order of X", "order"),
    ("(?:size|cardinality|length) of X", "cardinality"),
    ("index of X", "index"),
    ("exponent(?: of X)?", "exponent"),
    ("(?:sign|signature|parity) of X", "sign"),
    ("cycle (?:type|structure) of X", "cycle_type"),
    ("class equation(?: (?:of|for) X)?", "class_equation"),
    ("(?P<w>invariant factors|torsion coefficients|elementary divisors)(?: of X)?", "invariants"),
    ("composition factors(?: of X)?", "composition_factors"),
    ("(?:derived|commutator) series(?: (?:of|for) X)?", "derived_series"),
    ("homomorphic images(?: of X)?", "images"),
    ("(?:inverse image|pre-?image) of Y under X", "preimage"),
    ("image of Y under X", "apply"),
    ("(?P<w>inverse|square|cube) of X", "raised"),
    (f"identity(?: {_MEMBER})?(?: of X)?", "identity"),
    ("commutator of X and Y", "commutator"),
    ("conjugate of X by Y", "conjugate_by"),
    ("(?:external )?direct (?:product|sum) of X and Y", "times"),
    ("(?:multiply|product of) X (?:and|by) Y", "product"),
    ("sum of X and Y", "sum"),
    ("intersection of X (?:and|with) Y", "intersection"),
    (f"{_QUOTIENT}(?: group)? of G by X", "quotient"),
    (f"{_CENTRE}(?: of X)?", "centre"),
    ("centrali[sz]er of X", "centralizer"),
    ("normali[sz]er of X", "normalizer"),
    ("normal closure of X", "normal_closure"),
    ("(?:commutator|derived) (?:sub)?group(?: of X)?", "derived"),
    ("abeliani[sz]ation(?: of X)?", "abelianization"),
    ("(?:inner automorphism group|group of inner automorphisms|inner automorphisms)(?: of X)?", "inn"),
    ("(?:automorphism group|group of automorphisms)(?: of X)?", "aut"),
    ("automorphisms(?: of X)?", "automorphisms"),
    ("(?:kernel of|ker) X", "kernel"),
    ("(?:(?:image|range) of|im) X", "image"),
    ("(?:stabili[sz]er|isotropy subgroup) of (?:the )?(?:point |set )?(?P<w>[^ ]+)(?: under G)?", "stabilizer"),
    ("orbit of (?:the )?(?:point )?(?P<w>[^ ]+)(?: under G)?", "orbit"),
    ("orbits(?: of X)?", "orbits"),
    ("(?:fixed points of|points fixed by) X", "fixed_points"),
    ("(?P<cyclic>cyclic )?(?:sub)?group (?:of G )?generated by X", "generated"),
    ("(?:distinct )?(?:(?P<w>left|right) )?cosets (?:of|for|modulo) X", "cosets"),
    ("(?:(?P<w>left|right) )?coset of X (?:containing|that contains|by) Y", "coset_of"),
    ("(?:distinct )?conjugacy classes(?: (?:of|for) X)?", "classes"),
    ("(?:conjugacy class (?:of|containing)|conjugates of) X", "class"),
    (f"{_A}(?:distinct )?(?:sylow N[ -]|M[ -]sylow )subgroup(?P<s>s)?(?: {_OF} X)?", "sylow"),
    (f"{_A}{_ADJECTIVES}subgroup(?P<s>s)?(?: of X)?", "subgroups"),
    (f"{_A}(?:distinct )?generator(?P<s>s)?(?: (?:of|for) X)?", "generators"),
    (f"{_A}(?:distinct )?(?:(?P<w>even|odd) )?{_MEMBER}(?P<s>s)?(?: of X)?", "elements"),
    (f"{_A}(?:distinct )?N-cycle(?P<s>s)?(?: of X)?", "cycles"),
    (f"{_A}(?:(?P<w>nontrivial|non-trivial|onto|surjective|injective|one-to-one) )?(?:group )?"
     "(?P<v>homomorphism|isomorphism)(?P<s>s)? (?:from |of )?X ?(?P<u> onto | into | to |→) ?Y", "homomorphisms"),
    ("(?:non-?isomorphic |distinct |different )?(?P<w>(?:non-?)?abelian )?groups", "groups"),
    (f"(?:(?:group of )?(?P<v>rotations|symmetries|rotational symmetries)|(?P<u>rotation|symmetry) group) "
     f"of {_A}{_SHAPE}", "shape"),
    (f"{_A}{_SHAPE}", "shape"),
    (f"(?:(?:cyclic|normal) )?(?:subgroup|{_MEMBER}|coset) X of G", "same"),
    (f"{_A}(?:(?P<w>symmetric|alternating|dihedral|quaternion|additive|multiplicative) group|(?P<v>left|right) coset) "
     "(?!of )X", "described"),
    (f"{_A}(?:(?:cyclic|normal|given|{_QUOTIENT}) )?"
     f"(?:(?:sub)?groups?|{_MEMBER}s?|(?:left |right )?cosets?|(?:sub)?set|cycle|product|matrix|map"
     "|homomorphism|quotient) (?!of )X", "same"),
]  # fmt: skip

# A name that stands before a bracket, with what goes inside. After it may come _G.
CALLS = {
    **{"Z": "centre", "C": "centralizer", "N": "normalizer", "Aut": "aut", "Inn": "inn", "Out": "out"},
    **{"Hom": "homomorphisms", "Stab": "stabilizer", "Orb": "orbit", "Cl": "class", "ker": "kernel", "im": "image"},
    **{"ord": "order", "o": "order", "order": "order", "sgn": "sign", "sign": "sign", "Units": "units"},
}


class Phrase(NamedTuple):
    pattern: re.Pattern[str]
    operation: str


def compiled(rows: list[tuple[str, str]]) -> list[Phrase]:
    def slot(letter: re.Match[str]) -> str:
        return f"(?P<{letter[0].lower()}>{'[0-9]{1,30}' if letter[0] in 'NM' else '.+?'})"

    return [Phrase(re.compile(re.sub("[XYGNM]", slot, each), re.IGNORECASE), operation) for each, operation in rows]
