"""How much of the latest reply the caller has heard."""

from collections.abc import Mapping
from math import inf

from callframe.call.turn_taking.events import PlaybackProgress
from callframe.tts.phrasing import Passage

REACTION_SECONDS = 0.8  # from hearing something to being heard to speak


class ReplyPosition:
    def __init__(self, text: str, ends_call: bool = False) -> None:
        self.text, self.ends_call = text, ends_call
        self.started = self.ended = False
        self._passages: Mapping[Passage, float] = {}
        self._furthest = 0.0  # seconds heard before the last pause, after which it goes back a little
        self._heard = self._sent = self._at = 0.0

    def advance(self, progress: PlaybackProgress, now: float) -> None:
        if progress.passages is not None:
            self._passages, self._at = progress.passages, now
            self._heard, self._sent = progress.heard_seconds, progress.sent_seconds

    def pause(self, now: float) -> None:
        self._furthest, self._sent = self._seconds(now), 0.0

    def is_closing(self, now: float) -> bool:
        """Whether the caller has heard everything before the question, or else the last sentence."""
        passage, _ = self._place(self._seconds(now))
        return passage is not None and passage.closing

    def heard(self, now: float) -> str:
        """The whole passages that have reached the caller's ear."""
        passage, share = self._place(self._seconds(now))
        return self.text[: passage.start + (share == 1) * len(passage.text)] if passage else ""

    def noticed(self, now: float) -> int:
        """How many characters the caller had taken in, when they made up their mind to speak."""
        if self.ended:
            return len(self.text)
        passage, share = self._place(self._seconds(now) - REACTION_SECONDS)
        return passage.start + round(share * len(passage.text)) if passage else 0

    def _seconds(self, now: float) -> float:
        if self.ended:
            return inf
        return max(self._furthest, min(self._sent, self._heard + now - self._at))

    def _place(self, seconds: float) -> tuple[Passage | None, float]:
        """The passage being said so far into the reply, and the share of it that is past."""
        place: tuple[Passage | None, float] = None, 0.0
        for passage, length in self._passages.items():
            if seconds > 0:
                place = passage, min(1.0, seconds / length)
            seconds -= length
        return place
