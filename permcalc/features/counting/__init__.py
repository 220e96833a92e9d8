"""Counting up to symmetry: actions and colourings, and the page that shows both."""
