"""Shuffles as permutations, and games dealt from them. The calculator does not depend on this package."""
