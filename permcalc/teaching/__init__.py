"""The working behind an answer, as data: steps, properties and verdicts."""
