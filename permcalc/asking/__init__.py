"""One-line questions about groups: their wording, their grammar, and their typed values."""
