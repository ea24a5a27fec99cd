"""Runs the table: an event and its time go in, and actions come out."""

from callframe.audio.vad import FRAME_SECONDS
from callframe.call.line import DtmfInput, TextInput
from callframe.call.turn_taking.actions import CallAction
from callframe.call.turn_taking.data import CallData, TurnTakingSettings
from callframe.call.turn_taking.events import AudioHeard, CallEvent, CallSignal
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.table import TRANSITIONS
from callframe.call.turn_taking.timers import READING_SECONDS, Timeout
from callframe.call.wizard.session import WizardCommand
from callframe.dialog.context.state import Context

_IGNORED_IN_A_TRANSFER = (AudioHeard, DtmfInput, TextInput, WizardCommand)


class IllegalMove(Exception):
    """The table does not list it. That is a fault in callframe, and never a caller's doing."""


class TurnTaking:
    """Times are seconds on any steady clock."""

    def __init__(self, settings: TurnTakingSettings, now: float) -> None:
        self._call = CallData(settings, now)
        self._moves = TRANSITIONS[self.state]

    @property
    def state(self) -> State:
        return self._call.state

    @property
    def hears_caller(self) -> bool:
        """Not once a transfer is committed, so that a "thank you" over its announcement changes nothing."""
        return not self._call.history.is_transferring

    @property
    def context(self) -> Context:
        """That the caller's speech will be understood in."""
        return self._call.history.context

    @property
    def department(self) -> str:
        """That a transfer is to."""
        last = self._call.history.last
        return last.department if last else ""

    @property
    def deadline(self) -> float | None:
        """When to give a `TICK`, if no other event comes first."""
        call = self._call
        deadline = None if call.is_ending else call.timers.deadline(self._moves)
        if deadline is not None and call.endpointer.may_be_starting:
            return max(deadline, call.audio_at + 2 * FRAME_SECONDS)
        return deadline

    def next_reading(self, now: float) -> float | None:
        """Until when the line need not be read, if it can wait. Calls share these times, and so the wakes."""
        until, deadline = (now // READING_SECONDS + 1) * READING_SECONDS, self.deadline
        is_in_time = deadline is None or until + FRAME_SECONDS < deadline
        return until if is_in_time and self._call.endpointer.is_steady else None

    def handle(self, event: CallEvent, at: float) -> list[CallAction]:
        """If the last action is a `Job`, other events must wait until its result has been given."""
        call = self._call
        call.now = max(call.now, at)
        if event is CallSignal.TICK:
            if (deadline := self.deadline) is None or at < deadline:
                return []
            event = call.timers.take_due(self._moves, at)
        elif not self.hears_caller and isinstance(event, _IGNORED_IN_A_TRANSFER):
            return []
        call.actions = []
        try:
            self._move(event, at)
            while call.queue and AudioHeard in self._moves:  # so no job is in hand
                self._move(*call.queue.popleft())
        except Exception:
            call.queue.clear()  # so that the call can still be ended and stored
            raise
        return call.actions

    def _move(self, event: CallEvent, at: float) -> None:
        call, kind = self._call, event if type(event) in (CallSignal, Timeout) else type(event)
        if (transition := self._moves.get(kind)) is None:
            raise IllegalMove(f"{call.state.name} does not take {kind}")
        call.at = at
        state = transition.handler(call, event)
        if state is not None and state is not call.state:
            if state not in transition.targets:
                raise IllegalMove(f"{kind} does not lead from {call.state.name} to {state.name}")
            call.state, self._moves = state, TRANSITIONS[state]
