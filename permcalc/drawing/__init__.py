"""Pictures, as SVG text that needs no template engine or style sheet."""
