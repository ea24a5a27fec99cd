"""When each timeout falls due. The table says in which states it may fire."""

from collections.abc import Container
from enum import Enum, auto
from math import inf

END_SILENCE_SECONDS = 0.2  # before replying to a turn that is complete
SECOND_OPINION_SECONDS = 0.3  # of silence before one is sought, or less if the turn seems over
RESUME_SECONDS = 0.3  # of quiet after a sound that said nothing, which may have been the start of something
TAKE_BACK_SECONDS = 1.5  # into a reply, during which more speech belongs to the same turn
NO_INPUT_SECONDS = 8.0
INTER_DIGIT_SECONDS = 3.0  # after that, the keys are taken as they are
NO_AUDIO_SECONDS = 0.4  # as from a phone that sends none in silence
READING_SECONDS = 0.08  # about as long as speech takes to be found to begin, or to end


class Timeout(Enum):
    """Of those that are due together, the first fires first."""

    NO_AUDIO = auto()
    INTER_DIGIT = auto()
    SECOND_OPINION = auto()
    PLAY = auto()
    COMMIT = auto()
    HANG_UP = auto()
    NO_INPUT = auto()

    __hash__ = object.__hash__  # an enum's own is slow, and these are looked up for every packet


class Timers:
    """Times are seconds on any steady clock."""

    def __init__(self, end_silence: float) -> None:
        self._due: dict[Timeout, float] = {}
        self._end_silence = end_silence
        self._silence = 0.0  # that must come before the reply, until it has started
        self._earliest = 0.0  # that it may start
        self._expects_speech = True

    def deadline(self, allowed: Container[object]) -> float | None:
        times = [due for timeout, due in self._due.items() if timeout in allowed]
        return min(times) if times else None

    def is_due(self, timeout: Timeout, now: float) -> bool:
        return self._due.get(timeout, inf) <= now

    def take_due(self, allowed: Container[object], now: float) -> Timeout:
        timeout = next(timeout for timeout in Timeout if timeout in allowed and self.is_due(timeout, now))
        del self._due[timeout]
        return timeout

    def audio_arrived(self, now: float) -> None:
        self._due[Timeout.NO_AUDIO] = now + NO_AUDIO_SECONDS

    def key_pressed(self, now: float) -> None:
        self._due[Timeout.INTER_DIGIT] = now + INTER_DIGIT_SECONDS

    def caller_stopped(self, last_sound: float) -> None:
        """Unless a new reply follows, it was a cough or an "uh", and after some quiet everything goes on."""
        quiet = last_sound + max(RESUME_SECONDS, self._silence)
        for timeout in self._due.keys() - {Timeout.NO_AUDIO, Timeout.INTER_DIGIT}:
            self._due[timeout] = max(self._due[timeout], quiet)

    def expect_speech(self, expected: bool, now: float) -> None:
        """Silence means nothing from someone who is typing, or has no microphone."""
        self._expects_speech = expected
        self._due.pop(Timeout.NO_INPUT, None)
        if expected:
            self._due[Timeout.NO_INPUT] = now + NO_INPUT_SECONDS

    def reply_ready(self, turn_ended: float, silence: float | None) -> None:
        """Only a spoken turn needs `silence` after it."""
        self._silence = 0.0 if silence is None else max(silence, self._end_silence)
        self._due[Timeout.PLAY] = self._earliest = turn_ended + self._silence
        self._due.pop(Timeout.COMMIT, None)
        self._due.pop(Timeout.HANG_UP, None)
        self._due.pop(Timeout.SECOND_OPINION, None)

    def await_second_opinion(self, turn_ended: float) -> None:
        """It comes before the reply that is ready, and takes its place."""
        self._due[Timeout.SECOND_OPINION] = min(turn_ended + SECOND_OPINION_SECONDS, self._earliest)

    def hold_until(self, time: float) -> None:
        """Puts off a reply that has not started, or brings it back, though never to before it was due."""
        self._due[Timeout.PLAY] = max(time, self._earliest)

    def reply_paused(self, now: float) -> None:
        self._due[Timeout.PLAY], self._silence = now, 0.0

    def reply_started(self, now: float, *, spoken_turn: bool) -> None:
        self._due[Timeout.COMMIT] = now + (TAKE_BACK_SECONDS if spoken_turn else 0)

    def reply_ended(self, now: float, *, ends_call: bool) -> None:
        self._silence = 0.0
        self._due.pop(Timeout.PLAY, None)
        if ends_call:
            self._due[Timeout.HANG_UP] = now
        self.expect_speech(self._expects_speech, now)

    def commit_after_reply(self, now: float, *, binding: bool) -> None:
        """A `binding` turn cannot be undone once it is committed, so a short reply does not hasten that."""
        self._due[Timeout.COMMIT] = self._due.get(Timeout.COMMIT, now + TAKE_BACK_SECONDS) if binding else now

    def committed(self) -> None:
        self._due.pop(Timeout.SECOND_OPINION, None)
        self._due.pop(Timeout.COMMIT, None)
