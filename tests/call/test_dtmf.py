import pytest

from callframe.call.dtmf import KEY_SECONDS, MAX_KEYS, DtmfCollector


@pytest.mark.parametrize(
    ("pressed", "wanted", "answers"),
    [
        ("12", 1, ["1", "2"]),
        ("0305#", 4, ["0305"]),
        ("03#", 4, ["03"]),
        ("#267#", None, ["267"]),
        ("03*0406", 4, ["*", "0406"]),
        ("7" * MAX_KEYS, None, ["7" * MAX_KEYS]),
    ],
)
def test_keys_make_answers(pressed, wanted, answers):
    keypad = DtmfCollector()
    assert [
        keypad.take() for key in pressed if not keypad.ignores(key) and keypad.press(key, wanted, 0)
    ] == answers
    assert keypad.deadline is None


def test_each_key_gives_time_for_the_next():
    keypad = DtmfCollector()
    assert not keypad.press("1", 4, 0) and not keypad.press("2", 4, 2)
    assert keypad.deadline == 2 + KEY_SECONDS
