"""Reads the name of a group, as a book or a program writes it.

group   = [LABEL "="] product
product = power {TIMES power}
power   = ("(" product ["," OPERATION] ")" | NAME) ["^" NUMBER]
"""

from __future__ import annotations

import math
import re
import unicodedata

from permcalc import limits
from permcalc.algebra.abelian.factors import Additive, Multiplicative
from permcalc.algebra.catalog import families, large_units, sporadic
from permcalc.algebra.catalog.matrix_groups import classical, heisenberg
from permcalc.algebra.catalog.rings import Field, Ring
from permcalc.algebra.catalog.small_groups import PRESENTED, from_relators
from permcalc.algebra.catalog.solids import VERTICES, Solid
from permcalc.algebra.naming import Dihedral, Notation, counts_sides
from permcalc.algebra.points import require_points
from permcalc.algebra.primes import factorise
from permcalc.algebra.structure.semidirect import metacyclic
from permcalc.errors import PermcalcError
from permcalc.notation.calls import CALLS
from permcalc.notation.elements.dihedral import Triangle, TurnsAndFlips
from permcalc.notation.elements.matrices import Matrices
from permcalc.notation.elements.moves import Moves
from permcalc.notation.elements.quaternions import Quaternions
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.words import Presented, Words
from permcalc.notation.groups import numbers, programs
from permcalc.notation.groups.pieces import split
from permcalc.notation.groups.unbuilt import refuse_unbuilt
from permcalc.notation.notes import Notes
from permcalc.notation.syntax.tokens import SUPERSCRIPTS

NAMES = (
    "Sn, An, Cn, Zn, Z, nZ, Dn, Dic n, U(n), V4, Q8, QD16, F20, Heis(p), GL(n,p) and its kin, the Mathieu groups, "
    "the five solids, Rubik, Pocket, and products such as S3 x Z2, C7 ⋊ C3 and S3 wr S2"
)
LABEL = re.compile(r"\A[\s$]*+(?:[Ll]et +\$?)?\\?\w{1,30}\$? *+(?::?=|be )(?![^;\n]*+[;\n][\s;]*+\S)")
# The look of a name that stands among other symbols. `group_name` says what it means.
NAME_SHAPE = (
    r"(?:Dic|Dih|QD|SD|Sym|Alt|Heis|[SAZDUCQ])(?:[0-9]+|\([0-9]+\))|M(?:1[12]|2[234])\b|[VK]4(?![0-9])|F20(?![0-9])"
    r"|(?i:[PA]?[GS]L)[0-9]*\([^()]+(?:\([0-9]+\))?\)|Z ?/ ?(?:[0-9]+ ?Z\b|[0-9]+|\([0-9]+\)|< ?[0-9]+ ?>)"
    r"|(?<![A-Za-z0-9])(?:[sazdcqvu][0-9]+(?![A-Za-wyz0-9])|u\([0-9]+\))|(?<=[0-9]x)[sazdcqvu][0-9]+"
    r"|(?<![A-WYZa-wyz0-9])[0-9]*Z(?![^\Wx]| ?[(\[])"
    r"|\b(?:Dic|necklace|bracelet) ?(?:[0-9]+\b(?! [a-z]*(?:bead|colo))|\([0-9]+\))|\b[A-Z][a-z]+Group\([0-9]+\)"
)
_LONGEST = 2_000
_DEEPEST = 6  # brackets within brackets
_N = "([0-9]{1,99})"
# Each spelling, without spaces or subscript marks and in lower case, and the short one that it means.
_SPELLINGS = {
    r"\\(?:mathrm|mathbf|operatorname|text)\{([a-z]+)\}|\\(?=[ps]?[sg]l\b)": r"\1",
    r"\{([0-9]+)\}|(?<=\^)\(([0-9]+)\)": r"\1\2",
    r"(?:isp(?:erm|c)|perm)group,|\\(?:left|right|,|;|!)|groups\.permutation\.|^the(?=[a-z])": "",
    r"^(?:symmetricgroup(?=s)|alternatinggroup(?=a)|cyclicgroup(?=[cz])|dihedralgroup(?=d)|group)(?=[a-z]\(?[0-9])": "",
    rf"^z\^?\*{_N}$": r"u(\1)",
    rf"(?:\(z/{_N}z?\)|z/?{_N}z?)\^?\{{?(?:\*|\\times|\\ast)\}}?(?=$|[*,)])": r"u(\1\2)",
    rf"(?<![0-9])z/(?:{_N}z?|\({_N}\))": r"z\1\2",
    r"(?<!,)(?:\\times|\\?oplus|⊕|\(\+\)|\+)": "*",
    r"(?<=group)\[\{([0-9,]+)\}\]": r"([\1])",
    r"(?<=group)\[([0-9]+)\]": r"(\1)",
    r"^\\langle(.*)\\rangle$": r"<\1>",
}
_FAMILIES = {
    **dict.fromkeys(("s", "symmetric", "symmetricgroupofdegree"), "S"),
    **dict.fromkeys(("a", "alternating", "alternatinggroupofdegree"), "A"),
    **dict.fromkeys(("c", "cyclic", "necklace", "cyclicgroupoforder"), "C"),
    **dict.fromkeys(("d", "dih", "dihedral", "bracelet", "dihedralgroupoforder"), "D"),
    **dict.fromkeys(("m", "mathieu"), "M"),
    **{"z": "Z", "u": "U", "v": "V", "k": "V", "dic": "Dic", "q": "Q", "gl": "GL", "sl": "SL", "psl": "PSL"},
    **{"pgl": "PGL", "agl": "AGL", "heis": "Heis", "heisenberg": "Heis", "qd": "QD", "sd": "QD", "f": "F"},
    **{name.lower().replace("_", ""): call.family for name, call in CALLS.items() if call.family},
}
_ALONE = {
    r"klein(?:'s)?(?:-?(?:four|4))?(?:-?group)?(?:\(\))?": "v4",
    r"quaternions?(?:group)?(?:\(\))?": "q8",
    r"trivial(?:group)?(?:\(\))?": "c1",
    r"rubik(?:'?s)?(?:cube)?(?:group)?|cubegroup(?:\(\))?|rubikgroup\(3\)": "rubik",
    "pocket(?:cube)?": "pocket",
    "hexahedron": "cube",
    "pauli(?:group)?": "pauli",
}
_MULTIPLES = re.compile(r"([0-9]{0,99})z")
_SIZED = re.compile(rf"([a-z]+)(?:{_N}|\({_N}\))")
_LISTED = re.compile(r"([a-z]+)\(\[([0-9,.]*)\]\)")
_MATRICES = re.compile(rf"([a-z]+)(?:\({_N},|{_N}\()(?:gf\({_N}\)|[zf]?{_N})\)")
_CALL = re.compile(r"([a-z]{3,})\((.*)\)")
_WITH_OPERATION = re.compile(r"[(<](.+),(\+|\*|\.|\\cdot|\\circ|\\times)([0-9]*)[)>]")
_FIRST_NAME = re.compile(r"\(*(?:([a-z]{1,24})\(?[0-9]|cube)")


def group_name(text: str, notes: Notes, dihedral: Dihedral = "sides", program: str | None = None) -> Notation | None:
    """Return the notation of the group that s4, S₄, Z2^3 or S3 x Z2 names, or None for a text that is no name."""
    if len(text) > _LONGEST:
        return None
    text = LABEL.sub("", text)
    squeezed = _squeezed(text)
    reader = _NameReader(dihedral, program or programs.shown_by(text))
    # A small z could be anyone's permutation.
    reader.has_integers = "Z" in unicodedata.normalize("NFKC", text)
    if re.search(r"[0-9]\s+[0-9]", text) or (parts := reader.product(squeezed)) is None:
        first = _FIRST_NAME.match(squeezed)
        refuse_unbuilt(text, squeezed, starts_with_name=bool(first and (not first[1] or first[1] in _FAMILIES)))
        return None
    if parts[1:] and re.search(r"(?<!\()\+", text) and any(re.fullmatch("[0-9]+z", each) for each in parts):
        hint = "Write x for a direct product, and <4, 6> in Z for a sum of subgroups."
        raise PermcalcError("unknown_name", "This + could add subgroups of Z, or make a direct sum.", hint=hint)
    found = reader.build(parts)
    notes.extend(reader.notes.sentences)
    return found


def name_in_label(text: str, dihedral: Dihedral) -> tuple[str, int] | None:
    """Return the name and the order that a text such as “A4 = <…>” claims. S1 and A2 are more likely mere labels."""
    label = LABEL.match(text)
    plain = re.sub(r"[_$]", "", unicodedata.normalize("NFKC", label[0])) if label else ""
    if not (name := re.search(r"\b[SACZDQV](?:[3-9]|[1-9][0-9])\b", plain)):
        return None
    try:
        named = group_name(name[0], Notes(), dihedral)
    except PermcalcError:
        return None
    return (name[0], named.whole.packed.order()) if named is not None and named.whole else None


def _squeezed(text: str) -> str:
    raised = re.sub("[⁰¹²³⁴-⁹]+", lambda digits: "^" + digits[0].translate(SUPERSCRIPTS), text)
    plain = unicodedata.normalize("NFKC", raised).replace("$", "").strip(" \n;.").lower()
    plain = re.sub(
        r"[\s_]+",
        "",
        re.sub(r"(?<=[0-9)}\s])x(?=\s*[^\s,=^)>|:])|(?<=cube|dron)x|(?<=z)x(?=\s*[0-9]*[zcu])", "*", plain),
    )
    for spelling, short in _SPELLINGS.items():
        plain = re.sub(spelling, short, plain)
    return plain


def _unknown(message: str = "No group here has this name.") -> PermcalcError:
    return PermcalcError("unknown_name", message, hint=f"The names are {NAMES}.")


class _NameReader:
    def __init__(self, dihedral: Dihedral, program: str | None) -> None:
        self.dihedral: Dihedral = dihedral
        self.program = program
        self.notes = Notes()
        self.has_integers = False
        self._operation = self._modulus = ""  # as in (Z6, +6)

    def product(self, text: str, depth: int = 0) -> list[str] | None:
        """Return the names that a product is made of, or None where any is not shaped like a name."""
        found: list[str] = []
        for part in _split(text, "*"):
            match = re.fullmatch(r"(.+)\^([0-9]{1,9})", part)
            base, power = (match[1], int(match[2])) if match else (part, 1)
            if depth > _DEEPEST or not power or not (inner := self.power(base, depth)):
                return None
            require_points(len(found) + len(inner) * power)
            found += inner * power
        return found

    def power(self, text: str, depth: int) -> list[str] | None:
        if not depth and (pair := _WITH_OPERATION.fullmatch(text)):
            self._operation, self._modulus = pair[2], pair[3]
            return self.product(pair[1], depth + 1)
        if text[:1] + text[-1:] == "()":
            return self.product(text[1:-1], depth + 1)
        call = _CALL.fullmatch(text)
        if call and _FAMILIES.get(call[1]) == "product":
            return self.product("*".join(_split(call[2].removeprefix("[").removesuffix("]"), ",")), depth + 1)
        if call and _FAMILIES.get(call[1]) == "abelian":
            return [
                f"z{order}".replace("z0", "z") for order in programs.cyclic_factors(call[2], self.program, self.notes)
            ]
        if alone := next((name for pattern, name in _ALONE.items() if re.fullmatch(pattern, text)), None):
            return [alone]
        if text.removeprefix("full") in VERTICES or (self.has_integers and _MULTIPLES.fullmatch(text)):
            return [text]
        match = _SIZED.fullmatch(text) or _LISTED.fullmatch(text) or _MATRICES.fullmatch(text)
        if match and (match[1] in _FAMILIES or (len(match[1]) == 1 and "," not in text)):
            return [text]
        is_one_call = call and call[1].endswith("group") and call[1] in _FAMILIES and ")" not in call[2]
        return [text] if is_one_call else None

    def build(self, parts: list[str]) -> Notation:
        if len(parts) == 1:
            found = self.one(parts[0], is_factor=False, compact=False)
        else:
            factors = [self.one(part, is_factor=True, compact=False) for part in parts]
            if sum(each.whole.moved for each in factors if each.whole) > limits.GROUP_POINTS:
                # The factors may fit on fewer points.
                factors = [self.one(part, is_factor=True, compact=True) for part in parts]
            found = numbers.direct_product(factors)
        if self._operation:
            self._check_operation(found)
        if found.whole:
            programs.note_numbering(found.whole, self.program, self.notes)
        return found

    def _check_operation(self, group: Notation) -> None:
        if self._modulus and not (isinstance(group, Residues) and str(group.whole.n) == self._modulus):
            raise _unknown(f"This group's operation is not taken mod {self._modulus[:20]}.")
        if group.is_additive and self._operation != "+":
            message = "Residues are no group under multiplication, since 0 has no inverse."
            raise PermcalcError("unknown_name", message, hint="For the units mod n, write U(n).")
        if self._operation == "+" and not group.is_additive:
            raise _unknown("This group's operation is not addition.")

    def one(self, text: str, is_factor: bool, compact: bool) -> Notation:
        if multiples := _MULTIPLES.fullmatch(text):
            return numbers.integers(int(multiples[1] or 1))
        if text in ("rubik", "pocket"):
            return Moves(sporadic.rubik() if text == "rubik" else sporadic.pocket())
        if text == "pauli":
            return Presented(from_relators(PRESENTED[16]["Pauli"], "Pauli"), alphabet=("a", "b", "c"))
        if (solid := text.removeprefix("full")) in VERTICES:
            return Notation(families.symmetries(Solid(solid), with_reflections=solid != text))
        word = re.split("[^a-z]", text)[0]
        family = _FAMILIES.get(word, "")
        if (listed := _LISTED.fullmatch(text)) and family in ("S", "A"):
            points = programs.listed_points(listed[2])
            return Notation(families.symmetric(points) if family == "S" else families.alternating(points))
        if (matrices := _MATRICES.fullmatch(text)) and family in ("GL", "SL", "PGL", "PSL", "AGL"):
            dimension, modulus = (int(each) for each in matrices.groups()[1:] if each)
            return _matrices(family, dimension, modulus, bool(re.search(r"z[0-9]+\)", text)), self.notes)
        if not (sized := _SIZED.fullmatch(text)):
            if len(word) == 1:
                raise _unknown()
            raise _unknown("A constructor is read with one whole number. Work out any arithmetic or names in it.")
        n = self._size(word, int(sized[2] or sized[3]))
        if family == "U" and sized[2]:
            self.notes.add("units_not_roots", n)
        if word == "bracelet" and n < 3:
            family = "C"  # Turning one or two beads over does nothing new.
        if family in ("C", "Z", "U") and word != "necklace" and n and not _fits(family, n):
            return numbers.residues(Multiplicative(n) if family == "U" else Additive(n))
        if not n or (found := _member(family, n, is_factor, compact)) is None:
            raise _unknown()
        return found

    def _size(self, word: str, number: int) -> int:
        """Return the n of Dn or Dic n, which some books and programs count by the order."""
        if word in ("dihedralgroup", "dicyclicgroup"):
            return programs.size(_FAMILIES[word], number, self.program, self.dihedral, self.notes)
        if word == "dic" and number % 4 == 0 and number > 4:
            self.notes.add("dicyclic", number, 4 * number, number // 4)
        by_order = word == "dihedralgroupoforder" or not counts_sides(self.dihedral)
        if _FAMILIES.get(word) != "D" or word == "bracelet" or not by_order:
            return number
        if number % 2:
            message = f"Counted by its order, a dihedral group has an even number, and {number} is odd."
            hint = f"The symmetries of a {number}-gon have order {2 * number}."
            raise PermcalcError("unknown_name", message, hint=hint)
        return number // 2


def _matrices(family: str, dimension: int, size: int, is_of_residues: bool, notes: Notes) -> Matrices:
    require_points(size - 1)
    if len(primes := factorise(size)) != 1 or size in primes or is_of_residues:
        return Matrices(classical(family, dimension, Ring(size)))
    found = Matrices(classical(family, dimension, field := Field(size, min(primes))))
    notes.add("field", size, field.rule, f"{family}({dimension},Z{size})")
    return found


def _fits(family: str, n: int) -> bool:
    """Say whether Zn or U(n) can be held on points, with a ring of them for each factor of prime-power order."""
    if n <= limits.GROUP_POINTS:
        return True
    if family == "U":
        return n <= limits.LISTED_ORDER and sum(Multiplicative(n).orders) <= limits.GROUP_POINTS
    is_smooth = math.lcm(*range(1, limits.GROUP_POINTS + 1)) % n == 0
    return is_smooth and sum(p**k for p, k in factorise(n).items()) <= limits.GROUP_POINTS


def _member(family: str, n: int, is_factor: bool, compact: bool) -> Notation | None:
    match family:
        case "S" if n == 3:
            return Triangle(families.symmetric(range(1, 4)))
        case "S":
            return Notation(families.symmetric(range(1, n + 1)))
        case "A":
            return Notation(families.alternating(range(1, n + 1)))
        case "C" if not is_factor:
            return Notation(families.cyclic(n, compact))
        case "C" | "Z":
            return Residues(families.cyclic(n, compact))
        case "D":
            return TurnsAndFlips(families.dihedral(n, compact))
        case "Q" if n == 8:
            return Quaternions(families.quaternion())
        case "Q" if n % 4 == 0:
            return Words(families.dicyclic(n // 4), alphabet=("a", "x"))
        case "Dic":
            return Words(families.dicyclic(n), alphabet=("a", "x"))
        case "U":
            return Residues(large_units.units(n))
        case "Heis" if n > 1:
            require_points(n * n)
            return Matrices(heisenberg(n))
        case "QD" if n >= 16 and n.bit_count() == 1:
            return Presented(metacyclic(n // 2, 2, n // 4 - 1, f"QD{n}"), alphabet=("a", "b"))
        case "F" if n == 20:
            return Presented(metacyclic(5, 4, 2, "F20"), alphabet=("a", "b"))
    single = sporadic.single(f"{family}{n}")
    return Notation(single) if single else None


def _split(text: str, sign: str) -> list[str]:
    return [text[slice(*part)] for part in split(text, (0, len(text)), re.escape(sign))]
