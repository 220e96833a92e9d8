"""Fuzz one-line questions and their marking with atheris. See docs/development.md."""

import re
import sys

import atheris

with atheris.instrument_imports(include=["permcalc.asking", "permcalc.teaching"]):
    from permcalc import PermcalcError, ask, effort
    from permcalc.asking.examples import EXAMPLES, FORMS

QUESTIONS = [*FORMS, *(each for chapter in EXAMPLES.values() for each in chapter)]
WORDS = sorted({f"{word} " for each in QUESTIONS for word in re.findall("[A-Za-z]{2,}(?![0-9(])", each)})
PIECES = [
    *("S4", "A4", "D4", "Q8", "Z12", "U(8)", "Z2 x Z4", "GL(2,3)", "S9", "Z1", "Z", " in ", "G", "H", "K", "f", "g"),
    *("G = D4; ", "G = Z12; ", "H = <r>; ", "H = <4>; ", "H = {e, (12)}; ", "g = (12); ", "|a| = 6; ", "G/H", "; "),
    *("f: Z12 -> Z4, 1 -> 1; ", "f: D4 -> D4, x -> x^2; ", " -> ", "ker f", "f(", "f^-1(", "(12)", "(1,2)", "<2>"),
    *("<(123)>", "r s", "Z(", "C(", "N(", "Aut(", "Hom(", "Stab(", "^-1", " ∩ ", " ≅ ", " ⊲ ", " ≤ ", " ∈ ", " = "),
    *(" + ", " x ", " of order 2", "number of ", "Let ", " where ", "not ", r"\langle ", r"\rangle", "²", "$", "σ"),
]


def text_of(data: bytes) -> str:
    """A byte from 128 up stands for a piece, which the fuzzer would be slow to find, and one below 32 for a word."""
    pieces = []
    for at, byte in enumerate(data):
        if byte < 32:
            pieces.append(WORDS[(byte + 32 * sum(data[at + 1 : at + 2])) % len(WORDS)])
        else:
            pieces.append(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)])
    return "".join(pieces)


def check(data: bytes) -> None:
    """The first byte may choose a question that works. The rest is then put into it, or given as its answer."""
    if len(data) < 2:
        return
    known, text, cut = QUESTIONS[data[0] % len(QUESTIONS)], text_of(data[2:]), data[1] % 64
    question, answer = [(text, None), (known, text), (known[:cut] + text + known[cut:], None)][data[0] % 3]
    try:
        with effort.allow(20_000_000):
            reply = ask(question, answer=answer)
            if reply.value is not None:
                reply.latex()
                assert ask(question, answer=reply.value).verdict in ("right", "unsimplified"), question
    except effort.OutOfSteps:
        return
    except PermcalcError as error:
        marked = answer if error.field == "answer" else question
        if marked is None or (error.span and not 0 <= error.span[0] <= error.span[1] <= len(marked)):
            raise AssertionError(question) from error
    except Exception as error:
        error.add_note(repr((question, answer)))
        raise


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
