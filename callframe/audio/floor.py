"""Who holds the floor: a state machine that is told what happened and when, and says what to do."""

from enum import Enum, auto

HOLD_SECONDS = 1.4  # before replying to words that dangle
TAKE_BACK_SECONDS = 1.5  # into a reply, during which more speech belongs to the same turn
NO_INPUT_SECONDS = 8.0


class Action(Enum):
    PLAY = auto()  # start the reply, or go on with it
    PAUSE = auto()
    COMMIT = auto()  # the open turn is certain
    PROMPT = auto()
    HANG_UP = auto()


class Floor:
    """Times are seconds on any steady clock. Call `tick` after events, and at `deadline`."""

    def __init__(self) -> None:
        self.reply_under_way = False  # playing or paused
        self._has_reply = False
        self._playing = False
        self._caller_speaking = False
        self._expects_speech = True
        self._turn_open = False
        self._may_go_on = False
        self._ends_call = False
        self._due: dict[Action, float] = {}

    @property
    def deadline(self) -> float | None:
        return None if self._caller_speaking else min(self._due.values(), default=None)

    def tick(self, now: float) -> list[Action]:
        """Nothing falls due while the caller speaks, since what they say may change it."""
        if self._caller_speaking:
            return []
        actions = [action for action in Action if action in self._due and self._due[action] <= now]
        for action in actions:
            del self._due[action]
        self._playing |= Action.PLAY in actions
        self.reply_under_way |= self._playing
        self._turn_open &= Action.COMMIT not in actions
        return actions

    def caller_began(self, now: float) -> list[Action]:
        """Unless this commits the open turn, the new speech is more of that turn."""
        self._caller_speaking = True
        actions = []
        if self._playing:
            self._playing = False
            self._due[Action.PLAY] = now
            actions.append(Action.PAUSE)
        if not self._may_go_on or self._due.get(Action.COMMIT, float("inf")) <= now:
            actions += self.settle()
        return actions

    def caller_said_nothing(self) -> None:
        """A cough: everything goes on as it would have."""
        self._caller_speaking = False

    def settle(self) -> list[Action]:
        """Makes the open turn certain now, because something else follows it."""
        was_open, self._turn_open = self._turn_open, False
        self._due.pop(Action.COMMIT, None)
        return [Action.COMMIT] if was_open else []

    def reply_ready(
        self, now: float, *, may_go_on: bool = False, unfinished: bool = False, ends_call: bool = False
    ) -> None:
        """A new turn is open, in place of any that was. Only a spoken one may go on."""
        self._has_reply = self._turn_open = True
        self.reply_under_way = self._playing = self._caller_speaking = False
        self._may_go_on, self._ends_call = may_go_on, ends_call
        self._due = {Action.PLAY: now + (HOLD_SECONDS if may_go_on and unfinished else 0)}

    def reply_began(self, now: float) -> None:
        """Its first sound has gone out."""
        if self._turn_open:
            self._due[Action.COMMIT] = now + (TAKE_BACK_SECONDS if self._may_go_on else 0)

    def reply_ended(self, now: float) -> None:
        self._has_reply = self.reply_under_way = self._playing = False
        self._due = {Action.COMMIT: now} if self._turn_open else {}
        if self._ends_call:
            self._due[Action.HANG_UP] = now
        self._await_input(now)

    def expect_speech(self, expected: bool, now: float) -> None:
        """Silence means nothing from someone who is typing, or has no microphone."""
        self._expects_speech = expected
        self._due.pop(Action.PROMPT, None)
        self._await_input(now)

    def _await_input(self, now: float) -> None:
        if self._expects_speech and not self._has_reply and not self._ends_call:
            self._due[Action.PROMPT] = now + NO_INPUT_SECONDS
