"""Random calls. Whatever happens in them, and in whatever order, these things hold."""

from math import inf

from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.call.line import MicrophoneState
from callframe.call.screen import Activity, TurnAnswered
from callframe.call.turn_taking.actions import Control, Job, Mark, RunTransaction, StoreTurn
from callframe.call.turn_taking.events import CallSignal
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.timers import TAKE_BACK_SECONDS
from callframe.call.wizard.session import WizardChanged, WizardCommand, WizardMode
from callframe.settings import Answerer
from tests.call.turn_taking.simulator import TO_THE_READ_BACK, Simulator

WORDS = st.sampled_from(
    [
        *("yes", "yes", "yes", "no", "stop", "uh", "[unk]", "mm hm", "hold on", "goodbye", "agent"),
        *("flights from boston to denver tomorrow", "flights from boston to", "on delta", "zebra quantum"),
        *("look up my booking", "four" + " one" * 15),
    ]
)
SECONDS = st.sampled_from([0, 0.1, 0.3, 0.5, 1, 1.5, 4])
COMMANDS = st.builds(
    WizardCommand,
    st.sampled_from(["paraphrase", "reply", "suggestion", "aside"]),
    st.just("first"),
    WORDS,
    st.sampled_from([None, None, 0]),
)
STEPS = st.one_of(
    st.tuples(st.just("say"), st.just("yes") | WORDS, SECONDS, SECONDS),
    st.tuples(st.just("say"), WORDS | st.sampled_from(["", None]), SECONDS, SECONDS),
    st.tuples(st.just("listen"), SECONDS),
    st.tuples(st.just("wait"), st.sampled_from([0.5, 3, 10, 50])),
    st.tuples(st.just("press"), st.text("1120*#", min_size=1, max_size=2)),
    st.tuples(st.just("type"), WORDS),
    st.tuples(
        st.just("give"),
        st.builds(MicrophoneState)
        | st.builds(WizardChanged, st.sampled_from([None, *WizardMode]))
        | COMMANDS,
    ),
    st.tuples(st.sampled_from(["end_reply_late", "fail_transfer"])),
)
SETTINGS = st.fixed_dictionaries(
    {
        "passage_seconds": st.sampled_from([0.1, 1]),
        "can_transfer": st.booleans(),
        "has_screen": st.booleans(),
        "max_turn_seconds": st.sampled_from([2, 30]),
        "answerer": st.sampled_from([Answerer.SYSTEM, *Answerer]),
        "notice": st.sampled_from(["", "This is recorded."]),
    }
)


class CheckedCall(Simulator):
    """It follows the call by its actions alone, and checks each as it comes."""

    caller_speaks = is_ending = is_over = must_store = was_cut_short = False
    has_microphone = True
    shown = None

    def give(self, event):
        self.is_ending |= event is CallSignal.END_REQUESTED
        if isinstance(event, MicrophoneState):
            self.has_microphone = event.in_use
        actions = self.machine.handle(event, self.now)
        assert not (self.is_over and actions)
        assert not any(isinstance(action, Job) for action in actions[:-1])
        self.is_over |= event is CallSignal.CLOSED or Control.HANG_UP in actions
        for action in actions:
            self.check(action)
            self.log.append((self.now, action))
            self.perform(action)

    def check(self, action):
        match action:
            case Activity.HEARING:
                assert not self.is_playing
                self.caller_speaks = True
            case Mark.SPEECH_ENDED:
                self.caller_speaks = False
            case Control.PLAY | Control.HANG_UP | Control.TRANSFER:
                assert not (self.caller_speaks or self.is_playing or self.is_ending)
                self.was_cut_short = False
            case Control.PAUSE:
                assert self.is_playing or self.is_ending
                self.was_cut_short = True
            case TurnAnswered(number):
                assert number == len(self.stored)  # so a stored turn never changes
                self.shown = self.now, action.turn
            case RunTransaction(draft):
                assert not (self.must_store or self.is_ending or self.caller_speaks or draft.held)
                if draft.silence is not None:  # the caller has had their time to take it back
                    assert self.shown[1].needs_store
                    assert self.now >= self.shown[0] + TAKE_BACK_SECONDS - 1e-6
                self.must_store = True
            case StoreTurn():
                self.must_store = False

    def end_reply_late(self):
        """The player had finished, but its word of that waited behind the caller's input."""
        if self.was_cut_short and self.actions(Control)[-1] is Control.PAUSE and self._has_started:
            self.was_cut_short = False
            self.give(CallSignal.PLAYBACK_ENDED)

    def fail_transfer(self):
        if self.machine.state is State.TRANSFERRING:
            self.give(CallSignal.TRANSFER_FAILED)

    def check_at_rest(self):
        state = self.machine.state
        assert not self.must_store  # a transaction's turn is committed at once, so it cannot run twice
        assert not self.is_playing or state is State.SPEAKING
        waits_for_typing = state is State.WAITING and not self.has_microphone
        expects_something = self.machine.deadline is not None or self.ends_at < inf or waits_for_typing
        assert expects_something or self.is_ending or state in (State.TRANSFERRING, State.ENDED)


@settings(max_examples=120)
@given(
    SETTINGS, st.booleans(), st.lists(STEPS, min_size=5, max_size=25), st.lists(STEPS, max_size=3) | st.none()
)
def test_any_call(staffed, options, from_read_back, steps, after_hanging_up):
    call = CheckedCall(staffed, **options)
    if from_read_back:
        call.type(*TO_THE_READ_BACK)
        call.wait(7)
    if after_hanging_up is not None:
        steps = [*steps, ("give", CallSignal.END_REQUESTED), *after_hanging_up]
    for name, *arguments in steps:
        getattr(call, name)(*arguments)
        call.check_at_rest()
    if after_hanging_up is None:  # a caller who is left in silence is let go
        call.give(MicrophoneState(in_use=True))
        call.wait(1000)
        assert call.machine.state in (State.TRANSFERRING, State.ENDED)
    call.hang_up()
    call.say("yes")
    call.type("yes")
    assert (call.machine.state, call.machine.deadline) == (State.ENDED, None)
    assert len(call.stored) == len({shown.number for shown in call.actions(TurnAnswered)})
