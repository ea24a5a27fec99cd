"""Gathers key presses into one answer."""

MAX_KEYS = 120  # an email address takes two for each letter
ENTER, STAR = "#", "*"


class DtmfCollector:
    def __init__(self) -> None:
        self.keys = ""

    def press(self, key: str, wanted: int | None) -> bool:
        """Whether the answer is whole. A star stands alone, and so clears a mistake."""
        if key != ENTER:
            self.keys = STAR if key == STAR else self.keys + key
        return key in (ENTER, STAR) or len(self.keys) >= (wanted or MAX_KEYS)

    def ignores(self, key: str) -> bool:
        """Many callers close an answer with the hash key when it has already been taken."""
        return key == ENTER and not self.keys

    def take(self) -> str:
        keys, self.keys = self.keys, ""
        return keys
