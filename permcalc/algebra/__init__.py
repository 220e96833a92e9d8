"""Permutations, equations in them, and the groups that they generate."""
