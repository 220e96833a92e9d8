"""The working behind an answer, as data: steps, properties, verdicts and diagram geometry."""
