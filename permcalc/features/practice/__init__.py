"""Practice questions and sheets, and the marking of a class. Nothing about a student is stored."""
