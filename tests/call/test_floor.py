from hypothesis import given
from hypothesis import strategies as st

from callframe.call.floor import (
    END_SILENCE_SECONDS,
    NO_INPUT_SECONDS,
    RESUME_SECONDS,
    TAKE_BACK_SECONDS,
    Floor,
    FloorAction,
)

PLAY, PAUSE, COMMIT, PROMPT, HANG_UP = FloorAction
HOLD_SECONDS = 1.5


def replying(**kind):
    floor = Floor(end_silence=0)
    floor.reply_ready(0, **kind)
    assert floor.tick(0) == [PLAY]
    floor.reply_began(0)
    return floor


def test_a_complete_request_is_answered_at_once_and_is_certain_a_little_later():
    floor = replying(patience=0)
    assert floor.deadline == TAKE_BACK_SECONDS
    assert floor.tick(TAKE_BACK_SECONDS - 0.01) == []
    assert floor.tick(TAKE_BACK_SECONDS) == [COMMIT]
    assert floor.deadline is None


def test_a_typed_turn_is_certain_at_its_first_sound():
    assert replying().tick(0) == [COMMIT]


def test_words_that_dangle_are_held_and_then_answered():
    floor = Floor()
    floor.reply_ready(0, patience=HOLD_SECONDS)
    assert floor.tick(HOLD_SECONDS - 0.01) == []
    assert floor.tick(HOLD_SECONDS) == [PLAY]


def test_a_caller_who_goes_on_during_the_hold_is_never_talked_over():
    floor = Floor()
    floor.reply_ready(0, patience=HOLD_SECONDS)
    assert floor.caller_began(1) == []
    assert floor.tick(60) == []
    assert not floor.reply_under_way


def test_an_uh_during_the_hold_starts_it_again():
    floor = Floor()
    floor.reply_ready(0, patience=HOLD_SECONDS)
    floor.caller_began(1)
    floor.caller_stopped(1.25)
    assert floor.deadline == 1.25 + HOLD_SECONDS


def test_the_end_of_turn_silence_is_a_setting():
    for floor, seconds in ((Floor(), END_SILENCE_SECONDS), (Floor(end_silence=1.2), 1.2)):
        floor.reply_ready(0, patience=0)
        assert (floor.tick(seconds - 0.01), floor.tick(seconds)) == ([], [PLAY])


def test_a_short_reply_does_not_hasten_a_binding_turn():
    floor = replying(patience=0, binding=True)
    floor.reply_ended(0.5)
    assert floor.caller_began(1) == []
    floor.caller_stopped(TAKE_BACK_SECONDS)
    assert floor.tick(TAKE_BACK_SECONDS) == []
    assert floor.tick(TAKE_BACK_SECONDS + RESUME_SECONDS) == [COMMIT]


def test_speech_early_in_a_reply_is_more_of_the_same_turn():
    assert replying(patience=0).caller_began(TAKE_BACK_SECONDS - 0.1) == [PAUSE]


def test_speech_late_in_a_reply_is_a_new_turn_even_with_no_tick_between():
    assert replying(patience=0).caller_began(TAKE_BACK_SECONDS + 0.1) == [PAUSE, COMMIT]


def test_the_answer_to_a_short_question_is_a_new_turn():
    floor = replying(patience=0)
    floor.reply_ended(0.5)
    assert floor.caller_began(0.6) == [COMMIT]


def test_speech_over_the_greeting_never_takes_it_back():
    floor = Floor()
    floor.reply_ready(0)
    assert floor.caller_began(0) == [COMMIT]


def test_the_reply_goes_on_after_a_cough():
    floor = replying()
    assert floor.caller_began(3) == [PAUSE, COMMIT]
    assert floor.reply_under_way
    floor.caller_stopped(3.5)
    assert floor.tick(3.5) == []
    assert floor.tick(3.5 + RESUME_SECONDS) == [PLAY]


def test_a_cough_does_not_put_off_the_no_input_prompt():
    floor = replying()
    floor.reply_ended(2)
    assert floor.caller_began(5) == [COMMIT]
    floor.caller_stopped(5.5)
    assert floor.tick(2 + NO_INPUT_SECONDS - 0.01) == []
    assert floor.tick(2 + NO_INPUT_SECONDS) == [PROMPT]


def test_no_prompt_without_a_microphone_and_a_whole_wait_once_there_is_one():
    floor = replying()
    floor.reply_ended(2)
    floor.expect_speech(False, 3)
    assert floor.tick(100) == [COMMIT]
    floor.expect_speech(True, 100)
    assert floor.deadline == 100 + NO_INPUT_SECONDS


def test_a_goodbye_hangs_up_only_when_it_has_played():
    floor = replying(patience=0, ends_call=True)
    assert floor.tick(1) == []
    floor.reply_ended(1)
    assert floor.tick(1) == [COMMIT, HANG_UP]


def test_words_over_a_goodbye_keep_the_call():
    floor = replying(ends_call=True)
    floor.caller_began(1)
    floor.caller_stopped(2)
    floor.reply_ready(2)
    floor.reply_ended(3)
    assert HANG_UP not in floor.tick(100)


@given(st.lists(st.tuples(st.sampled_from("swcbe"), st.floats(0, 3), st.booleans()), max_size=40))
def test_nothing_happens_over_the_caller_and_no_turn_is_certain_twice(steps):
    floor, now, speaking, playing, is_open = Floor(), 0.0, False, False, False
    for step, wait, flag in steps:
        now += wait
        actions = []
        if step == "s" and not speaking:
            speaking, actions = True, floor.caller_began(now)
            assert (PAUSE in actions) == playing
            playing = False
        elif step == "w" and speaking:
            speaking, is_open = False, True
            floor.caller_stopped(now)
            floor.reply_ready(now, patience=flag * HOLD_SECONDS)
        elif step == "c" and speaking:
            speaking = False
            floor.caller_stopped(now)
        elif step == "b" and playing:
            floor.reply_began(now)
        elif step == "e" and playing:
            playing = False
            floor.reply_ended(now)
        due = floor.tick(now)
        assert not (speaking and due)
        assert floor.deadline is None or floor.deadline > now
        playing |= PLAY in due
        if COMMIT in actions + due:
            assert is_open
            is_open = False
    assert floor.settle() == [COMMIT] * is_open
