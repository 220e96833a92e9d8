"""From a text to its likely readings: normaliser, tokens, sentences, and a chart parser over one grammar."""
