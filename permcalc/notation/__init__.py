"""Reading and writing permutations. Text goes through clean, tokens, brackets, grammar and evaluate."""

from permcalc.notation.reader import Expression, parse, read

__all__ = ["Expression", "parse", "read"]
