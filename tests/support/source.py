"""Facts that are read from the source."""

import ast

from tests.support.server import ROOT


def error_codes():
    """Return the codes given to PermcalcError, directly or by a table's row of code, message and hint."""
    codes = set()
    for path in (ROOT / "permcalc").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("PermcalcError"), [ast.Constant(code), *_]):
                    codes.add(code)
                case ast.Assign([ast.Name("_REFUSALS")], ast.Dict(values=rows)):
                    codes.update(row.elts[0].value for row in rows if isinstance(row, ast.Tuple))
    return sorted(codes)
