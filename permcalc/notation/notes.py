"""The sentences that say how doubtful text was read."""

from permcalc import limits


class Notes:
    """Notes in the order made, each once, and few enough to read."""

    def __init__(self) -> None:
        self.sentences: list[str] = []

    def add(self, sentence: str) -> None:
        if len(self.sentences) < limits.NOTES - 1:
            if sentence not in self.sentences:
                self.sentences.append(sentence)
        elif len(self.sentences) < limits.NOTES and sentence not in self.sentences:
            self.sentences.append("There are more doubtful places than these notes can list.")
