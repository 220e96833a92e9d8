"""Reading and writing permutations.

Text goes through clean, repair, tokens, brackets, letters, grammar and evaluate.
"""

from permcalc.notation.reader import Expression, parse, read

__all__ = ["Expression", "parse", "read"]
