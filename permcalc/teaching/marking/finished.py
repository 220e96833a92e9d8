"""Whether a right answer about groups is worked out, or leaves the work still to do."""

from __future__ import annotations

import math
import re

from permcalc.algebra.permutation import IDENTITY
from permcalc.asking.meaning.values import Element, GroupValue, Number, Subset, Value
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.matrices import Matrices
from permcalc.notation.tree import Constant, Name
from permcalc.teaching.marking.wording import is_same_text
from permcalc.teaching.working.steps import is_disjoint_cycles


def is_a_name(group: GroupValue) -> bool:
    if group.operation == "direct_product":
        return all(isinstance(each, GroupValue) and is_a_name(each) for each in group.operands)
    return group.operation in ("group", "generated")


def is_still_to_classify(given: GroupValue, value: GroupValue) -> bool:
    """U(15) does not classify U(15), and Z12 classifies Z12 unless prime powers are asked for."""
    if value.primary:
        return sorted(re.findall("[0-9]+", given.label)) != sorted(re.findall("[0-9]+", value.primary))
    of = value.operands[0] if value.operation in ("structure", "which", "cyclic_factors") else None
    is_standard = is_same_text(given.label.replace("Z", "C"), value.text)
    return of is not None and not is_standard and is_same_text(given.label, of.formula or of.label)


def are_worked_out(given: Subset | GroupValue, value: Subset | GroupValue) -> bool:
    """Say whether the right members are given as such, by a group's name, or by generators of one's own."""
    if isinstance(given, GroupValue) and isinstance(value, Subset) and value.operation in ("elements", "members"):
        return False
    if value.operation == "as_cycles" and isinstance(value, Subset):
        return given.operation == "set" and all(map(_is_in_cycles, given.operands))
    if given.operation == "group":
        return True
    is_one_coset = isinstance(value, Subset) and (_operates_on_cosets(value) or value.unlisted_coset)
    if is_one_coset and not _operates_on_cosets(given):
        return all(isinstance(each, GroupValue) or _is_plain_member(each) for each in given.operands)
    if given.formula or given.operation not in ("set", "generated", "factor_by_factor", "multiple"):
        return False
    if given.operation == value.operation == "generated" and _operand_texts(given) == _operand_texts(value):
        return False
    return given.operation not in ("set", "generated") or all(map(_is_plain_member, given.operands))


def _is_in_cycles(value: Value) -> bool:
    if not isinstance(value, Element):
        return False
    return value.member == IDENTITY or bool(value.read and is_disjoint_cycles(value.read[0].tree))


def _operates_on_cosets(value: Value) -> bool:
    """The answer to a product or a power of cosets is one coset, which may go by its name."""
    subgroups = sum(isinstance(each, GroupValue) for each in value.operands)
    has_cosets = any(isinstance(each, Subset) and each.coset for each in value.operands)
    return value.operation in ("product", "power_of_coset") and (has_cosets or subgroups > 1)


def _operand_texts(value: Value) -> set[str]:
    return {each.text for each in value.operands}


def _is_plain_member(value: Value) -> bool:
    """Any word in a group's letters is a member's name, but a sum of residues or a product of cycles is still to do."""
    if not isinstance(value, Element):
        return isinstance(value, Number)
    if value.names.is_arithmetic and not isinstance(value.names, Cosets):
        return not re.search(r"[+*^]|[0-9)] ?[-(]", re.sub(r"\(mod [0-9]+\)", "", value.label))
    is_in_cycles = value.names.writes_cycles and value.read and re.search(r"\([^()]*[0-9]", value.label)
    return not (is_in_cycles and value.read) or is_disjoint_cycles(value.read[0].tree)


def is_simplest(given: Element) -> bool:
    """Say whether a right element is worked out: as disjoint cycles, reduced numbers, or a word that is short."""
    names = given.names
    if isinstance(names, Cosets):
        return given.operation == "leaf" or (
            given.operation == "projected" and all(not isinstance(each, Subset) for each in given.operands[0].operands)
        )
    if given.read is None or given.operands:
        return False
    ours, theirs = (re.sub(r"\(?mod [0-9]+\)?|(?<=\])_\S+", "", each) for each in (given.text, given.label))
    if (
        given.member == IDENTITY
        and re.fullmatch(r"[A-Za-zε]+|\(1?\)|1", theirs.strip())
        and theirs.strip() not in names.letters
    ):
        return len(theirs.strip()) == 1 or not set(theirs.strip()) <= set(names.letters)
    if names.is_arithmetic or isinstance(names, Matrices):
        return re.findall("-?[0-9]+", ours) == re.findall("-?[0-9]+", theirs)
    if is_disjoint_cycles(given.read[0].tree) or isinstance(given.read[0].tree, Name | Constant):
        return True
    longest = max((each.order() for each in names.letters.values()), default=math.inf)
    exponents = re.findall(r"\^[{(]?-?([0-9]+)", theirs)
    letters = [len(re.findall(r"[^\W\d]", each)) for each in (ours, theirs)]
    return not names.writes_cycles and letters[1] <= letters[0] and all(int(each[:99]) < longest for each in exponents)
