"""Who holds the floor: a state machine that is told what happened and when, and says what to do."""

from enum import Enum, auto

END_SILENCE_SECONDS = 0.2  # before replying to a turn that is complete
RESUME_SECONDS = 0.3  # of quiet after a sound that said nothing, which may have been the start of something
TAKE_BACK_SECONDS = 1.5  # into a reply, during which more speech belongs to the same turn
NO_INPUT_SECONDS = 8.0


class FloorAction(Enum):
    PLAY = auto()  # start the reply, or go on with it
    PAUSE = auto()
    COMMIT = auto()  # the open turn is certain
    PROMPT = auto()
    HANG_UP = auto()


class Floor:
    """Times are seconds on any steady clock. Call `tick` after events, and at `deadline`."""

    def __init__(self, end_silence: float = END_SILENCE_SECONDS) -> None:
        self.reply_under_way = False  # playing or paused
        self._end_silence = end_silence
        self.has_reply = False  # under way, or waiting to start
        self._playing = False
        self._caller_busy = False
        self._hold = 0.0
        self._earliest = 0.0
        self._expects_speech = True
        self._turn_open = False
        self._may_go_on = False
        self._binding = False
        self._ends_call = False
        self._due: dict[FloorAction, float] = {}

    @property
    def deadline(self) -> float | None:
        return None if self._caller_busy else min(self._due.values(), default=None)

    def tick(self, now: float) -> list[FloorAction]:
        """Nothing falls due while the caller speaks or keys, since what they give may change it."""
        if self._caller_busy:
            return []
        actions = [action for action in FloorAction if action in self._due and self._due[action] <= now]
        for action in actions:
            del self._due[action]
        self._playing |= FloorAction.PLAY in actions
        self.reply_under_way |= self._playing
        self._turn_open &= FloorAction.COMMIT not in actions
        return actions

    def caller_began(self, now: float, held: bool = False) -> list[FloorAction]:
        """Unless this commits the open turn, the new speech is more of that turn.

        One whose reply is `held` stays open, since the sound may be only a cough.
        """
        self._caller_busy = True
        actions = []
        if self._playing:
            self._playing = False
            self._due[FloorAction.PLAY] = now
            actions.append(FloorAction.PAUSE)
        if not held and (not self._may_go_on or self._due.get(FloorAction.COMMIT, float("inf")) <= now):
            actions += self.settle()
        return actions

    def caller_stopped(self, last_sound: float) -> None:
        """Unless a new reply follows, it was a cough or an "uh", and after some quiet everything goes on."""
        self._caller_busy = False
        quiet = last_sound + max(RESUME_SECONDS, 0 if self.reply_under_way else self._hold)
        self._due = {action: max(due, quiet) for action, due in self._due.items()}

    def settle(self) -> list[FloorAction]:
        """Makes the open turn certain now, because something else follows it."""
        was_open, self._turn_open = self._turn_open, False
        self._due.pop(FloorAction.COMMIT, None)
        return [FloorAction.COMMIT] if was_open else []

    def reply_ready(
        self, now: float, *, patience: float | None = None, binding: bool = False, ends_call: bool = False
    ) -> None:
        """A new turn, which ended at `now`, is open in place of any that was.

        Only a spoken turn may go on, and has a `patience`: the silence that its words call for.
        A `binding` one cannot be undone once it is certain, so a short reply does not hasten that.
        """
        self.has_reply = self._turn_open = True
        self.reply_under_way = self._playing = False
        self._may_go_on, self._binding, self._ends_call = patience is not None, binding, ends_call
        self._hold = 0.0 if patience is None else max(patience, self._end_silence)
        self._earliest = now + self._hold
        self._due = {FloorAction.PLAY: self._earliest}

    def hold_until(self, time: float) -> None:
        """Puts off a reply that has not started, or brings it back, though never to before it was due."""
        self._due[FloorAction.PLAY] = max(time, self._earliest)

    def reply_began(self, now: float) -> None:
        """Its first sound has gone out."""
        if self._turn_open:
            self._due[FloorAction.COMMIT] = now + (TAKE_BACK_SECONDS if self._may_go_on else 0)

    def reply_ended(self, now: float) -> None:
        self.has_reply = self.reply_under_way = self._playing = False
        self._hold = 0.0
        certain = self._due.get(FloorAction.COMMIT, now + TAKE_BACK_SECONDS) if self._binding else now
        self._due = {FloorAction.COMMIT: certain} if self._turn_open else {}
        if self._ends_call:
            self._due[FloorAction.HANG_UP] = now
        self._await_input(now)

    def expect_speech(self, expected: bool, now: float) -> None:
        """Silence means nothing from someone who is typing, or has no microphone."""
        self._expects_speech = expected
        self._due.pop(FloorAction.PROMPT, None)
        self._await_input(now)

    def _await_input(self, now: float) -> None:
        if self._expects_speech and not self.has_reply and not self._ends_call:
            self._due[FloorAction.PROMPT] = now + NO_INPUT_SECONDS
