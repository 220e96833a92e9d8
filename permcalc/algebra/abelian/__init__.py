"""Finitely generated abelian groups of any size, held as matrices of relations."""
