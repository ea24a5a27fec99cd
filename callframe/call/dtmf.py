"""Gathers key presses into one answer."""

KEY_SECONDS = 3.0  # between keys; after that the answer is taken as it is
MAX_KEYS = 40
ENTER, STAR = "#", "*"


class DtmfCollector:
    def __init__(self) -> None:
        self.deadline: float | None = None  # when to `take` the keys; None while there are none
        self._keys = ""

    def press(self, key: str, wanted: int | None, now: float) -> bool:
        """Whether the answer is whole. A star stands alone, and so clears a mistake."""
        if key != ENTER:
            self._keys = STAR if key == STAR else self._keys + key
        self.deadline = now + KEY_SECONDS
        return key in (ENTER, STAR) or len(self._keys) >= (wanted or MAX_KEYS)

    def ignores(self, key: str) -> bool:
        """Many callers close an answer with the hash key when it has already been taken."""
        return key == ENTER and not self._keys

    def take(self) -> str:
        keys, self._keys, self.deadline = self._keys, "", None
        return keys
