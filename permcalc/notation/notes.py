"""Every note that the reader can leave, under its code."""

from collections.abc import Iterable

from permcalc import limits
from permcalc.errors import Reminder, Span, shorten
from permcalc.notation.doubts import Doubt, Spellings

NOTES = {
    # Repair
    "comment": "Left out the comment “{0}”.",
    "output": "Read “{0}” as the program's output, and left it out.",
    "command": "Left out the command “{0}”.",
    "output_taken": "Took the output of “{0}” as printed, without running the command.",
    "dots_prompt": "Read the dots that start a line as Python's prompt for a wrapped line.",
    "colon": "Read “{0}:” as a name for what follows.",
    "exercise_label": "Read {0} at the start as an exercise label, and left it out.",
    "wrapped_number": (
        "Read {0}\\ {1} as the point {0}{1}, which GAP broke across two lines. "
        "For two points, put a comma between them."
    ),
    # Points
    "one_point": "Read ({0}) as the one point {0}, which stays fixed.",
    "run_as_cycle": "Read ({0}) as the cycle ({1}). For the one point {0}, write ({0},).",
    "leading_zero": "Read {0} as the point {1}. Write a large number without commas or spaces in it.",
    "letters_not_names": "Read ({0}) as a cycle of letters. For a product, define each name and write * between them.",
    # Forms
    "blank": "A blank is read as the identity, I.",
    "cycle_not_images": "Read this as one cycle. For a list of images, use square brackets: [...].",
    "run_as_images": "Read {0} as the list of images [{1}]. For a cycle, write ({2}).",
    "letter_images": "Read the letters as the images of {0} to {1}, in order. For a cycle, use round brackets.",
    "two_runs": "Read the two runs as two-line form. For one cycle, put them on one line in brackets.",
    "wrapped_row": "Read the two lines as one row that wrapped. In two-line form, both rows hold the same points.",
    "flattened_rows": (
        "Read these {0} points as two-line form: {1} points, then their images. In a cycle, write each point once."
    ),
    "columns": "Read these as two-line form, column by column: {0} points, each followed by its image.",
    "lists_as_rows": "Read the two lists as the rows of two-line form. For cycles, use round brackets.",
    "list_of_one_cycle": "Read [[…]] as a list of one cycle. For a list of images, use one pair of brackets.",
    "list_not_commutator": (
        "Read the two disjoint cycles in [ ] as a list of cycles. Their commutator, written x y x^-1 y^-1, would be I."
    ),
    "tuple_as_images": "Read the tuple as a list of images, as SymPy does. For a cycle, drop its brackets.",
    # Expressions
    "commutator_in_relation": "Read [x, y] as x y x⁻¹ y⁻¹. Where a book means x⁻¹ y⁻¹ x y, write that out.",
    "wreath_copies": "Took {0} copies: one for each point that the second group acts on here.",
    "relation_conjugate": "Read x^y as y⁻¹ x y.",
    "commutator": "Read [x, y] as the commutator x y x⁻¹ y⁻¹. GAP's is x⁻¹ y⁻¹ x y: for that, write Comm(x, y).",
    "split_word": "Read {0} as {1}. Put spaces between names to choose otherwise.",
    "prime": "Read the prime ′ as an inverse. To use it in a name, define that name first.",
    "bare_exponent": "Read the bare {0} as an exponent. Write ^{0} to say so.",
    "last_cycle": (
        "The exponent applies to the last cycle only. GAP applies it to all the cycles that stand side by side: "
        "for that, put brackets around them."
    ),
    "other_program": "In {0} this gives {1}, because {2}.",
    # Statements
    "ends_in_definition": "The text ends in a definition, so that is its value. For another, add it after a semicolon.",
    "redefined": "Read “{0} =” as giving {0} a new value. To compare the two sides, write {0} on the right.",
    "label": "Read “{0}” as a label and did not check it, because {1} is not defined.",
    "last_equation": "Each equation was checked. The result is that of the last statement.",
    # Groups
    "blank_group": "A blank is read as the trivial group.",
    "lines_separate": "Line ends separate generators here. Keep each generator on one line.",
    "line_wraps": "Inside these brackets a line end is a wrap, as GAP reads it. Separate generators with commas.",
    "indent_wraps": "Read an indented line as the rest of the generator above it. Separate generators with commas.",
    "last_group": "Took the group “{0}”, and left out the rest.",
    "lists_joined": "Took the group that all of these lists and permutations generate together.",
    "set_not_group": "This set is not itself a group. We took the group that it generates, of order {0}.",
    "dicyclic": "Dic{0} is the dicyclic group of order {1}. Some books count by the order, and would mean Dic{2}.",
    "constructor_size": "Read this as the group of order {0}, as in {1}. In {2} it would have order {3}.",
    "program_size": "In {0} this is the group of order {1}.",
    "field": "Entries are in the field of {0} elements, as polynomials in z, where {1}. For residues, write {2}.",
    "abelian_one": "Read this as the cyclic group of order {0}, as SymPy does. In Sage it would be infinite.",
    "own_numbering": (
        "{0} numbers this group's points in another way, so its cycles need not be members here. "
        "For its numbering, paste the generators that it prints."
    ),
    "name_as_label": "Read {0} as a label. The group {0} has order {1}, but this one has order {2}.",
    "units_not_roots": "Read U{0} as the units mod {0}. For the roots of unity, as in Fraleigh, write C{0}.",
    "name_not_power": "Read {0} as a group's name. For a power, write {1}.",
    "subgroup_on_points": "Read {0} as the subgroup on the first points, which {1} generate.",
    "data_left_out": "Left out “{0}”, which is no permutation.",
    "few_points": "{0} is written on {1} points, with a cycle for each prime power in {2}.",
    # A named group's elements
    "residue_one": "Read 1 as the residue 1 mod {0}. The identity is 0, or I.",
    "residue": "Read {0} as the residue {1} mod {2}.",
    "cycle_not_tuple": "Read ({0}) as a cycle. For a tuple, write I for each part that is the identity.",
    "one_tuple": "Read the parts in the angle brackets as one member, ({0}).",
    "additive": "This group is written additively: x * y is x + y, and x^k is k times x.",
    "images_not_residues": "Read the numbers as a list of images. Separate residues with commas.",
    "book_name": "Read {0} as {1}, as Fraleigh does.",
    "capital_i": "Read I as the quaternion i. The identity is 1.",
    "identity_not_i": "Read I as the identity. For the quaternion, write i.",
    "more": "There are more doubtful places than these notes can list.",
}


# These say what was done, where no other reading is likely. Python gives a warning for every other note.
_REMINDERS = {
    *("comment", "output", "command", "colon", "exercise_label", "label", "data_left_out", "blank", "blank_group"),
    *("residue", "residue_one", "book_name", "capital_i", "few_points", "dicyclic", "program_size"),
    *("prime", "split_word", "bare_exponent", "run_as_cycle", "lists_joined", "ends_in_definition"),
}


def sentence(code: str, *details: object) -> str:
    text = NOTES[code].format(*(shorten(str(each), 160) for each in details))
    return Reminder(text) if code in _REMINDERS else text


class Notes:
    """Notes in the order made, each once, and few enough to read. What is in doubt is asked, and never noted."""

    def __init__(self) -> None:
        self.sentences: list[str] = []
        self.doubts: list[Doubt] = []

    def ask(self, kind: str, span: Span, spellings: Spellings) -> None:
        self.doubts.append(Doubt(kind, span, spellings))

    def add(self, code: str, *details: object) -> None:
        if len(self.sentences) < limits.NOTES:
            self.extend([sentence(code, *details)])

    def extend(self, sentences: Iterable[str]) -> None:
        for each in sentences:
            if len(self.sentences) < limits.NOTES and each not in self.sentences:
                self.sentences.append(each if len(self.sentences) < limits.NOTES - 1 else sentence("more"))
