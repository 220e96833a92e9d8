"""The table in docs/notation.md. Run this module to rewrite it."""

import re

from permcalc.notation.examples import EXAMPLES
from tests.support.server import ROOT

PAGE = ROOT / "docs" / "notation.md"


def with_current_table(page):
    lines = ["| form | example | result |", "| --- | --- | --- |"]
    for title, examples in EXAMPLES.items():
        lines.append(f"| **{title}** | | |")
        for form, text, result, noted in examples:
            form, text = re.sub(r"([*[])", r"\\\1", form), text.replace("\n", "⏎").replace("|", "\\|")
            lines.append(f"| {form} | `{text}` | `{result}`{', with a note' * noted} |")
    before, rest = page.split("development.md. -->\n")
    return before + "development.md. -->\n\n" + "\n".join(lines) + "\n\n" + rest[rest.index("<!-- End") :]


if __name__ == "__main__":
    PAGE.write_text(with_current_table(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
