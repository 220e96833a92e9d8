"""Step 4: a question as a tree. Each rule takes a span apart at its loosest sign, and members stay text.

question = phrase | question "in" question | question RELATION question | quotient
quotient = meet ["/" meet]
meet     = direct {"∩" direct}
direct   = sum {("×" | "x" | "⊕") sum}
sum      = product {"+" product}
product  = (atom {"'" | EXPONENT} | MEMBER)+
atom     = NAME | GROUP | CALL ["_" atom] "(" list ")" | "<" list ">" | "{" list "}" | "|" question "|"
         | "[" question (":" | ",") question "]" | "(" question ")"
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from permcalc import limits
from permcalc.asking import phrases
from permcalc.asking.attaching import narrowed, require_one_kind_of_one_group, set_in
from permcalc.asking.outline import HIDDEN, Outline
from permcalc.asking.tree import Node
from permcalc.errors import PermcalcError, Span, shorten
from permcalc.notation.groups import presentations
from permcalc.notation.groups.unbuilt import infinite
from permcalc.notation.syntax.tokens import SUPERSCRIPTS

_LEADING, _CONDITIONS, _PREDICATES, _RELATIONS, _NOUNS = map(
    phrases.compiled, (phrases.LEADING, phrases.CONDITIONS, phrases.PREDICATES, phrases.RELATIONS, phrases.NOUNS)
)
_TRUTHS = {each.operation for each in (*_PREDICATES, *_RELATIONS)} - {"is"} | {"not", "has", "exists", "every"}
_GIVES_A_MEMBER = ("leaf", "name", "product", "sum", "power", "apply", "brackets", "commutator")
_BY_ORDER = (
    "Ask for its possible orders of subgroups, the order or possible number of its Sylow p-subgroups, "
    "or “groups of order n”."
)
_FAMILIES = {"symmetric": "S", "alternating": "A", "dihedral": "D", "quaternion": "Q|Dic"}
_FAMILIES |= {"additive": "[ZC]", "multiplicative": "[^Z]"}
_SLOTS = "xyznmwvu"  # in the order of an operation's operands

# The names that can stand among other symbols. Alone, any name of docs/groups.md will do.
GROUP_NAME = (
    r"(?:Dic|Dih|QD|SD|Sym|Alt|Heis|DihedralGroupOfOrder|[SAZDU])(?:[0-9]+|\([0-9\0]+\))|[CQM][0-9]+|[VK]4|F20"
    r"|[PA]?[GS]L[0-9]*\([^()]+\)|Rubik|Pocket|Pauli"
)
_INFINITE = re.compile(r"(?<![A-Za-z])[ZQR](?![\w(]| \()|[GS]L[0-9]*\((?:[0-9]+, ?)?[ZQRC]\)")
_BUILT = re.compile(r"[⋊⋉≀]|(?<![a-z])wr(?![a-z])|>,? \(?(?:mod|over)|[0-9)] ?:(?:_?[0-9]+)? ?[A-Z(]")
_RESIDUES = re.compile(r"\{ ?-?[0-9]{1,30}(?:, ?-?[0-9]{1,30})* ?\}")
_WORDS = re.compile("[a-z]{2}", re.IGNORECASE)
_IN = re.compile("(?<= )(?<!contained )in ", re.IGNORECASE)
_SLASH, _MEET, _COMMA, _COLON = map(re.compile, ("/", "∩", "[,;]", ":"))
_LISTED = re.compile(",? and |[,;]")
_PLUS = re.compile(r"(?<![\^+])\+")
_POSTFIX = re.compile(r"'|\^(?:[-+]?[0-9]+|[{(]\0+[})]|[^\W\d])|[⁻⁰¹²³⁴-⁹]+")
_CALLED = {name.lower() if len(name) > 1 else name: operation for name, operation in phrases.CALLS.items()}
_CALL = "|".join(f"(?i:{name})" if len(name) > 1 else name for name in sorted(_CALLED, key=len, reverse=True))


class Grammar:
    """`names` are those that the line defines. The `compound` ones may stand for more than a member."""

    def __init__(self, outline: Outline, names: Collection[str], compound: Collection[str]) -> None:
        self._outline, self._text, self._names = outline, outline.text, names
        self._depth = 0
        own = "|".join(map(re.escape, sorted(compound, key=len, reverse=True))) or "(?!)"
        call = rf"(?P<call>(?P<called>{_CALL})(?:_(?P<under>\{{\0*\}}|{GROUP_NAME}|\w[0-9]*))? ?(?=\())"
        self._call_atom = re.compile(call)
        self._atom = re.compile(
            rf"(?P<name>(?:{own})(?![0-9_₀-₉]))|(?P<group>(?!Z\(){GROUP_NAME})|{call}|(?<![\^_])[<{{|(\[]"
        )
        # With x defined, H x K may be a double coset, and only groups' names show that it is a direct product.
        cross = rf"x(?= ?\(*(?:{GROUP_NAME}))" if "x" in names else r"x(?= ?[A-Z(<{0])"
        self._times = re.compile(rf"[×⊕]|(?:(?<=[0-9)>}}\]A-Z'²³] )|(?<=[0-9)>}}\]A-Z'²³])){cross}")

    def question(self, span: Span) -> Node:
        span = self._outline.trimmed(span)
        if span[0] == span[1]:
            raise PermcalcError("empty_place", "Something is missing here.", (max(span[0] - 1, 0), span[0] or 1))
        if self._depth == limits.QUESTION_NESTING:
            message = f"This question nests deeper than the limit of {limits.QUESTION_NESTING}."
            raise PermcalcError("limit_exceeded", message, span)
        self._depth += 1
        try:
            return self._in_words(span, self._outline.of(span).replace("\n", " ")) or self._quotient(span)
        finally:
            self._depth -= 1

    # Words

    def _in_words(self, span: Span, seen: str) -> Node | None:
        if not _WORDS.search(seen):
            return self._phrase(_RELATIONS, span, seen)
        return (
            self._phrase(_LEADING, span, seen)
            or self._phrase(_CONDITIONS, span, seen)
            or self._within(span, seen)
            or self._phrase(_PREDICATES, span, seen)
            or (not self._ends_in_a_label(seen) and self._phrase(_RELATIONS, span, seen))
            or self._phrase(_NOUNS, span, seen)
        )

    def _ends_in_a_label(self, seen: str) -> bool:
        """In “the cosets of H = <4>”, the = only gives the subgroup a name."""
        label = re.search(r"(?:of|by|group|element|permutation) ([A-HJ-Zα-ω]) ?= ?[<{(]", seen)
        return bool(label and label[1] not in self._names and seen.count("=") == 1)

    def _within(self, span: Span, seen: str) -> Node | None:
        """Take off the last “in G”, unless the question goes on after G."""
        words = list(_IN.finditer(seen))
        rest = seen[words[-1].end() :] if words else ""
        if not rest or re.fullmatch("(?:disjoint )?cycles?(?: notation| form)?", rest):
            return None
        if any(each.pattern.fullmatch(f"is {rest}") for each in _PREDICATES if each.operation != "is"):
            return None
        if any(each.pattern.fullmatch(rest) for each in _RELATIONS) and not re.match(r"\w ?=", rest):
            return None
        asked = self.question((span[0], span[0] + words[-1].start() - (2 if ", in " in seen[-len(rest) - 5 :] else 0)))
        group = self.question((span[0] + words[-1].end(), span[1]))
        if asked.operation == "is":
            return Node("member", span, [*asked.operands, group])
        return set_in(self._outline, span, asked, group)

    def _phrase(self, table: list[phrases.Phrase], span: Span, seen: str) -> Node | None:
        for pattern, operation in table:
            if found := pattern.fullmatch(seen):
                return self._matched(found, operation, span)
        return None

    def _matched(self, found: re.Match[str], operation: str, span: Span) -> Node:
        parts = found.groupdict()

        def place(slot: str) -> Span:
            return (span[0] + found.start(slot), span[0] + found.end(slot)) if parts[slot] else span

        def operand(slot: str) -> Node:
            if slot not in "xyz":
                return Node("word", place(slot), text=self._text[slice(*place(slot))].strip() if parts[slot] else "")
            return self.question(place(slot)) if parts[slot] else Node("ambient", span)

        if operation in ("generated", "generates"):
            operands = list(map(self.question, self._outline.split(place("x"), _LISTED)))
        else:
            operands = [operand(slot) for slot in _SLOTS if slot in parts]
        node = Node(operation, span, operands)
        if operation == "having":
            node = narrowed(self._outline, node, found, self.question(place("of")) if parts.get("of") else None)
        else:
            node = self._settled(node, found)
        if "s" in parts and not parts["s"]:
            node = Node("one", span, [node])
        if parts.get("not"):
            node = Node("not", span, [node])
        return Node("in", span, [node, self.question(place("g"))]) if parts.get("g") else node

    def _settled(self, node: Node, found: re.Match[str]) -> Node:
        """Settle the phrases whose meaning depends on what they hold."""
        first = node.operands[0] if node.operands else node
        match node.operation:
            case "same":
                return first
            case "described":
                if _belies(description := (found["w"] or found["v"]).lower(), first):
                    noun = "group" if found["w"] else "coset"
                    message = f"{shorten(self._text[slice(*first.span)])} is no {description} {noun}."
                    raise PermcalcError("out_of_place", message, first.span)
                return first
            case "is" if is_truth(first):
                return first
            case "colorings" if first.operation == "shape":
                first.operands.append(node.operands.pop())  # “Up to rotation” chooses the shape's group.
            case "colorings" if not node.operands[-1].text:
                node.operands.pop()
            case "colorings":
                raise PermcalcError(
                    "not_notation", "The group already says which motions count.", node.operands[-1].span
                )
            case "under" if node.operands[1].text and not any(each.operation == "group" for each in first.walk()):
                n, how = node.operands[1].text, node.operands[2].text.lower()
                if how == "composition":
                    raise PermcalcError("not_notation", "Composition has no modulus.", node.span)
                claim = first.operands[0] if first.operation == "not" else first
                if how == "multiplication" and claim.operation == "subgroup":
                    members = self._text_node("word", claim.operands[0].span)
                    if _RESIDUES.fullmatch(members.text):
                        claim.operation, claim.operands = "residue_group", [members, node.operands[1]]
                        return first
                group = Node("group", node.span, text=f"Z{n}" if how == "addition" else f"U({n})")
                return Node("in", node.span, [first, group])
            case "has" | "exists":
                require_one_kind_of_one_group(self._outline, node, found)
            case "generated" if found["cyclic"] and len(node.operands) > 1:
                hint = "Ask for each one's cyclic subgroup in turn, or for “the subgroup generated by” them all."
                raise PermcalcError("not_notation", "A cyclic subgroup is given by one generator.", node.span, hint)
            case "member" if "∈" in found[0] and first.operation not in _GIVES_A_MEMBER:
                return Node("in", node.span, node.operands)  # as in “the order of 5 ∈ Z12”
            case "equal" if "=" in found[0] and self._is_new_name(first):
                return Node("labelled", node.span, node.operands)
        return node

    def _is_new_name(self, node: Node) -> bool:
        return node.operation == "leaf" and node.text not in self._names and bool(re.fullmatch(r"[^\W\d]", node.text))

    # Symbols

    def _quotient(self, span: Span) -> Node:
        seen = self._outline.of(span)
        if _BUILT.search(seen) and "/" not in seen:
            return self._text_node("group", span)
        if not self._is_compound(span):
            return self._leaf(span)
        sides, factors = self._outline.split(span, _SLASH), self._factors(span)
        if len(sides) == 1:
            return self._joined("intersection", span, self._outline.split(span, _MEET)) or self._direct(span)
        if len(factors) > 1 and all("/" in self._outline.of(each) for each in factors):
            return self._direct(span)
        is_tuple = re.search(r"\([^()]*,", self._text[slice(*sides[-1])])
        if len(sides) > 2 or (len(factors) > 1 and (len(self._factors(sides[1])) > 1 or not is_tuple)):
            raise PermcalcError("unknown_name", "Put brackets to show what is divided, as in (A x B)/N.", span)
        above, below = map(self.question, sides)
        if seen[0] == "|" or above.operation == "leaf":
            return Node("divided", span, [above, below])
        return Node("in", span, [Node("quotient", span, [below]), above])

    def _joined(self, operation: str, span: Span, parts: list[Span]) -> Node | None:
        return Node(operation, span, list(map(self.question, parts))) if len(parts) > 1 else None

    def _factors(self, span: Span) -> list[Span]:
        parts = self._outline.split(span, self._times)
        return parts if all(self._is_compound(each) or self._text[slice(*each)] == "0" for each in parts) else [span]

    def _direct(self, span: Span) -> Node:
        node = self._joined("times", span, self._factors(span)) or self._joined(
            "sum", span, self._outline.split(span, _PLUS)
        )
        node = node or self._product(span)
        if node.operation in ("times", "sum") and all(map(_is_plain_name, node.operands)):
            return self._text_node("group", span)
        return node

    def _product(self, span: Span) -> Node:
        seen, factors, at = self._outline.of(span), [], span[0]
        for start, end, found in self._atoms(span, seen):
            factors += self._between((at, start))
            node, at = self._atom_node(found, (start, end), span[0]), end
            while postfix := _POSTFIX.match(seen, at - span[0]):
                node, at = self._postfixed(node, (at, span[0] + postfix.end())), span[0] + postfix.end()
            if node.operation == "centralizer" and seen[at - span[0] :].startswith("("):
                raise PermcalcError("not_notation", "Put brackets around the whole member, as in C((12)(34)).", span)
            factors.append(node)
        factors += self._between((at, span[1]))
        return factors[0] if len(factors) == 1 else Node("product", span, factors)

    def _between(self, span: Span) -> list[Node]:
        """What stands between two atoms is a member, perhaps with signs of multiplication around it."""
        piece = self._text[slice(*span)]
        start, end = span[1] - len(piece.lstrip(" \n*×")), span[0] + len(piece.rstrip(" \n*×"))
        return [self._leaf((start, end))] if start < end else []

    def _atoms(self, span: Span, seen: str) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Yield each part of a span that a member's reader would not know."""
        at = 0
        while found := self._atom.search(seen, at):
            # With N defined, N(12) is a coset, but N(H) is still the normaliser.
            call = self._call_atom.match(seen, found.start()) if found.lastgroup == "name" else None
            if call and self._is_compound((span[0] + call.end() + 1, span[0] + seen.find(")", call.end()))):
                found = call
            at = found.end()
            if found.lastgroup == "call":
                at = seen.index(")", at) + 1 if ")" in seen[at:] else len(seen)
            elif found.lastgroup is None:
                at = len(seen) - len(seen[at:].lstrip(HIDDEN)) + 1
                if at > len(seen) or seen[at - 1] not in ")]}>|":
                    raise PermcalcError("not_notation", "This has no partner.", (span[0] + found.start(), span[1]))
                if found[0] in "([" and not self._is_compound((span[0] + found.end(), span[0] + at - 1)):
                    continue
            if found.lastgroup in ("name", "call") and _is_in_a_word(seen, found):
                at = found.start() + 1
                continue
            yield span[0] + found.start(), span[0] + at, found

    def _is_compound(self, span: Span) -> bool:
        """Say whether a span holds, at any depth, anything but members."""
        piece = self._text[slice(*span)]
        if "\\begin" in piece:
            piece = re.sub(r"\\(?:begin|end)\{[a-z]+\}(?:\{[a-z]+\})?", "", piece)
        if _INFINITE.search(piece) or re.search(" of |ker |im ", piece):
            return True
        found = (each for each in self._atom.finditer(piece) if each[0] not in "([")
        return any(each.lastgroup not in ("name", "call") or not _is_in_a_word(piece, each) for each in found)

    def _atom_node(self, found: re.Match[str], span: Span, offset: int) -> Node:
        if found.lastgroup in ("name", "group"):
            if any(each[0] not in self._names for each in _INFINITE.finditer(self._text, *span) if each[0][1:]):
                raise _infinite(span)
            return self._text_node(found.lastgroup, span)
        if found.lastgroup == "call":
            return self._call(found, span, offset)
        inner, bracket = (span[0] + 1, span[1] - 1), found[0]
        if bracket == "<" and presentations.HEAD.match(self._text, *span):
            return self._text_node("group", span)
        if bracket == "{" and re.search("[:|]", self._outline.of(inner)):
            message = "A set that a condition picks out is not read."
            raise PermcalcError("not_notation", message, span, "List its members, or generators as in <a, b>.")
        if bracket in "<{":
            parts = self._outline.split(inner, _COMMA) if self._text[slice(*inner)].strip() else []
            return Node("generated" if bracket == "<" else "set", span, list(map(self.question, parts)))
        sides = self._outline.split(inner, _COLON)
        if len(sides) == 2 and not (bracket == "(" and all(_is_cyclic_name(self._text, each) for each in sides)):
            return Node("in", span, [Node("index", span, [self.question(sides[1])]), self.question(sides[0])])
        parts = self._outline.split(inner, _COMMA)
        if len(parts) == 2 and bracket == "[":
            return Node("commutator", span, list(map(self.question, parts)))
        if len(parts) > 1:
            return self._text_node("leaf", span)  # as (Z6, +) is
        return Node("size" if bracket == "|" else "brackets", span, [self.question(inner)])

    def _call(self, found: re.Match[str], span: Span, offset: int) -> Node:
        name, inner = found["called"], (offset + found.end() + 1, span[1] - 1)
        operation = _CALLED[name.lower() if len(name) > 1 else name]
        if name == "Z" and self._text[slice(*inner)].isdigit():
            return self._text_node("group", span)
        if operation in ("stabilizer", "orbit"):
            operands = [self._text_node("word", inner)]
        elif operation == "units":
            operands = [self._text_node("word", each) for each in self._outline.split(inner, _COMMA)]
        elif operation == "homomorphisms":
            operands = list(map(self.question, self._outline.split(inner, _COMMA)))
            if len(operands) != 2:
                raise PermcalcError("not_notation", "Hom takes two groups, as in Hom(Z4, Z6).", span)
            operands += [Node("word", span)] * 3
        elif self._is_compound(inner) or len(self._outline.split(inner, _COMMA)) == 1:
            operands = [self.question(inner)]
        else:
            operands = [self._text_node("leaf", (inner[0] - 1, span[1]))]
        if operands[0].operation == "leaf" and re.fullmatch("[0-9 ]+", operands[0].text):
            operands = [self._text_node("argument", (inner[0] - 1, span[1]))]
        node = Node(operation, span, operands)
        if not found["under"]:
            return node
        start, end = (offset + each for each in found.span("under"))
        group = self.question((start + 1, end - 1) if self._text[start] == "{" else (start, end))
        return Node("in", span, [node, group])

    def _postfixed(self, node: Node, span: Span) -> Node:
        typed, whole = self._text[slice(*span)], (node.span[0], span[1])
        if typed == "'":
            return Node("derived", whole, [node])
        exponent = re.sub(r"[\^{}() +]", "", typed.translate(SUPERSCRIPTS))
        if not re.fullmatch("-?[0-9]{1,30}", exponent):
            hint = "Write a conjugate out, as in g H g^-1."
            raise PermcalcError("bad_exponent", "An exponent here is a whole number.", span, hint)
        if node.operation == "group" and exponent.isdigit():
            return self._text_node("group", whole)
        return Node("power", whole, [node, Node("word", span, text=exponent)])

    def _leaf(self, span: Span) -> Node:
        if "GroupOfOrder" in self._text[slice(*span)]:
            message = "This group is known only by its order, and this question needs the group itself."
            raise PermcalcError("not_notation", message, span, _BY_ORDER)
        for found in _INFINITE.finditer(self._text, *span):
            if found[0] not in self._names and (found[0] != "R" or found.span() == span):
                raise _infinite(found.span())
        return self._text_node("leaf", span)

    def _text_node(self, operation: str, span: Span) -> Node:
        return Node(operation, span, text=self._text[slice(*span)])


def is_truth(node: Node) -> bool:
    if node.operation in ("in", "brackets"):
        return is_truth(node.operands[0])
    return node.operation in _TRUTHS or node.operation in ("labelled", "has_order", "residue_group")


def _belies(description: str, node: Node) -> bool:
    """Say whether a group or coset is plainly not what the word before it says, as in “the alternating group S4”."""
    if description in ("left", "right"):
        member = node.operands[-1 if description == "left" else 0] if node.operation == "product" else None
        return member is not None and member.operation == "leaf"
    return node.operation == "group" and not re.match(_FAMILIES[description], node.text)


def _is_plain_name(node: Node) -> bool:
    if node.operation == "brackets":
        return _is_plain_name(node.operands[0])
    return node.operation == "group" and "<" not in node.text and not _BUILT.search(node.text)


def _is_cyclic_name(text: str, span: Span) -> bool:
    """GAP prints (C5 : C4) for a semidirect product, where a book means an index by (G : H)."""
    return bool(re.fullmatch("C[0-9]+", text[slice(*span)]))


def _is_in_a_word(text: str, found: re.Match[str]) -> bool:
    """The f of “of” is no map, and the o of “foo(x)” no function. A capital may touch a member, as in gH."""
    if found[0][0].isupper() and not re.match("[a-z]{3}", text[found.end() :]):
        return False
    before, after = text[: found.start()][-1:], text[found.end() :][:1]
    return any(each.isascii() and each.islower() for each in (before, after))


def _infinite(span: Span) -> PermcalcError:
    return PermcalcError("infinite_group", infinite().message, span)
