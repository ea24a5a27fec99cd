"""Turn-taking, with no event loop and no sound."""

import re

import pytest
from pytest import approx

from callframe.audio.vad import FRAME_SECONDS
from callframe.call.end_of_turn import DICTATION_SECONDS, LACKING_SECONDS, UNFINISHED_SECONDS
from callframe.call.line import MicrophoneState, TextInput
from callframe.call.screen import CallProblem, PartialResult
from callframe.call.turn_taking import table
from callframe.call.turn_taking.actions import Control, Mark, PrepareReply, RunTransaction, StoreTurn
from callframe.call.turn_taking.events import CallSignal, Recognised
from callframe.call.turn_taking.machine import IllegalMove
from callframe.call.turn_taking.position import REACTION_SECONDS
from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.timers import (
    END_SILENCE_SECONDS,
    INTER_DIGIT_SECONDS,
    NO_AUDIO_SECONDS,
    NO_INPUT_SECONDS,
    RESUME_SECONDS,
    TAKE_BACK_SECONDS,
)
from callframe.call.turn_taking.wizard_hold import DECIDING_SECONDS
from callframe.call.wizard.session import WizardChanged, WizardMode
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.tts.phrasing import split_passages
from tests.call.turn_taking.simulator import APOLOGY, TO_THE_READ_BACK, Simulator
from tests.phone import route

LIST = "flights from boston to denver tomorrow morning"


def test_an_event_that_the_table_does_not_list_raises(call):
    with pytest.raises(IllegalMove, match="WAITING does not take"):
        call.give(Recognised(()))


def test_a_move_that_the_table_does_not_list_raises(call, monkeypatch):
    monkeypatch.setattr(table.TRANSITIONS[State.WAITING][TextInput], "targets", ())
    with pytest.raises(IllegalMove, match="from WAITING to ANSWERING"):
        call.type("help")


@pytest.mark.parametrize(
    ("words", "end_silence", "silence"),
    [
        (LIST, END_SILENCE_SECONDS, END_SILENCE_SECONDS),
        (LIST, 1.2, 1.2),
        ("i need a flight from boston", END_SILENCE_SECONDS, LACKING_SECONDS),
        ("flight one four", END_SILENCE_SECONDS, DICTATION_SECONDS),
        ("flights from boston to", END_SILENCE_SECONDS, UNFINISHED_SECONDS),
    ],
)
def test_a_reply_is_made_ready_early_and_played_after_the_silence(flights, words, end_silence, silence):
    call = Simulator(flights, end_silence=end_silence).hear_out()
    call.say(words, then=2)
    assert call.times(PrepareReply)[1] - call.last_sound == approx(3 * FRAME_SECONDS)
    assert call.times(Control.PLAY)[1] - call.last_sound == approx(silence)


def test_a_spoken_turn_is_committed_a_little_into_its_reply_and_a_typed_one_at_its_first_sound(call):
    call.say(LIST, then=3)
    call.type("the cheapest")
    played, stored = call.times(Control.PLAY), call.times(StoreTurn)
    assert (stored[1] - played[1], stored[2] - played[2]) == approx((TAKE_BACK_SECONDS, 0))


@pytest.mark.parametrize(
    ("first", "rest", "slots"),
    [
        ("flights from boston to uh", "denver", {"destination": "DENVER"}),
        ("tell me about flight one four", "two seven", {"flight_number": 1427}),
        ("i need a flight from boston", "to denver", {"destination": "DENVER"}),
    ],
)
def test_a_caller_who_goes_on_after_a_pause_is_never_talked_over(call, first, rest, slots):
    call.say(first, then=0.7)
    call.say(rest, seconds=5, then=0)
    assert len(call.times(Control.PLAY)) == 1 and not call.answers(1)
    call.hang_up()
    _, turn = call.stored
    assert slots.items() <= turn.slots.items()


def test_an_uh_in_the_pause_starts_it_again(call):
    call.say("flights from boston to", then=1)
    call.say("uh", seconds=0.3, then=3)
    assert call.times(Control.PLAY)[1] - call.last_sound == approx(UNFINISHED_SECONDS)


@pytest.mark.parametrize(
    ("pause", "turns"),
    [(TAKE_BACK_SECONDS, [f"{LIST} on delta"]), (TAKE_BACK_SECONDS + 0.3, [LIST, "on delta"])],
)
def test_speech_takes_a_turn_back_only_early_in_its_reply(call, pause, turns):
    call.say(LIST, then=pause)
    call.say("on delta", then=3)
    assert [turn.said for turn in call.stored[1:]] == turns


def test_late_speech_is_a_new_turn_even_with_no_tick_between(call, monkeypatch):
    call.say(LIST)
    monkeypatch.setattr(call, "wait", lambda seconds: None)
    call.now += TAKE_BACK_SECONDS
    call.say("on delta")
    assert [turn.said for turn in call.stored[1:]] == [LIST]


def test_the_answer_to_a_short_question_is_a_new_turn(flights):
    call = Simulator(flights, passage_seconds=0.1).hear_out()
    call.say("flights to denver", then=LACKING_SECONDS + 0.3)
    call.say("boston", then=2)
    assert [turn.said for turn in call.stored] == ["", "flights to denver", "boston"]


def test_speech_over_the_greeting_never_takes_it_back(flights):
    call = Simulator(flights)
    call.say(LIST, then=2)
    assert [turn.act for turn in call.stored] == ["greet", "answer"]


def test_speech_is_ended_when_audio_stops_coming(call):
    call.say(LIST, then=0)
    call.wait(1)
    assert call.times(Control.PLAY)[1] - call.last_sound == approx(NO_AUDIO_SECONDS)


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("sound", ["", "[unk]", "mm hm", "okay", "zebra quantum"])
def test_a_reply_goes_on_after_a_backchannel_and_stop_stops_it(call, committed, sound):
    call.say(LIST, then=2 if committed else 0.3)
    call.say(sound, seconds=0.3, then=0.9)
    assert call.actions(Control)[-2:] == [Control.PAUSE, Control.PLAY]
    assert call.times(Control.PLAY)[-1] - call.last_sound == approx(RESUME_SECONDS)
    assert (len(call.answers(1)), call.answers(2)) == (1, [])
    call.say("stop", seconds=0.3, then=3)
    assert call.stored[-1].slots == {"command": "stop"}


def test_a_name_that_could_not_be_said_so_fast_is_a_backchannel(call):
    call.say(LIST, then=2)
    call.say("and philadelphia", seconds=0.3)
    assert not call.answers(2)


def test_a_hurried_end_of_a_sentence_is_not(call):
    call.say(LIST)
    call.say("on frontier", seconds=0.3, then=1)
    assert "airline" in call.answers(1)[-1].slots


@pytest.mark.parametrize("place", [0, 1, 2])
def test_that_one_is_the_row_that_was_being_read(flights, place):
    question = "united flights from boston to denver tomorrow"
    context, turn = flights.respond(Context(), [Hypothesis(question)])
    rows = [at for at, one in enumerate(split_passages(turn.reply)) if re.search(r"\d+ leaves", one.text)]
    call = Simulator(flights)
    call.type(question)
    call.listen(rows[place] + 0.5 + REACTION_SECONDS)
    call.say("does that one serve dinner")
    assert call.answers(2)[0].state["flight_id"] == context.listed[place]["flight_id"]


def test_a_cough_does_not_put_off_the_prompt_and_silence_ends_the_call(call):
    ended = call.now
    call.listen(3)
    call.say("")
    call.wait(100)
    assert call.times(Control.PLAY)[1] - ended == approx(NO_INPUT_SECONDS)
    assert call.stored[1].rules == ["silence"]
    assert (call.actions(Control)[-1], call.machine.state) == (Control.HANG_UP, State.ENDED)


def test_no_prompt_without_a_microphone_and_a_whole_wait_once_there_is_one(call):
    call.give(MicrophoneState(in_use=False))
    call.type("help")
    call.wait(100)
    assert len(call.stored) == 2
    call.give(MicrophoneState(in_use=True))
    assert call.machine.deadline == call.now + NO_INPUT_SECONDS


def test_a_goodbye_hangs_up_only_when_it_has_played(call):
    call.type("goodbye")
    ends_at = call.ends_at
    call.wait(100)
    assert call.times(Control.HANG_UP) == [ends_at]


def test_words_over_a_goodbye_keep_the_call(call):
    call.type("goodbye")
    call.say(LIST)
    assert call.hear_out().machine.state is State.WAITING


def test_each_key_gives_time_for_the_next(call):
    call.type("look up my booking")
    for key in "12":
        call.wait(2)
        call.press(key)
    assert call.machine.state is State.COLLECTING_DTMF and not call.is_playing
    assert call.machine.deadline == call.now + INTER_DIGIT_SECONDS
    call.wait(INTER_DIGIT_SECONDS)
    assert call.answers(2)


def test_a_key_ends_speech_which_is_answered_first(call):
    call.say(LIST, then=0)
    call.press("*")
    assert [turn.transcript for turn in call.stored[1:]] == [LIST, "repeat"]


def test_a_failure_of_the_recogniser_is_apologised_for_and_loses_no_context(call):
    call.type("flights from dallas")
    call.say(None)
    assert (call.actions(CallProblem), call.answers(2)[0].reply) == ([CallProblem.RECOGNISER], APOLOGY)
    call.say("to atlanta")
    assert route(call.answers(3)[0].state) == ("DALLAS", "ATLANTA")


@pytest.fixture
def read_back(call):
    call.type(*TO_THE_READ_BACK)
    assert call.answers(2)[0].act == "confirm"
    return call


@pytest.mark.parametrize("passage_seconds", [0.1, 5])
def test_a_spoken_yes_books_when_it_is_committed_however_short_its_reply(read_back, passage_seconds):
    read_back.hear_out().passage_seconds = passage_seconds
    read_back.say("yes", then=3)
    one_moment, _ = read_back.times(Control.PLAY)[-2:]
    assert read_back.times(RunTransaction) == [approx(one_moment + TAKE_BACK_SECONDS)]
    assert [turn.transcript for turn in read_back.stored[3:]] == ["yes"]


def test_speech_that_comes_too_late_for_a_yes_is_heard_after_the_booking(read_back, monkeypatch):
    call = read_back.hear_out()
    call.say("yes")
    monkeypatch.setattr(call, "wait", lambda seconds: None)  # so that no tick comes first
    call.now += TAKE_BACK_SECONDS
    call.say("goodbye")
    call.hang_up()
    assert len(call.actions(RunTransaction)) == 1
    assert [turn.said for turn in call.stored[3:]] == ["yes", "goodbye"]


def test_a_sound_puts_off_a_booking(read_back):
    read_back.hear_out().say("yes", then=TAKE_BACK_SECONDS)
    read_back.say("", then=1)
    assert read_back.times(RunTransaction) == [approx(read_back.last_sound + RESUME_SECONDS)]


@pytest.mark.parametrize("then", ["but wait", "no", "[unk]", None, "type", "press", "hang up"])
def test_a_yes_that_is_taken_back_books_nothing(read_back, then):
    call = read_back.hear_out()
    call.say("yes", then=1.3)
    assert call.answers(3)[0].needs_store and not call.is_playing  # "One moment" is over
    others = {"type": lambda: call.type("wait"), "press": lambda: call.press("*"), "hang up": call.hang_up}
    others.get(then, lambda: call.say(then))()
    call.wait(100)
    assert not call.actions(RunTransaction)


@pytest.mark.parametrize("words", ["yes but", "yes and", "okay but not"])
def test_a_yes_that_dangles_books_nothing_however_long_the_silence(read_back, words):
    read_back.hear_out().say(words, then=UNFINISHED_SECONDS + TAKE_BACK_SECONDS + 5)
    assert not read_back.actions(RunTransaction)
    assert "yes or no" in read_back.answers(3)[0].reply


def test_a_typed_yes_books_at_once_but_not_once_the_call_is_ending(flights):
    for ending in (False, True):
        call = Simulator(flights)
        call.type(*TO_THE_READ_BACK)
        if ending:
            call.give(CallSignal.END_REQUESTED)
        call.type("yes")
        assert (call.times(RunTransaction), call.stored[-1].transcript) == ([] if ending else [0], "yes")


def test_no_yes_books_until_the_price_has_been_heard(read_back):
    call, reply = read_back, read_back.answers(2)[0].reply
    call.say("yes")
    assert call.is_playing and not call.answers(3)  # it was only listening, and the read-back goes on
    call.press("1")
    call.press("7")
    call.hear_out().press("1")
    assert (call.answers(3)[0].reply, call.answers(5)[0].reply) == (reply, reply)
    assert not call.actions(RunTransaction)
    call.hear_out().press("1")
    assert call.actions(RunTransaction)


def test_a_caller_who_keeps_agreeing_comes_to_the_end_of_one_reading_and_books(read_back):
    call, presses = read_back, 0
    while not call.actions(RunTransaction) and presses < 20:
        call.wait(1)
        call.press("1")
        presses += 1
    assert 1 < presses < 20
    assert sum("The name is" in reply.text for reply in call.actions(PrepareReply)) == 1


@pytest.mark.parametrize(("seconds_shown", "bookings"), [(0, 0), (0.1, 1)])
def test_beside_a_screen_the_key_for_yes_books_once_the_read_back_is_shown(flights, seconds_shown, bookings):
    call = Simulator(flights, has_screen=True)
    call.type(*TO_THE_READ_BACK)
    call.wait(seconds_shown)
    call.press("1")
    assert len(call.actions(RunTransaction)) == bookings


def test_a_transfer_follows_its_announcement_whatever_is_said_over_it(staffed):
    call = Simulator(staffed)
    call.press("0")
    ends_at = call.ends_at
    call.say("thank you", seconds=0.3, then=20)
    assert (call.times(Control.TRANSFER), call.machine.state) == ([ends_at], State.TRANSFERRING)
    call.give(CallSignal.TRANSFER_FAILED)
    call.type(LIST)
    assert [turn.act for turn in call.stored] == ["greet", "transfer", "reject", "answer"]


def test_a_held_reply_goes_out_when_the_wizard_s_time_is_up(call):
    call.give(WizardChanged(WizardMode.REPLY))
    call.say(LIST)
    call.say("", then=DECIDING_SECONDS)
    held_from = call.times(PrepareReply)[1]
    assert call.times(Control.PLAY)[1] - held_from == approx(DECIDING_SECONDS)


def test_the_recording_notice_opens_each_reply_until_it_has_been_heard(flights):
    call = Simulator(flights, notice="This is recorded.")
    call.press("*")
    assert Mark.NOTICE_HEARD not in call.actions(Mark)
    call.wait(1.1)
    call.press("*")
    assert [turn.reply.startswith("This is recorded.") for turn in call.stored] == [True, True, False]
    assert call.actions(Mark).count(Mark.NOTICE_HEARD) == 1


def test_a_card_number_said_in_parts_is_neither_shown_nor_stored(call):
    for group in ("my card is four five three nine", "one four eight eight", "zero three four three"):
        call.say(group, then=0.7)
    call.say("six four six seven", then=0)
    assert call.actions(PartialResult)[-1].text == "my card is ****"
    call.hang_up()
    _, card = call.stored
    assert (card.transcript, card.masked) == ("my card is ****", True)
    assert "five three" not in repr([card, call.answers(1)])
